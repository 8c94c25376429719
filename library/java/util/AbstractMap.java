package java.util;

public abstract class AbstractMap<K, V> implements Map<K, V> {
  public int size() { return entrySet().size(); }
  public int hashCode() { return entrySet().hashCode(); }

  public boolean equals(Object other) {
    if (!(other instanceof Map<?, ?> that) || size() != that.size()) return false;
    for (Entry<K, V> entry : entrySet()) {
      if (!that.containsKey(entry.getKey()) || !Objects.equals(entry.getValue(), that.get(entry.getKey()))) return false;
    }
    return true;
  }

  public String toString() {
    String text = "{", separator = "";
    for (Entry<K, V> entry : entrySet()) {
      text += separator + entry.getKey() + "=" + entry.getValue();
      separator = ", ";
    }
    return text + "}";
  }

  public Set<K> keySet() {
    return new AbstractSet<K>() {
      public int size() { return AbstractMap.this.size(); }
      public boolean contains(Object key) { return containsKey(key); }
      public Iterator<K> iterator() { return project(Entry::getKey); }
    };
  }

  public Collection<V> values() {
    return new AbstractCollection<V>() {
      public int size() { return AbstractMap.this.size(); }
      public Iterator<V> iterator() { return project(Entry::getValue); }
    };
  }

  private <T> Iterator<T> project(Function<Entry<K, V>, T> part) {
    Iterator<Entry<K, V>> at = entrySet().iterator();
    return new Iterator<T>() {
      public boolean hasNext() { return at.hasNext(); }
      public T next() { return part.apply(at.next()); }
      public void remove() { at.remove(); }
    };
  }
}
