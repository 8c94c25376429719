public class NeedsConstants {
  private final int capacity;
  public NeedsConstants(int capacity) {
    if (capacity > 1) throw new IllegalArgumentException();
    this.capacity = capacity;
  }
  public int capacity() { return capacity; }
  public void each(Runnable action) {}
}

//= holds
//= note: The object is new NeedsConstants(1).
//= note: each(Runnable) is left out, since it needs an argument of type Runnable.
