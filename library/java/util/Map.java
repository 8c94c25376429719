package java.util;

public interface Map<K, V> {
  interface Entry<K, V> {
    K getKey();
    V getValue();
    V setValue(V value);
  }

  int size();
  V get(Object key);
  V put(K key, V value);
  V remove(Object key);
  boolean containsKey(Object key);
  Set<Entry<K, V>> entrySet();
  Set<K> keySet();
  Collection<V> values();

  default boolean isEmpty() { return size() == 0; }
  default boolean containsValue(Object value) { return values().contains(value); }
  default void clear() { entrySet().clear(); }
  default void putAll(Map<? extends K, ? extends V> others) { others.forEach(this::put); }
  default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }

  default void forEach(BiConsumer<? super K, ? super V> action) {
    Checker.notNull(action);
    for (Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
  }

  default V getOrDefault(Object key, V otherwise) {
    V value = get(key);
    return value != null || containsKey(key) ? value : otherwise;
  }

  default V putIfAbsent(K key, V value) {
    V old = get(key);
    return old != null ? old : put(key, value);
  }

  default boolean remove(Object key, Object expected) {
    if (!containsKey(key) || !Objects.equals(get(key), expected)) return false;
    remove(key);
    return true;
  }

  default boolean replace(K key, V expected, V value) {
    if (!containsKey(key) || !Objects.equals(get(key), expected)) return false;
    put(key, value);
    return true;
  }

  default V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
    Checker.notNull(make);
    V value = get(key);
    if (value == null && (value = make.apply(key)) != null) put(key, value);
    return value;
  }

  default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    Checker.notNull(change);
    return get(key) == null ? null : compute(key, change);
  }

  default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> combine) {
    Checker.notNull(value);
    Checker.notNull(combine);
    return compute(key, (same, old) -> old == null ? value : combine.apply(old, value));
  }

  default V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
    V value = change.apply(key, get(key));
    if (value == null) remove(key);
    else put(key, value);
    return value;
  }
}
