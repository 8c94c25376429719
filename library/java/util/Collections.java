package java.util;

public class Collections {
  public static <T> List<T> synchronizedList(List<T> list) { return new SynchronizedList<>(list); }
  public static <T> Set<T> synchronizedSet(Set<T> set) { return new SynchronizedSet<>(set); }
  public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return new SynchronizedMap<>(map); }
  public static <T> List<T> unmodifiableList(List<? extends T> list) { return new ReadOnlyList<T>(list, true); }
  public static <T> List<T> emptyList() { return new ArrayView<>(new Object[0], false); }
  public static <T> List<T> singletonList(T element) { return new ArrayView<>(new Object[] {element}, false); }
  public static <T> boolean addAll(Collection<? super T> to, T... elements) { return to.addAll(Arrays.asList(elements)); }
  public static <T> void sort(List<T> list) { list.sort(null); }
  public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
  public static <T> void swap(List<T> list, int i, int j) { list.set(i, list.set(j, list.get(i))); }
  public static <T> T min(Collection<? extends T> elements) { return first(elements, Comparator.naturalOrder()); }
  public static <T> T max(Collection<? extends T> elements) { return first(elements, Comparator.reverseOrder()); }

  public static <T> void reverse(List<T> list) {
    for (int i = 0, j = list.size() - 1; i < j; i++, j--) swap(list, i, j);
  }

  public static <T> Set<T> newSetFromMap(Map<T, Boolean> map) {
    Arguments.require(map.isEmpty(), "Map is non-empty");
    return new KeySet<>(map);
  }

  private static <T> T first(Collection<T> elements, Comparator<T> order) {
    T best = elements.iterator().next();
    for (T element : elements) if (order.compare(element, best) < 0) best = element;
    return best;
  }
}
