package java.util;

public class ArrayList<E> extends RingList<E> implements List<E>, Cloneable {
  /** The JDK's array is first replaced at the eleventh element, and this one's at the tenth. */
  private static final int ROOM = 9;

  /** With no capacity given, the JDK starts with an empty array, which a racing reader may still see later. */
  @Fixed private final boolean startsEmpty;
  private boolean allocated;

  public ArrayList() { super(ROOM); startsEmpty = true; }
  public ArrayList(int capacity) { super(Math.min(Arguments.capacity(capacity, "Illegal Capacity: "), ROOM)); startsEmpty = false; }

  public ArrayList(Collection<? extends E> elements) {
    this(0);
    for (Object element : elements.toArray()) addLast((E) element);
  }

  E at(int index) {
    if (startsEmpty && !allocated) throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length 0");
    return super.at(index);
  }

  void makeRoom(int count) {
    if (startsEmpty && count == 0) allocated = true;
    super.makeRoom(count);
  }
}
