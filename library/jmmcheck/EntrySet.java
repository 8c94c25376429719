package jmmcheck;

/** The entries of a map. An iterator walks a list of those that were there when it was made. */
abstract class EntrySet<K, V> extends AbstractSet<Map.Entry<K, V>> {
  @Fixed private final Map<K, V> map;

  EntrySet(Map<K, V> map) { this.map = map; }

  abstract void collect(List<Map.Entry<K, V>> entries);
  /** An iterator fails if this changes behind its back. */
  int version() { return 0; }

  public int size() { return map.size(); }

  public Iterator<Map.Entry<K, V>> iterator() {
    List<Map.Entry<K, V>> entries = new ArrayList<>();
    collect(entries);
    return new Iterator<Map.Entry<K, V>>() {
      private int next, expected = version();
      private boolean mayRemove;

      public boolean hasNext() { return next < entries.size(); }

      public Map.Entry<K, V> next() {
        if (version() != expected) throw new ConcurrentModificationException();
        if (!hasNext()) throw new NoSuchElementException();
        mayRemove = true;
        return entries.get(next++);
      }

      public void remove() {
        if (!mayRemove) throw new IllegalStateException();
        if (version() != expected) throw new ConcurrentModificationException();
        mayRemove = false;
        map.remove(entries.get(next - 1).getKey());
        expected = version();
      }
    };
  }
}
