// It has only its name in common with the JDK's.
public class AtomicInteger {
  public int get() { return 7; }
}
