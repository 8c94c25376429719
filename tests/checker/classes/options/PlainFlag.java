public class PlainFlag {
  private int value;
  private boolean isSet;
  public synchronized void set() {
    value = 7;
    isSet = true;
  }
  public int get() { return isSet ? value : -1; }
}
