class First {
  static int first;
  static String text;
  public static void main(String[] args) { assert first == 0; }
}

class Second {
  void main() {}
}

//= main First: main(new String[] {}); [first]
//= main Second: new Second(); #0.main()
