import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.nio.ByteOrder;
import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

class Members {
  sealed interface Shape permits Square {}

  static final class Square extends ArrayList<String> implements Shape {
    private static final long serialVersionUID = 1;
    private static final Object CONSTANT = new Object();
    private final int side;
    protected volatile long area;
    Map<String, ? extends List<int[]>> generic;

    private Square(int side) throws IOException {
      if (side < 0) throw new IOException();
      this.side = side;
    }

    private double scaled(double by, char unit) { return side * by + unit; }

    static <T extends Comparable<T>> void none(T first, String... rest) {}
  }

  public static void main(String[] args) throws Exception {
    Constructor<Square> make = Square.class.getDeclaredConstructor(int.class);
    Square square = make.newInstance((short) 2);
    Method scaled = Square.class.getDeclaredMethod("scaled", double.class, char.class);
    Show.all(make, scaled, scaled.invoke(square, 3, 'a'), scaled.getParameters());
    Show.value(() -> make.newInstance(-1));
    Show.value(() -> { try { return make.newInstance(1L); } catch (IllegalArgumentException e) { return "mismatch"; } });
    Show.value(() -> scaled.invoke("", 1, 'a'));
    Show.value(() -> scaled.invoke(square));
    Show.value(() -> Square.class.getMethod("missing"));
    Show.value(() -> Square.class.getMethod("size").invoke(square));
    Field side = Square.class.getDeclaredField("side");
    Show.action(() -> side.set(square, 5));
    side.setAccessible(true);
    side.setShort(square, (short) 6);
    Show.all(side.getLong(square), Square.class.getDeclaredField("generic").toGenericString());
    Show.value(() -> side.getShort(square));
    Show.action(() -> String.class.getDeclaredField("value").setAccessible(true));
    Show.all(Square.class.getGenericSuperclass(), Square.class.toGenericString(), Shape.class.getPermittedSubclasses());
    Show.all(Members.class.getNestMembers().length, new Object() {}.getClass().getEnclosingMethod(), int[][].class.getCanonicalName());
    Show.all(Class.forName("[Ljava.lang.String;"), Class.forName("[I"), String.class.getModule(), String.class.getPackage().getName(), Members.class.getPackageName());
    Show.value(() -> Class.forName("no.Such"));
    Show.value(() -> Class.forName("jmmcheck.vm.Vm"));
    Show.all(Members.class.getClassLoader().getName(), java.sql.Date.class.getClassLoader().getName());
  }
}

class ReflectedArrays {
  public static void main(String[] args) {
    Object longs = Array.newInstance(long.class, 2);
    Array.setInt(longs, 0, 4);
    Array.set(longs, 1, 'a');
    Show.all(longs, Array.getDouble(longs, 1), Array.get(longs, 0), Array.newInstance(char.class, 0, 3).getClass());
    Show.value(() -> Array.getInt(longs, 0));
    Show.value(() -> Array.getInt(new Integer[] {1}, 0));
    Show.value(() -> Array.getBoolean(new boolean[1], 1));
    Show.action(() -> Array.setInt(new Object[1], 0, 1));
    Show.action(() -> Array.setFloat(longs, 0, 1));
    Show.value(() -> Array.getLength("a"));
  }
}

class Annotations {
  @Retention(RetentionPolicy.RUNTIME)
  @Inherited
  @Target({ElementType.TYPE, ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE})
  @interface Tag {
    String value() default "none";
    long[] sizes() default {1, 2};
    Class<?> type() default int[].class;
    Thread.State state() default Thread.State.NEW;
    double weight() default 0.5;
  }

  @Tag("base")
  static class Base {
    List<@Tag("used") String> names;

    @Tag(sizes = 7) void method(@Tag("parameter") int a) {}
  }

  static class Derived extends @Tag("super") Base {}

  public static void main(String[] args) throws Exception {
    Tag tag = Derived.class.getAnnotation(Tag.class);
    Method method = Base.class.getDeclaredMethod("method", int.class);
    Show.all(tag.value(), tag.sizes(), tag.type(), tag.state(), tag.weight(), tag.equals(method.getAnnotation(Tag.class)));
    Show.all(((Tag) method.getParameterAnnotations()[0][0]).value(), Runnable.class.getAnnotations());
    AnnotatedType names = Base.class.getDeclaredField("names").getAnnotatedType();
    Show.all(((AnnotatedParameterizedType) names).getAnnotatedActualTypeArguments()[0].getAnnotation(Tag.class).value());
    Show.all(Derived.class.getAnnotatedSuperclass().getAnnotation(Tag.class).value(), method.getAnnotatedReturnType());
  }
}

