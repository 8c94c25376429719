public class RandomIds {
  public String next() { return java.util.UUID.randomUUID().toString(); }
}

//= incomplete
//= gap: what next() returns depends on the clock, a wide random draw or an identity hash, so it was not compared; --methods can leave it out
