import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;

/** The test's class files. */
record Classes(Map<String, byte[]> files, boolean needOwnThreads) {
  /** A copy with static fields of its own, in which no class is initialised yet. */
  ClassLoader load() {
    ClassLoader loader = new ClassLoader("test", ClassLoader.getPlatformClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = files.get(name);
        if (bytes == null) throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
    loader.setDefaultAssertionStatus(true);
    return loader;
  }

  /**
   * A copy that all instances can share, so that the JIT compiles it; or null if one instance could tell
   * that another ran before it, by a static field or by what an initialiser does.
   */
  ClassLoader loadIfStateless() throws Exception {
    ClassLoader loader = load();
    for (String name : files.keySet()) {
      if (Subject.isGenerated(name)) continue;
      Class<?> type = Class.forName(name, false, loader);
      for (Field field : type.getDeclaredFields()) {
        boolean lasts = Modifier.isStatic(field.getModifiers()) || type.isEnum();
        if (lasts && !isConstant(field)) return null;
      }
    }
    Family family = new Family();
    family.start("main", () -> {
      for (String name : files.keySet()) Class.forName(name, true, loader);
    });
    boolean silent =
        Watch.untilAllEnd(family, 1) == null && family.failures.isEmpty() && family.output().isEmpty();
    return silent ? loader : null;
  }

  private static boolean isConstant(Field field) {
    Class<?> type = field.getType();
    boolean immutable = type.isPrimitive() || type.isEnum()
        || type == String.class || type == VarHandle.class || type.getName().endsWith("FieldUpdater");
    return field.isSynthetic() || Modifier.isFinal(field.getModifiers()) && immutable;
  }
}
