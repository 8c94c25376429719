package jmmcheck;

final class SynchronizedSet<E> extends SynchronizedCollection<E, Set<E>> implements Set<E> {
  SynchronizedSet(Set<E> inner) { super(inner); }
}
