package java.lang.invoke;

public class MethodHandles {
  public static Lookup lookup() { return new Lookup(null); }
  public static Lookup privateLookupIn(Class<?> target, Lookup caller) { Checker.notNull(caller); return new Lookup(Checker.notNull(target)); }

  public static VarHandle arrayElementVarHandle(Class<?> arrayClass) {
    VarHandle handle = Checker.arrayHandle(arrayClass);
    if (handle == null) throw new IllegalArgumentException("not an array: " + arrayClass);
    return handle;
  }

  public static final class Lookup {
    /** The class whose private fields it was given, if any. */
    @Fixed private final Class<?> opened;

    Lookup(Class<?> opened) { this.opened = opened; }

    public Lookup in(Class<?> target) { Checker.notNull(target); return this; }

    public VarHandle findVarHandle(Class<?> owner, String name, Class<?> type) {
      return found(Checker.fieldHandle(Checker.notNull(owner), Checker.notNull(name), Checker.notNull(type), false), owner, name);
    }

    public VarHandle findStaticVarHandle(Class<?> owner, String name, Class<?> type) {
      return found(Checker.fieldHandle(Checker.notNull(owner), Checker.notNull(name), Checker.notNull(type), true), owner, name);
    }

    private VarHandle found(VarHandle handle, Class<?> owner, String name) {
      if (handle == null) throw new NoSuchFieldException().unworded();
      if (owner != opened && (Checker.fieldTraits(owner, name) & Updaters.ACCESSIBLE) == 0) {
        throw Checker.unsupported("looking up a field that is inherited, or private to another class,");
      }
      return handle;
    }
  }
}
