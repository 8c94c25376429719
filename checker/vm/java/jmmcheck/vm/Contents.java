package jmmcheck.vm;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.BaseStream;

/** Reads an object that a call has returned, as its caller would, and writes down what it finds. */
final class Contents {
  /** An iterator need not end. */
  private static final int MOST_STEPS = 1000;

  private final Object subject;
  private final List<Object> open = new ArrayList<>();

  private Contents(Object subject) {
    this.subject = subject;
  }

  /** Null unless it is null, a box, a string, a class or an enum's constant. */
  private static native String valueOf(Object object);

  private static native String typeOf(Object object);

  /** Whether it is one of the JDK's numbers, texts, times and the like, whose toString says all. */
  private static native boolean printsItself(Object object);

  /** Whether its class has a synchronized method. */
  private static native boolean isGuarded(Object object);

  /** The id of one of the fields that can be read from outside the JDK, or a negative number past the last. */
  private static native int fieldOf(Object object, int index);

  private static native String nameOf(int field);

  /** Whether it has a field that {@code fieldOf} leaves out. */
  private static native boolean hidesField(Object object);

  private static native void notePartlyRead(Object object);

  static String of(Object result, Object subject) {
    return new Contents(subject).read(result);
  }

  private String read(Object object) {
    String value = valueOf(object);
    if (value != null) return value;
    if (object == subject) return "this";
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i) == object) return "...";
    }
    open.add(object);
    String text = readInside(object);
    open.remove(open.size() - 1);
    return text;
  }

  private String readInside(Object object) {
    if (object instanceof Collection<?> all) {
      boolean hasNoOrder = all instanceof Set && !(all instanceof SortedSet || all instanceof LinkedHashSet);
      return "[" + readAll(all.iterator(), Integer.MAX_VALUE, hasNoOrder) + "]";
    }
    if (object instanceof Map<?, ?> map) {
      boolean hasNoOrder = !(map instanceof SortedMap || map instanceof LinkedHashMap);
      return "{" + readAll(map.entrySet().iterator(), Integer.MAX_VALUE, hasNoOrder) + "}";
    }
    if (object instanceof Map.Entry<?, ?> entry) return read(entry.getKey()) + "=" + read(entry.getValue());
    if (object instanceof Iterator<?> rest) return readSome(rest, object);
    if (object instanceof Enumeration<?> rest) return readSome(rest.asIterator(), object);
    if (object instanceof BaseStream<?, ?> rest) return readSome(rest.iterator(), object);
    if (object instanceof ByteBuffer buffer) {
      byte[] rest = new byte[buffer.remaining()];
      buffer.duplicate().get(rest);
      return readInside(rest);
    }
    if (object instanceof Optional<?> maybe) return "Optional[" + read(maybe.orElse(null)) + "]";
    if (object instanceof AtomicReference<?> cell) return "AtomicReference[" + read(cell.get()) + "]";
    if (printsItself(object)) return object.toString();
    if (object.getClass().isArray()) return readInside(elementsOf(object));
    if (!isGuarded(object)) return readFields(object);
    synchronized (object) {
      return readFields(object);
    }
  }

  private static List<Object> elementsOf(Object array) {
    List<Object> elements = new ArrayList<>();
    for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
      elements.add(java.lang.reflect.Array.get(array, i));
    }
    return elements;
  }

  private String readSome(Iterator<?> elements, Object source) {
    String text = readAll(elements, MOST_STEPS, false);
    if (elements.hasNext()) notePartlyRead(source);
    return "[" + text + "]";
  }

  /** The order of a hash table can depend on identity hashes, so its elements are sorted. */
  private String readAll(Iterator<?> elements, int most, boolean sorts) {
    List<String> texts = new ArrayList<>();
    while (texts.size() < most && elements.hasNext()) texts.add(read(elements.next()));
    if (sorts) Collections.sort(texts);
    return String.join(", ", texts);
  }

  private String readFields(Object object) {
    if (hidesField(object)) notePartlyRead(object);
    List<String> texts = new ArrayList<>();
    for (int field; (field = fieldOf(object, texts.size())) >= 0; ) {
      texts.add(nameOf(field) + "=" + read(Vm.access(field, false, object, null)));
    }
    return texts.isEmpty() ? typeOf(object) : typeOf(object) + "{" + String.join(", ", texts) + "}";
  }
}
