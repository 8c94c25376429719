import java.io.Serializable;
import java.util.*;
import java.util.function.*;

class Records {
  record Point(int x, long y, double z, float f, char c, String name, byte b, boolean on) {}

  record Empty() {}

  record Box<T>(T item) {
    Box {
      Objects.requireNonNull(item, "item");
    }
  }

  public static void main(String[] args) {
    Point p = new Point(1, -2, Double.NaN, -0f, 'c', null, (byte) -3, true);
    Show.all(p, p.hashCode(), p.equals(new Point(1, -2, Double.NaN, -0f, 'c', null, (byte) -3, true)));
    Show.all(p.equals(new Point(1, -2, Double.NaN, 0f, 'c', null, (byte) -3, true)), p.equals(null), p.equals(""));
    Show.all(new Empty(), new Empty().hashCode(), new Empty().equals(new Empty()), new Box<>(new Box<>("a")));
    Show.message(() -> new Box<>(null));
    Show.all(Point.class.isRecord(), Point.class.getRecordComponents(), Box.class.getRecordComponents()[0].getGenericType());
  }
}

class Enums {
  enum Op implements IntBinaryOperator {
    ADD { public int applyAsInt(int a, int b) { return a + b; } },
    MUL { public int applyAsInt(int a, int b) { return a * b; } }
  }

  public static void main(String[] args) {
    Show.all(Op.values(), Op.valueOf("MUL").applyAsInt(3, 4), Op.ADD.getDeclaringClass(), Op.ADD.getClass());
    Show.all(EnumSet.complementOf(EnumSet.of(Op.ADD)), new EnumMap<>(Map.of(Op.MUL, 1)), Op.ADD.compareTo(Op.MUL));
    Show.message(() -> Op.valueOf("x"));
    for (Op op : Op.values()) Show.all(switch (op) { case ADD -> "+"; case MUL -> "*"; });
    for (String s : List.of("Aa", "BB", "c")) Show.all(switch (s) { case "Aa" -> 1; case "BB" -> 2; default -> 3; });
  }
}

class Lambdas {
  interface Marker {}

  interface Named {
    default String name() { return "named"; }
  }

  private int field = 7;

  private long widen(long value) { return value + field; }

  public static void main(String[] args) {
    Function<Integer, Long> widen = new Lambdas()::widen;
    IntFunction<int[][]> arrays = int[][]::new;
    Function<int[], Object> copy = int[]::clone;
    Function<Character, Object> digit = Integer::toHexString;
    ToDoubleFunction<Integer> real = Integer::intValue;
    Runnable marked = (Runnable & Marker & Named & Serializable) () -> {};
    Show.all(widen.apply(1), arrays.apply(2), copy.apply(new int[] {4}), digit.apply('a'), real.applyAsDouble(3));
    Show.all(marked instanceof Marker, marked instanceof Serializable, ((Named) marked).name());
    Show.all(marked.getClass().isSynthetic(), marked.getClass().isHidden());
    Show.all(Comparator.<String>comparingInt(String::length).reversed().thenComparing(s -> s).compare("a", "b"));
  }
}

class Errors {
  static class Broken {
    static int value = Integer.parseInt("x");
  }

  static int deep(int n) { return deep(n + 1) + 1; }

  public static void main(String[] args) {
    int zero = args.length;
    Show.message(() -> Show.all(1 / zero));
    Show.message(() -> Show.all(new int[zero - 1]));
    Show.message(() -> Show.all((Object) new int[0][zero - 1]));
    Show.message(() -> Show.all((new int[2])[zero + 2]));
    Show.message(() -> { Object[] array = new String[1]; array[0] = 1; });
    Show.message(() -> "abc".substring(2, 1));
    Show.message(() -> new Object().notify());
    Show.action(() -> Show.all((String) (Object) zero));
    Show.action(() -> System.arraycopy(new int[1], 0, new long[1], 0, 1));
    Show.action(() -> System.arraycopy(new int[1], 1, new int[1], 0, 1));
    Show.value(() -> new long[Integer.MAX_VALUE]);
    Show.value(() -> Broken.value);
    Show.value(() -> { try { return Broken.value; } catch (NoClassDefFoundError e) { return e.getMessage(); } });
    Show.value(() -> deep(0));
    try (AutoCloseable closing = () -> { throw new IllegalStateException("close"); }) {
      throw new IllegalArgumentException(closing == null ? "" : "body");
    } catch (Exception thrown) {
      Show.all(thrown, thrown.getSuppressed());
    }
  }
}

class StackTraces {
  static StackTraceElement[] here() { return Thread.currentThread().getStackTrace(); }

  public static void main(String[] args) {
    Show.all(here()[0].getMethodName(), here()[1], here()[2]);
    Supplier<Throwable> made = () -> new Throwable("made");
    Show.all(made.get().getStackTrace()[0].getLineNumber(), made.get().getStackTrace()[1]);
    Show.value(() -> StackWalker.getInstance().walk(frames -> frames.limit(1).map(StackWalker.StackFrame::getLineNumber).toList()));
    Show.all(new Thread().getStackTrace().length);
    Show.value(() -> StackWalker.getInstance().getCallerClass());
    Show.value(() -> StackWalker.getInstance().walk(frames -> frames.findFirst().get().getDeclaringClass()));
  }
}

class Clones {
  static class Base implements Cloneable {
    private int value = 1;

    @Override public Base clone() throws CloneNotSupportedException { return (Base) super.clone(); }
  }

  static class Derived extends Base {
    final long value = System.out == null ? 0 : 2;
    int[] cells = {3};
  }

  public static void main(String[] args) throws Exception {
    Derived original = new Derived();
    Derived copy = (Derived) original.clone();
    Show.all(((Base) copy).value, copy.value, copy.cells == original.cells, new double[][] {{1.5}}.clone());
    Show.all(new String("a").intern() == "a", (args.length + "z").intern() == (args.length + "z").intern());
  }
}
