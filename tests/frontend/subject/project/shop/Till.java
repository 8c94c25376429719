package shop;

class Till {
  static void ring() { new AtomicInteger().wait(); }
}
