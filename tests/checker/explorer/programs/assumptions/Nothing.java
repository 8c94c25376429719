// Relies on the JDK alone.
class Nothing {
  public static void main(String[] args) throws Exception {
    System.out.println(1);
  }
}
