package java.util.concurrent;

public class CopyOnWriteArrayList<E> extends AbstractList<E> implements Cloneable {
  @Fixed private final Object lock = new Object();
  private volatile Object[] elements = new Object[0];

  public CopyOnWriteArrayList() {}
  public CopyOnWriteArrayList(Collection<? extends E> others) { elements = others.toArray(); }

  public int size() { return elements.length; }
  public E get(int index) { return (E) elements[index]; }
  public int indexOf(Object wanted) { return snapshot().indexOf(wanted); }
  public Iterator<E> iterator() { return snapshot().iterator(); }
  public <T> T[] toArray(T[] array) { return snapshot().toArray(array); }
  public boolean add(E element) { synchronized (lock) { add(size(), element); return true; } }
  public boolean addIfAbsent(E element) { synchronized (lock) { return !contains(element) && add(element); } }
  public boolean addAll(Collection<? extends E> others) { return change(copy -> copy.addAll(others)); }
  public boolean remove(Object wanted) { synchronized (lock) { return super.remove(wanted); } }
  public boolean removeIf(Predicate<? super E> test) { return change(copy -> copy.removeIf(test)); }
  public E set(int index, E element) { return change(copy -> copy.set(index, element)); }
  public void sort(Comparator<? super E> order) { change(copy -> { copy.sort(order); return null; }); }
  public void clear() { synchronized (lock) { elements = new Object[0]; } }

  public void add(int index, E element) {
    synchronized (lock) {
      Object[] old = elements, next = new Object[old.length + 1];
      Objects.checkIndex(index, next.length);
      for (int i = 0; i < old.length; i++) next[i < index ? i : i + 1] = old[i];
      next[index] = element;
      elements = next;
    }
  }

  public E remove(int index) {
    synchronized (lock) {
      Object[] old = elements;
      E removed = (E) old[index];
      Object[] next = new Object[old.length - 1];
      for (int i = 0; i < next.length; i++) next[i] = old[i < index ? i : i + 1];
      elements = next;
      return removed;
    }
  }

  private List<E> snapshot() { return new ArrayView<>(elements, false); }

  private <R> R change(Function<List<E>, R> edit) {
    synchronized (lock) {
      List<E> copy = new ArrayList<>(snapshot());
      R result = edit.apply(copy);
      elements = copy.toArray();
      return result;
    }
  }
}
