package java.util.concurrent.atomic;

/** Its updates are atomic, and order nothing. */
public class LongAdder extends Number {
  private volatile long value;

  public void add(long amount) { Access.getAndAddPlain(value, amount); }
  public void increment() { add(1); }
  public void decrement() { add(-1); }
  public long sum() { return Access.getOpaque(value); }
  public void reset() { Access.setOpaque(value, 0); }
  public long sumThenReset() { return Access.getAndSetPlain(value, 0); }
  public int intValue() { return (int) sum(); }
  public long longValue() { return sum(); }
  public float floatValue() { return sum(); }
  public double doubleValue() { return sum(); }
  public String toString() { return "" + sum(); }
}
