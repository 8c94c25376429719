import java.nio.ByteBuffer;

public class WrongBytes {
  private volatile byte serial;
  public ByteBuffer next() {
    byte mine = serial;
    serial = (byte) (mine + 1);
    return ByteBuffer.wrap(new byte[] {mine});
  }
}

//= violated
//= normal: next() = [0] (object 1)  ||  next() = [0] (object 2)
