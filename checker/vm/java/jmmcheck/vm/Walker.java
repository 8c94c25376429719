package jmmcheck.vm;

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

  private record Frame(StackTraceElement element, Class<?> type) implements StackWalker.StackFrame {
    @Override public String getClassName() { return element.getClassName(); }
    @Override public String getMethodName() { return element.getMethodName(); }
    @Override public Class<?> getDeclaringClass() { return type; }
    @Override public int getByteCodeIndex() { return -1; }
    @Override public String getFileName() { return element.getFileName(); }
    @Override public int getLineNumber() { return element.getLineNumber(); }
    @Override public boolean isNativeMethod() { return false; }
    @Override public StackTraceElement toStackTraceElement() { return element; }
    @Override public String toString() { return element.toString(); }
  }

  private static List<StackWalker.StackFrame> frames() {
    Throwable here = new Throwable();
    Class<?>[] types = classesIn(backtraceOf(here));
    List<StackWalker.StackFrame> frames = new ArrayList<>();
    for (StackTraceElement element : here.getStackTrace()) frames.add(new Frame(element, types[frames.size()]));
    return frames;
  }

  @Replaces("java/lang/StackWalker.walk")
  static Object walk(StackWalker walker, Function<Stream<StackWalker.StackFrame>, ?> reader) {
    return reader.apply(frames().stream());
  }

  @Replaces("java/lang/StackWalker.forEach")
  static void forEach(StackWalker walker, Consumer<StackWalker.StackFrame> action) {
    frames().forEach(action);
  }

  @Replaces("java/lang/StackWalker.getCallerClass")
  static Class<?> getCallerClass(StackWalker walker) {
    List<StackWalker.StackFrame> frames = frames();
    if (frames.size() < 2) throw new IllegalCallerException("no caller frame");
    return frames.get(1).getDeclaringClass();
  }

  @Replaces("java/lang/SecurityManager.getClassContext")
  static Class<?>[] getClassContext(Object manager) {
    return classesIn(backtraceOf(new Throwable()));
  }
}
