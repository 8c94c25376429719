// What the program learns of its surroundings is fixed, or set by an option.
//: processors 7
//: property colour green
class FixedHost {
  public static void main(String[] args) throws Exception {
    System.out.println(Runtime.getRuntime().availableProcessors() + " " + System.getProperty("colour") + " " + System.getenv());
    System.out.println(TimeZone.getDefault().getID() + " " + String.class.desiredAssertionStatus());
  }
}

//= holds
//= normal: main prints "7 green {}" "UTC false"
