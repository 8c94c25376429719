package jmmcheck.vm;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** StackWalker, on the stack trace of an exception. */
final class Walker {
  private Walker() {}

  private static native Class<?>[] classesIn(Object backtrace);

  @Alias("java/lang/Throwable.backtrace")
  private static native Object backtraceOf(Throwable thrown);

  @Alias("java/lang/StackWalker.retainClassRef")
  private static native boolean retainsClasses(StackWalker walker);

  private static void expectClasses(StackWalker walker) {
    if (!retainsClasses(walker)) throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
  }

  private record Frame(StackWalker walker, StackTraceElement element, Class<?> type) implements StackWalker.StackFrame {
    @Override public String getClassName() { return element.getClassName(); }
    @Override public String getMethodName() { return element.getMethodName(); }
    @Override public Class<?> getDeclaringClass() { expectClasses(walker); return type; }
    @Override public int getByteCodeIndex() { return -1; }
    @Override public String getFileName() { return element.getFileName(); }
    @Override public int getLineNumber() { return element.getLineNumber(); }
    @Override public boolean isNativeMethod() { return false; }
    @Override public StackTraceElement toStackTraceElement() { return element; }
    @Override public String toString() { return element.toString(); }
  }

  private static List<StackWalker.StackFrame> frames(StackWalker walker) {
    Throwable here = new Throwable();
    Class<?>[] types = classesIn(backtraceOf(here));
    List<StackWalker.StackFrame> frames = new ArrayList<>();
    StackTraceElement[] elements = here.getStackTrace();
    for (int i = 0; i < types.length; i++) {
      if (types[i] != Method.class && types[i] != Constructor.class) frames.add(new Frame(walker, elements[i], types[i]));
    }
    return frames;
  }

  @Replaces("java/lang/StackWalker.walk")
  static Object walk(StackWalker walker, Function<Stream<StackWalker.StackFrame>, ?> reader) {
    return reader.apply(frames(walker).stream());
  }

  @Replaces("java/lang/StackWalker.forEach")
  static void forEach(StackWalker walker, Consumer<StackWalker.StackFrame> action) {
    frames(walker).forEach(action);
  }

  @Replaces("java/lang/StackWalker.getCallerClass")
  static Class<?> getCallerClass(StackWalker walker) {
    expectClasses(walker);
    List<StackWalker.StackFrame> frames = frames(walker);
    if (frames.size() < 2) throw new IllegalCallerException("no caller frame");
    return frames.get(1).getDeclaringClass();
  }

  @Replaces("java/lang/SecurityManager.getClassContext")
  static Class<?>[] getClassContext(Object manager) {
    return classesIn(backtraceOf(new Throwable()));
  }
}
