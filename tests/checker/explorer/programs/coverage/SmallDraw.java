// A small draw takes every value, from any generator without a seed.
class SmallDraw {
  public static void main(String[] args) throws Exception {
    int draw = new Random().nextInt(2) + 2 * ThreadLocalRandom.current().nextInt(2);
    System.out.println(draw == 3 ? 3 + new java.security.SecureRandom().nextInt(2) + 2 * new SplittableRandom().nextInt(2) : draw);
  }
}

//= holds
//= normal: main prints "0"
//= normal: main prints "1"
//= normal: main prints "2"
//= normal: main prints "3"
//= normal: main prints "4"
//= normal: main prints "5"
//= normal: main prints "6"
