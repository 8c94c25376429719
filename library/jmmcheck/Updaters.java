package jmmcheck;

/** What the three field updaters check. */
final class Updaters {
  static final int DECLARED = 1, ACCESSIBLE = 2, VOLATILE_INSTANCE = 4;

  /** With no message for a field of another type, that is a ClassCastException. */
  static VarHandle handle(Class<?> owner, String name, Class<?> type, String wrongType) {
    if (owner == null || name == null) throw new RuntimeException(new NullPointerException()).unworded();
    int traits = Checker.fieldTraits(owner, name);
    if ((traits & DECLARED) == 0) throw new RuntimeException(new NoSuchFieldException(name));
    if ((traits & ACCESSIBLE) == 0) throw new RuntimeException(new IllegalAccessException()).unworded();
    Arguments.require((traits & VOLATILE_INSTANCE) != 0, "Must be volatile type");
    VarHandle field = Checker.fieldHandle(owner, name, type, false);
    if (field == null) throw wrongType == null ? new ClassCastException() : new IllegalArgumentException(wrongType);
    return field;
  }

  static Object checked(Object holder) {
    if (holder == null) throw new ClassCastException();
    return holder;
  }
}
