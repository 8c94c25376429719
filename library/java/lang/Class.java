package java.lang;

public final class Class<T> {
  private Class() {}

  public native String getName();
  public native String getSimpleName();
  public native boolean isInstance(Object object);
  public boolean desiredAssertionStatus() { return true; }

  public T cast(Object object) {
    if (object != null && !isInstance(object)) throw new ClassCastException().unworded();
    return (T) object;
  }
}
