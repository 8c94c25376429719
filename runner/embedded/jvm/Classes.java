import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;

/** The test's class files: those that the harness holds, and those on its class path. */
final class Classes {
  static final String LOADER_NAME = "test";
  private static final Map<String, byte[]> FILES = new ConcurrentHashMap<>();
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

  private final List<String> held = new ArrayList<>();
  private final URLClassLoader disk;

  Classes() throws IOException {
    for (String[] file : Test.FILES) {
      String name = file[0].substring(0, file[0].lastIndexOf('.')).replace('/', '.');
      String digits = String.join("", Arrays.asList(file).subList(1, file.length));
      FILES.put(name, Exits.redirect(HexFormat.of().parseHex(digits)));
      held.add(name);
    }
    OWN.addAll(held);
    List<URL> entries = new ArrayList<>();
    for (String entry : Test.CLASS_PATH) entries.add(new File(entry).toURI().toURL());
    disk = new URLClassLoader(entries.toArray(new URL[0]), null);
  }

  /** Whether a class that has been loaded is the user's, and not a library's. */
  static boolean isOwn(String name) {
    return OWN.contains(name);
  }

  private byte[] read(String name) {
    URL place = disk.findResource(name.replace('.', '/') + ".class");
    if (place == null)
      return null;
    if (place.getProtocol().equals("file"))
      OWN.add(name);
    try (InputStream in = place.openStream()) {
      return Exits.redirect(in.readAllBytes());
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  /** A copy with static fields of its own, in which no class is initialised yet. */
  ClassLoader load() {
    ClassLoader loader = new ClassLoader(LOADER_NAME, ClassLoader.getPlatformClassLoader()) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Exits.StandIn.class.getName()))
          return Exits.StandIn.class;
        byte[] bytes = FILES.computeIfAbsent(name, Classes.this::read);
        if (bytes == null)
          throw new ClassNotFoundException(name);
        return defineClass(name, bytes, 0, bytes.length);
      }

      @Override
      protected URL findResource(String name) {
        return disk.findResource(name);
      }

      @Override
      protected Enumeration<URL> findResources(String name) throws IOException {
        return disk.findResources(name);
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
    if (!Test.CLASS_PATH.isEmpty())
      return null;
    ClassLoader loader = load();
    for (String name : held) {
      Class<?> type = Class.forName(name, false, loader);
      if (name.startsWith("org.openjdk.jcstress.annotations."))
        continue;
      for (Field field : type.getDeclaredFields()) {
        boolean lasts = Modifier.isStatic(field.getModifiers()) || type.isEnum();
        if (lasts && !isConstant(field))
          return null;
      }
    }
    Family family = new Family();
    family.start("main", () -> {
      for (String name : held) Class.forName(name, true, loader);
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
