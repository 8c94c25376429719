package java.util;

public class HashSet<E> extends KeySet<E> {
  public HashSet() { super(new HashMap<>()); }
  public HashSet(int capacity) { this(); }
  public HashSet(Collection<? extends E> elements) { this(); addAll(elements); }
}
