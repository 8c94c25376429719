// Bytes are a wide draw too.
class SecureBytesSteer {
  public static void main(String[] args) throws Exception {
    byte[] bytes = new byte[1];
    new java.security.SecureRandom().nextBytes(bytes);
    if (bytes[0] == 61) throw new IllegalStateException();
  }
}

//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 6, and only some of its values were tried
