package jmmcheck;

/** The keys of a map, as a set that can be added to. */
class KeySet<E> extends AbstractSet<E> {
  @Fixed private final Map<E, Boolean> map;

  KeySet(Map<E, Boolean> map) { this.map = map; }

  public int size() { return map.size(); }
  public boolean add(E element) { return map.put(element, true) == null; }
  public boolean contains(Object wanted) { return map.containsKey(wanted); }
  public boolean remove(Object wanted) { return map.remove(wanted) != null; }
  public void clear() { map.clear(); }
  public Iterator<E> iterator() { return map.keySet().iterator(); }
}
