// A producer and a consumer that work for ever.
class EndlessByDesign {
  public static void main(String[] args) throws Exception {
    BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
    new Thread(new FutureTask<>(() -> { while (true) queue.put("item"); })).start();
    while (true) {
      String item = queue.take();
      assert item.equals("item");
    }
  }
}

//= holds
//= note: The program never ends: it works for ever.