class Proxies {
  interface Greeter {
    String greet(String name, int times);

    default String twice() { return greet("x", 2); }
  }

  public static void main(String[] args) {
    ClassLoader loader = Proxies.class.getClassLoader();
    Greeter greeter = (Greeter) Proxy.newProxyInstance(loader, new Class<?>[] {Greeter.class},
        (self, method, arguments) -> method.getName() + Arrays.toString(arguments));
    Show.all(greeter.greet("a", 1), greeter.twice(), greeter, Proxy.isProxyClass(greeter.getClass()));
    Runnable failing = (Runnable) Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class},
        (self, method, arguments) -> { throw new IOException(); });
    Show.action(failing::run);
    Show.all(Proxy.isProxyClass(failing.getClass()), failing.getClass().getClassLoader());
  }
}

class Serialisation {
  record Pair(int left, String right) implements Serializable {}

  static class Node implements Serializable {
    private static final long serialVersionUID = 1;
    final int value;
    transient int cache = 5;
    Node next = this;

    Node(int value) { this.value = value; }
  }

  static Object copy(Object value) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  public static void main(String[] args) throws Exception {
    Node node = (Node) copy(new Node(3));
    Show.all(node.value, node.cache, node.next == node, copy(new HashMap<>(Map.of("a", new Date(0)))), copy(new double[] {1}));
    Show.value(() -> copy(new Object()));
  }
}

class Unsafes {
  static long counter = 1;
  int value;
  Object link;

  public static void main(String[] args) throws Exception {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field only = type.getDeclaredField("theUnsafe");
    only.setAccessible(true);
    Object unsafe = only.get(null);
    Unsafes made = (Unsafes) type.getMethod("allocateInstance", Class.class).invoke(unsafe, Unsafes.class);
    Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, Unsafes.class.getDeclaredField("value"));
    Method swap = type.getMethod("compareAndSwapInt", Object.class, long.class, int.class, int.class);
    Show.all(swap.invoke(unsafe, made, offset, 0, 4), swap.invoke(unsafe, made, offset, 0, 5), made.value);
    int base = type.getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
    Show.all(type.getMethod("getInt", Object.class, long.class).invoke(unsafe, new byte[] {1, 2, 3, 4, 5}, base + 1));
  }
}

class VarHandles {
  static volatile double real;
  volatile int number;
  volatile Object link;
  final byte fixed = 1;

  public static void main(String[] args) throws Exception {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    VarHandle number = lookup.findVarHandle(VarHandles.class, "number", int.class);
    VarHandle link = lookup.unreflectVarHandle(VarHandles.class.getDeclaredField("link"));
    VarHandle real = lookup.findStaticVarHandle(VarHandles.class, "real", double.class);
    VarHandle shorts = MethodHandles.arrayElementVarHandle(short[].class);
    VarHandle view = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    VarHandles one = new VarHandles();
    short[] array = {1, 2};
    Show.all(number.getAndAdd(one, 2), (long) number.getAndBitwiseOr(one, 'a'), number.compareAndExchange(one, 99, 1), one.number);
    Show.all(real.getAndAdd(1.5), real.getAcquire(), shorts.getAndSet(array, 1, (short) -5), array, view.get(new byte[] {1, 2, 3, 4}, 0));
    Show.all(link.compareAndSet(one, null, "a"), link.getAndSet(one, "b"), link.compareAndSet(one, "a", one), one.link);
    Show.action(() -> number.set(one, 1L));
    Show.action(() -> number.set("", 1));
    Show.value(() -> (int) number.withInvokeExactBehavior().get(one));
    Show.value(() -> (long) number.withInvokeExactBehavior().get(one));
    Show.action(() -> number.withInvokeExactBehavior().set(one, 'a'));
    Show.action(() -> shorts.set(array, 2, (short) 1));
    Show.action(() -> lookup.findVarHandle(VarHandles.class, "fixed", byte.class).set(one, (byte) 2));
    Show.action(() -> lookup.findVarHandle(VarHandles.class, "number", long.class));
    Show.action(() -> lookup.findVarHandle(String.class, "hash", int.class));
    Show.all(AtomicIntegerFieldUpdater.newUpdater(VarHandles.class, "number").incrementAndGet(one));
  }
}

