package jmmcheck;

/**
 * The lists and deques that are not thread-safe. The array grows ahead of need while the size is a constant,
 * and not at all once threads share the list, which keeps it one object.
 */
abstract class RingList<E> extends AbstractList<E> {
  private Object[] elements = new Object[16];
  private int first, size;
  @Fixed final Overlaps overlaps = new Overlaps();
  /** Up to this size the JDK appends as this class does, by storing the element and then the size. */
  @Fixed private final int room;

  RingList(int room) { this.room = room; }

  public int size() { return size; }
  public E get(int index) { overlaps.read(); return at(Objects.checkIndex(index, size)); }
  public boolean add(E element) { addLast(element); return true; }
  public void clear() { beginChange(); size = 0; overlaps.disturbEveryone(); }

  public E set(int index, E element) {
    E old = get(index);
    put(index, element);
    return old;
  }

  public void add(int index, E element) {
    int count = size;
    if (index < 0 || index > count) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + count);
    makeRoom(count);
    for (int i = count; i > index; i--) put(i, at(i - 1));
    put(index, element);
    size = count + 1;
    overlaps.disturbEveryone();
  }

  public E remove(int index) {
    int count = size;
    E old = at(Objects.checkIndex(index, count));
    beginChange();
    if (Checker.isConstant(index) && index == 0) first++;
    else for (int i = index + 1; i < count; i++) put(i - 1, at(i));
    size = count - 1;
    overlaps.disturbEveryone();
    return old;
  }

  public void addLast(E element) {
    int count = size;
    makeRoom(count);
    if (count < room) overlaps.disturbWriters();
    else overlaps.disturbEveryone();
    put(count, element);
    size = count + 1;
  }

  public void addFirst(E element) {
    int count = size;
    makeRoom(count);
    first--;
    put(0, element);
    size = count + 1;
    overlaps.disturbEveryone();
  }

  public E pollFirst() { overlaps.read(); return size == 0 ? null : remove(0); }
  public E peekFirst() { overlaps.read(); return size == 0 ? null : at(0); }
  public E peekLast() { overlaps.read(); return size == 0 ? null : at(size - 1); }

  public E pollLast() {
    overlaps.read();
    if (size == 0) return null;
    beginChange();
    E last = at(--size);
    overlaps.disturbEveryone();
    return last;
  }

  E at(int index) {
    Object[] array = elements;
    return (E) array[first + index & array.length - 1];
  }

  private void put(int index, E element) {
    Object[] array = elements;
    array[first + index & array.length - 1] = element;
  }

  private void beginChange() {
    overlaps.write();
    modified();
  }

  void makeRoom(int count) {
    beginChange();
    int capacity = elements.length;
    if (!Checker.isConstant(count + capacity)) {
      if (count >= capacity) Checker.limit("a list that threads share outgrows its room, which is at least 8 more elements,");
    } else if (2 * count > capacity) {
      Object[] larger = new Object[2 * capacity];
      for (int i = 0; i < count; i++) larger[i] = at(i);
      elements = larger;
      first = 0;
    }
  }
}
