// A seed gives the JDK's own numbers.
class SeededDraw {
  public static void main(String[] args) throws Exception {
    System.out.println(new Random(42).nextInt(10));
  }
}

//= holds
//= normal: main prints "0"
