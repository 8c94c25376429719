package java.util;

public abstract class AbstractCollection<E> implements Collection<E> {
  public String toString() {
    String text = "[", separator = "";
    for (E element : this) {
      text += separator + element;
      separator = ", ";
    }
    return text + "]";
  }
}
