package java.lang;

public abstract class Enum<E extends Enum<E>> implements Comparable<E> {
  @Fixed private final String name;
  @Fixed private final int ordinal;

  public final String name() { return name; }
  public final int ordinal() { return ordinal; }
  public final int compareTo(E other) { return ordinal - other.ordinal(); }
  public String toString() { return name; }
}