class Handles {
  static int total;
  private long amount = 3;

  static String join(String text, int number) { return text + number; }

  private long plus(long more) { return amount + more; }

  public static void main(String[] args) throws Throwable {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle join = lookup.findStatic(Handles.class, "join", MethodType.methodType(String.class, String.class, int.class));
    MethodHandle plus = lookup.findVirtual(Handles.class, "plus", MethodType.methodType(long.class, long.class));
    MethodHandle size = MethodHandles.publicLookup().unreflect(List.class.getMethod("size"));
    MethodHandle make = lookup.findConstructor(Handles.class, MethodType.methodType(void.class));
    Handles one = (Handles) make.invokeExact();
    Show.all((String) join.invokeExact("a", 1), join.invoke("b", 'c'), join.bindTo("c").invokeWithArguments(2), join, plus.type());
    Show.all((long) plus.invokeExact(one, 4L), (double) plus.bindTo(one).invoke(Integer.valueOf(1)), size.invoke(List.of(1, 2)));
    lookup.findSetter(Handles.class, "amount", long.class).invoke(one, 9);
    lookup.findStaticSetter(Handles.class, "total", int.class).invokeExact(5);
    Show.all(lookup.findGetter(Handles.class, "amount", long.class).invoke(one), lookup.unreflectGetter(Handles.class.getDeclaredField("total")).invoke());
    Show.value(() -> join.invokeExact("a", 1));
    Show.value(() -> join.invoke("a", 1L));
    Show.value(() -> join.invoke("a"));
    Show.value(() -> join.invoke((Object) 1, 1));
    Show.value(() -> join.invoke("a", (Object) 1L));
    Show.value(() -> join.invoke("a", (Object) null));
    Show.value(() -> plus.invoke(null, 1));
    Show.value(() -> (int) plus.invoke(one, 1));
    Show.value(() -> plus.bindTo("a"));
    Show.value(() -> lookup.findVirtual(Handles.class, "missing", MethodType.methodType(void.class)));
    Show.value(() -> lookup.findStatic(Handles.class, "plus", MethodType.methodType(long.class, long.class)));
    Show.value(() -> MethodHandles.publicLookup().findGetter(Handles.class, "amount", long.class));
    Show.value(() -> lookup.findStatic(Integer.class, "parseInt", MethodType.methodType(int.class, String.class)).invoke("x"));
    Show.all(size.asType(MethodType.methodType(Object.class, Object.class)).invokeExact((Object) List.of()));
    Show.all(new ClassValue<String>() { @Override protected String computeValue(Class<?> type) { return type.getName(); } }.get(int.class));
  }
}

class Resources {
  public static void main(String[] args) throws Exception {
    Show.all(Resources.class.getResourceAsStream("Resources.class").read(), Resources.class.getResource("missing"));
    Show.all(Object.class.getResourceAsStream("Object.class").read(), ServiceLoader.load(Supplier.class).findFirst());
    Properties properties = new Properties();
    properties.load(new StringReader("a = b\\n"));
    Show.all(properties, System.getProperty("missing"), Integer.getInteger("missing", 2), Runtime.version().feature() >= 17);
    Show.value(() -> ResourceBundle.getBundle("missing"));
    new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(System.getenv("NO_SUCH_VARIABLE"));
  }
}

class Logs {
  public static void main(String[] args) {
    java.util.logging.Logger logger = java.util.logging.Logger.getLogger("a.b");
    logger.setUseParentHandlers(false);
    logger.addHandler(new java.util.logging.StreamHandler() {
      @Override public void publish(java.util.logging.LogRecord record) {
        Show.all(record.getLevel(), getFormatter().formatMessage(record), record.getSourceClassName(), record.getSourceMethodName());
      }
    });
    logger.fine("hidden");
    logger.log(java.util.logging.Level.WARNING, "shown {0}", 1);
    System.getLogger("a.b").log(System.Logger.Level.INFO, "through the system's logger");
  }
}
