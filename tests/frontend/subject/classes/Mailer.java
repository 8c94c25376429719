public class Mailer {
  public Mailer(Executor pool, int retries) throws Exception {}
  public boolean send(String to, List<String> lines) { return true; }
  public long sent() { return 0; }
}

//= Mailer.java:2:3: error: Mailer cannot be checked by itself: its constructor needs an argument of type Executor. Save this as MailerCheck.java, adapt it, and check that:
