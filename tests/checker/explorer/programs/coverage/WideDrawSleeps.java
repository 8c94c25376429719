// A draw that reaches only a sleep is no gap.
class WideDrawSleeps {
  public static void main(String[] args) throws Exception {
    Thread.sleep(new Random().nextInt(1000));
    Thread.sleep(new java.security.SecureRandom().nextInt(1000));
  }
}

//= holds
//= normal: ends normally
