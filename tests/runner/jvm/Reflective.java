// The solver does not take reflection.
class Reflective {
  static int fields;

  public static void main(String[] args) { fields = Reflective.class.getDeclaredFields().length; }
}
