package java.lang.invoke;

public class MethodHandles {
  public static Lookup lookup() { return new Lookup(); }
  public static Lookup privateLookupIn(Class<?> target, Lookup caller) { return caller.in(target); }

  public static VarHandle arrayElementVarHandle(Class<?> arrayClass) {
    VarHandle handle = Checker.arrayHandle(arrayClass);
    if (handle == null) throw new IllegalArgumentException("not an array: " + arrayClass);
    return handle;
  }

  public static final class Lookup {
    public Lookup in(Class<?> target) { Checker.notNull(target); return this; }

    public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type) {
      return found(Checker.fieldHandle(Checker.notNull(owner), Checker.notNull(name), Checker.notNull(type), false), name);
    }

    public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type) {
      return found(Checker.fieldHandle(Checker.notNull(owner), Checker.notNull(name), Checker.notNull(type), true), name);
    }

    private static VarHandle found(VarHandle handle, String name) {
      if (handle == null) throw new NoSuchFieldException("no such field: " + name);
      return handle;
    }
  }
}
