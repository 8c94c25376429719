package java.util;

public class HashSet<E> extends KeySet<E> implements Cloneable {
  public HashSet() { super(new HashMap<>()); }
  public HashSet(int capacity) { this(); Arguments.capacity(capacity, "Illegal initial capacity: "); }
  public HashSet(Collection<? extends E> elements) { this(); addAll(elements); }
}
