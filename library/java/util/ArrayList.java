package java.util;

public class ArrayList<E> extends RingList<E> implements List<E> {
  public ArrayList() {}
  public ArrayList(int capacity) {}
  public ArrayList(Collection<? extends E> elements) { for (Object element : elements.toArray()) addLast((E) element); }
}
