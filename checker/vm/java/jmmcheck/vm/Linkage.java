package jmmcheck.vm;

import java.util.Objects;

/** What the methods that stand for invokedynamic sites call; see call_sites.cpp. */
final class Linkage {
  private Linkage() {}

  static Class<?> named(String internalName) {
    return Vm.classOf(internalName.startsWith("[") ? internalName : "L".concat(internalName).concat(";"));
  }

  static Object serialise() {
    Files.refuse("serialising a lambda");
    return null;
  }

  static long join(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  /** The other object if it is a record of the same class, so that its fields can be read either way. */
  static Object ifAlike(Object other, Object record) {
    return other != null && other.getClass() == record.getClass() ? other : record;
  }

  static boolean areEqual(Object record, Object other, Object[] mine, Object[] theirs) {
    if (record == other) return true;
    if (ifAlike(other, record) != other) return false;
    for (int i = mine.length - 1; i >= 0; i--) {
      if (!Objects.equals(mine[i], theirs[i])) return false;
    }
    return true;
  }

  static int hash(Object[] components) {
    int hash = 0;
    for (Object component : components) hash = 31 * hash + Objects.hashCode(component);
    return hash;
  }

  static int firstMatch(Object target, int from, Object[] labels) {
    if (target == null) return -1;
    int index = from;
    while (index < labels.length && !matches(target, labels[index])) index++;
    return index;
  }

  private static boolean matches(Object target, Object label) {
    if (label instanceof Class<?> type) return type.isInstance(target);
    if (label instanceof Object[] names) {
      return target instanceof Enum<?> constant
          && constant.getDeclaringClass().getName().equals(names[0])
          && constant.name().equals(names[1]);
    }
    if (!(label instanceof Integer value)) return label.equals(target);
    return target instanceof Number number ? number.intValue() == value : target instanceof Character c && c == (int) value;
  }
}
