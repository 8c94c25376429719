// Relies on all that the machine fixes.
class Everything {
  public static void main(String[] args) throws Exception {
    System.out.println(Runtime.getRuntime().availableProcessors() + " " + new Object().hashCode());
    System.out.println(System.nanoTime() + " " + new java.lang.ref.WeakReference<>(args).get().length);
    new CountDownLatch(1).await(1, TimeUnit.HOURS);
  }
}
