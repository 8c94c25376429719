// A grammar of well-typed Java. In a rule, `<kind>` stands for a random expansion of that kind and `#` for
// a number that is the same throughout the rule and differs from every other rule's.

#include "tests/runner/java_generator.hpp"

#include <map>
#include <random>
#include <vector>

namespace jmm::runner {
namespace {

/// The leaves end the recursion.
struct Rules {
  std::vector<std::string> leaves;
  std::vector<std::string> branches;
};

// clang-format off
const std::map<std::string, Rules, std::less<>>& grammar() {
  static const std::map<std::string, Rules, std::less<>> kGrammar{
    {"op", {{"+", "-", "*", "&", "|", "^"}}},
    {"arith", {{"+", "-", "*", "/", "%"}}},
    {"shift", {{"<<", ">>", ">>>"}}},
    {"relation", {{"< ", "<=", ">", ">=", "==", "!="}}},
    {"step", {{"++", "--"}}},
    {"intvar", {{"i", "j", "field", "cells[1]", "cells[i & 1]", "shape.size", "grid[1][j & 1]"}}},
    {"narrow", {{"b", "s", "c", "bytes[0]"}}},
    {"small", {{"0", "1", "2", "(i & 3)", "(j & 1)"}}},
    {"divisor", {{"3", "-1", "7", "(i | 1)", "(j | 1)"}}},
    {"whole", {{}, {"<int>", "<int>", "<long>"}}},
    {"number", {{}, {"<int>", "<long>", "<float>", "<double>"}}},
    {"int", {
      {"<intvar>", "<intvar>", "i", "j", "<narrow>", "0", "1", "(-7)", "33", "0x7fff_ffff", "Integer.MIN_VALUE", "0b1010", "017", "'a'", "LIMIT"},
      {"(<int> <op> <int>)", "(<int> <op> <int>)", "(<int> / <divisor>)", "(<int> % <divisor>)", "(<int> <shift> <whole>)",
       "(-<int>)", "(~<int>)", "((int) <number>)", "((byte) <number>)", "((short) <number>)", "((char) <number>)",
       "(<boolean> ? <int> : <int>)", "(<intvar><step>)", "(<step><intvar>)", "(<narrow><step>)", "(<intvar> = <int>)",
       "(<intvar> <op>= <whole>)", "(<narrow> <op>= <whole>)", "(<narrow> <shift>= <int>)", "(<narrow> += <double>)",
       "Math.max(<int>, <int>)", "Math.min(<int>, <int>)", "Math.abs(<int>)", "Integer.compare(<int>, <int>)", "twice(<int>)",
       "sum(<int>, <int>)", "shape.area()", "<shape>.scaled(<int>)", "factorial(<small>)", "<colour>.ordinal()", "<word>.length()",
       "new Pair(<int>, <long>).left()", "cleanUp(<int>)", "cells.length", "((int) Integer.valueOf(<int>))", "(boxed + <int>)",
       "(switch (<int> & 3) { case 0 -> <int>; case 1, 2 -> { field++; yield +<int>; } default -> <int>; })"}}},
    {"long", {
      {"l", "wide", "5L", "(-1L)", "Long.MIN_VALUE", "0x1_0000_0001L"},
      {"(<long> <op> <whole>)", "(<int> <op> <long>)", "(<long> / <divisor>)", "(<long> % <divisor>)", "(<long> <shift> <whole>)",
       "(-<long>)", "(~<long>)", "((long) <number>)", "(<boolean> ? <long> : <int>)", "(l<step>)", "(wide <op>= <whole>)",
       "(l *= <float>)", "Math.max(<long>, <long>)", "Math.abs(<long>)", "new Pair(<int>, <whole>).right()"}}},
    {"float", {
      {"f", "0.1f", "(-2.5f)", "1e10f", "0f", "Float.NaN"},
      {"(<float> <arith> <whole>)", "(<float> <arith> <float>)", "(-<float>)", "((float) <number>)", "(f<step>)",
       "(f <arith>= <number>)", "(<boolean> ? <float> : <long>)"}}},
    {"double", {
      {"d", "0.1", "(-0.0)", "1e-4", "3.0", "1234567.875", "Double.POSITIVE_INFINITY"},
      {"(<double> <arith> <number>)", "(<number> <arith> <double>)", "(-<double>)", "((double) <number>)", "(<step>d)",
       "(<boolean> ? <double> : <int>)"}}},
    {"boolean", {
      {"z", "z", "true", "false", "(i > j)"},
      {"(<number> <relation> <number>)", "(<int> <relation> <int>)", "(!<boolean>)", "(<boolean> && <boolean>)",
       "(<boolean> || <boolean>)", "(<boolean> ^ <boolean>)", "(<boolean> & <boolean>)", "(<boolean> == <boolean>)",
       "(z |= <boolean>)", "(<shape> instanceof Square)", "(<shape> instanceof Cube cube# && cube#.depth > <int>)",
       "<word>.equals(<word>)", "(<colour> == <colour>)", "(<shape> == shape)", "Integer.valueOf(<int>).equals(<small>)",
       "(Integer.valueOf(<small>) == Integer.valueOf(<small>))", "new Pair(<small>, 1).equals(new Pair(<small>, 1))"}}},
    {"shape", {{"shape", "((Shape) new Square(j))"}, {"((Shape) new Cube(<int>))", "(<boolean> ? <shape> : <shape>)"}}},
    {"colour", {{"Colour.RED", "Colour.BLUE"}, {"(<boolean> ? <colour> : Colour.GREEN)", "Colour.values()[<int> & 1]"}}},
    {"word", {{"\"a\"", "\"bc\"", "\"\"", "word"}, {"(<boolean> ? <word> : <word>)", "<colour>.name()", "<shape>.name()"}}},
    {"value", {{}, {"<int>", "<int>", "<long>", "<float>", "<double>", "<boolean>", "<word>", "<colour>"}}},
    // A char is printed only when it is a letter, since a lone surrogate has no UTF-8.
    {"shown", {{}, {"+<int>", "+<int>", "<long>", "<float>", "<double>", "<boolean>", "<word>", "<colour>", "(char) ('a' + (<int> & 15))"}}},
    {"risky", {{}, {"i = <int> / (<int> & 1);", "l = <long> % <small>;", "cells[<small>] <op>= <int>;", "j = ((Cube) <shape>).depth;",
                    "i = (z ? null : shape).area();", "if (<boolean>) throw new Oops(<int>);", "check(<int>);",
                    "{ Integer none# = <boolean> ? null : boxed; j = none#; }", "i = new int[(j & 1) - 1].length;"}}},
    {"simple", {{}, {"<intvar> = <int>;", "<intvar> <op>= <whole>;", "<narrow> <op>= <int>;", "l = <whole>;", "d = <number>;", "f /= <number>;",
                     "z = <boolean>;", "shape = <shape>;", "word = <word>;", "boxed = (int) <int>;", "boxed<step>;", "<intvar><step>;",
                     "System.out.print(\"[\" + (<shown>) + ']');"}}},
    {"statement", {
      {"<simple>"},
      {"<simple>", "System.out.println(<shown>);", "System.out.println(+<int> + <int> + \"|\" + (<shown>) + '|' + (<shown>) + null);",
       "System.out.printf(\"%d|%5d|%-4d|%03d|%x|%,d%n\", +<int>, <long>, +<int>, +<int>, <long>, +<int>);",
       "System.out.printf(\"%s %6s %b %c %.2f 100%%%n\", <shown>, <word>, <boolean>, 'q', <double>);",
       "{ String text# = <word>; text# += <shown>; text# += '|'; text# += 1 + 2; text# += \"|\"; System.out.println(text# + String.valueOf(<long>)); }",
       "System.out.println(new Pair(<int>, <long>) + \" \" + <shape>);",
       "if (<boolean>) { <statement> } else { <statement> }",
       "for (int n# = 0; n# < 3; n#++) { if (<boolean>) continue; <statement> if (<boolean>) break; }",
       "{ int n# = 0; do { <simple> } while (++n# < 2); }",
       "{ int n# = i & 1; while (n#-- >= 0) { <simple> } }",
       "outer#: for (int n# : new int[] {<int>, 2}) { for (int m# = 0; m# < 2; m#++) { j += n#; if (<boolean>) continue outer#; if (<boolean>) break outer#; } }",
       "switch (<int> & 3) { case 0: <simple> case 1: <simple> break; default: <simple> case 3: <simple> }",
       "switch (<colour>) { case RED -> { <statement> } case GREEN, BLUE -> { <simple> } }",
       "switch (<word>) { case \"a\": <simple> break; case \"bc\": case \"RED\": <simple> break; default: <simple> }",
       "try { <risky> <simple> } catch (Oops e#) { i = e#.code; } catch (ArithmeticException | NullPointerException e#) { <simple> } catch (RuntimeException e#) { j = e# instanceof ClassCastException ? 1 : 2; } finally { <simple> }",
       "try { try { <risky> } finally { <simple> } } catch (Exception e#) { <statement> }",
       "for (int n# = 0; n# < 2; n#++) { try { if (<boolean>) continue; if (<boolean>) break; } finally { <simple> } }",
       "try (Resource r# = new Resource(<int>); Resource q# = new Resource(<int>)) { <risky> } catch (Exception e#) { <simple> }",
       "synchronized (shape) { <statement> }",
       "{ final int k# = <int>; IntBinaryOperator o# = (p#, q#) -> p# <op> q# <op> k#; i = o#.applyAsInt(<int>, <int>); }",
       "{ Function<Integer, Integer> g# = <boolean> ? NAME::twice : v# -> v# + field++; j = g#.apply(+<int>); }",
       "{ IntSupplier g# = <shape>::area; shape = <shape>; i = g#.getAsInt(); }",
       "{ long k# = <long>; shape = new Square(<int>) { int own = size + 1; @Override public int area() { return super.area() + own + (int) k#; } }; }",
       "{ var box# = new Box<Long>(<long>); box#.value += <int>; l = box#.get(); }",
       "{ Object o# = <boolean> ? (Object) <long> : (Object) (int) <int>; if (o# instanceof Long k#) l = k#; else i = (Integer) o#; }",
       "System.out.println(pick(<value>) + pick(<narrow>) + pick(boxed));",
       "{ List<Integer> list# = new ArrayList<>(); list#.add(+<int>); list#.add(+<int>); for (int n# = 0; n# < list#.size(); n#++) j += list#.get(n#); i = list#.size(); }",
       "{ AtomicInteger a# = new AtomicInteger(<int>); a#.compareAndSet(<int>, <int>); i = a#.addAndGet(<int>) + a#.getAndSet(1); }"}}},
  };
  return kGrammar;
}
// clang-format on

constexpr std::string_view kSkeleton = R"(class NAME {
  static final int LIMIT = 1 << 4;
  static volatile int input = 5;
  static int field = LIMIT - 3;
  static long wide = -3;
  enum Colour { RED, GREEN, BLUE }
  record Pair(int left, long right) {}
  interface Sized { int area(); default int scaled(int by) { return area() * by; } }
  static abstract class Shape implements Sized {
    int size;
    Shape(int size) { this.size = size; field += name().length(); }
    String name() { return "shape"; }
    @Override public String toString() { return name() + size; }
  }
  static class Square extends Shape { Square(int size) { super(size); } public int area() { return size * size; } }
  static class Cube extends Square {
    int depth = size + 1;
    Cube(int size) { super(size); }
    @Override public int area() { return super.area() * depth; }
    @Override String name() { return "cube"; }
  }
  static class Box<T> { T value; Box(T value) { this.value = value; } T get() { return value; } }
  static class Oops extends RuntimeException { final int code; Oops(int code) { this.code = code; } }
  static class Resource implements AutoCloseable {
    final int id;
    Resource(int id) { this.id = id; }
    public void close() { field = field * 3 + id; }
  }
  static int twice(int x) { return x + x; }
  static int sum(int... all) { int total = 0; for (int x : all) total += x; return total; }
  static int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
  static int cleanUp(int x) { try { if (x > 0) return x; x = 9; } finally { x++; field ^= x; } return x; }
  static void check(int x) { if ((x & 1) == 0) throw new IllegalStateException("even"); }
  static String pick(int x) { return "int"; }
  static String pick(long x) { return "long"; }
  static String pick(double x) { return "double"; }
  static String pick(Object x) { return "Object"; }

  static void body() {
    int i = input, j = i * -77 + 1;
    byte b = (byte) (i * 25); short s = (short) (i * 6553); char c = (char) (i + 90);
    long l = (long) j << 33; float f = i / 4f; double d = j / 10.0;
    boolean z = i > 2; Integer boxed = i; String word = z ? "bc" : "a";
    int[] cells = {i, j}; byte[] bytes = {b}; int[][] grid = new int[2][2];
    Shape shape = new Square(i);
BODY    System.out.println(i + " " + j + " " + b + " " + s + " " + (int) c + " " + l + " " + f + " " + d + " " + z + " " + boxed
        + " " + word + " " + cells[0] + " " + cells[1] + " " + bytes[0] + " " + grid[1][0] + " " + grid[1][1] + " "
        + shape.area() + " " + field + " " + wide);
  }

  public static void main(String[] args) throws Exception {
    MAIN
  }
}
)";

// With a second thread the front end cannot know `input`, so the solver does the arithmetic.
constexpr std::string_view kConcurrentMain =
    "Thread other = new Thread(() -> input = 5); other.start(); body(); other.join();";

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  for (auto place = text.find(from); place != std::string::npos; place = text.find(from, place + to.size())) {
    text.replace(place, from.size(), to);
  }
}

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string expand(const Rules& rules, int depth) {
    const bool leaf = rules.branches.empty() || (!rules.leaves.empty() && (depth <= 0 || random_() % 5 == 0));
    const std::vector<std::string>& choices = leaf ? rules.leaves : rules.branches;
    std::string rule = choices[random_() % choices.size()];
    replaceAll(rule, "#", std::to_string(++names_));
    std::string text;
    for (std::size_t place = 0; place < rule.size(); ++place) {
      const std::size_t end = rule[place] == '<' ? rule.find('>', place) : std::string::npos;
      const auto kind = end == std::string::npos ? grammar().end()
                                                 : grammar().find(rule.substr(place + 1, end - place - 1));
      if (kind == grammar().end()) {
        text += rule[place];
      } else {
        text += expand(kind->second, rules.leaves.empty() ? depth : depth - 1);
        place = end;
      }
    }
    return text;
  }

 private:
  std::mt19937 random_;
  int names_ = 0;
};

}  // namespace

std::string generateJava(const std::string& name, unsigned seed) {
  constexpr int kStatements = 5;
  Generator generator(seed);
  std::string body;
  for (int i = 0; i < kStatements; ++i)
    body += "    " + generator.expand(grammar().at("statement"), 3) + "\n";
  std::string text(kSkeleton);
  replaceAll(text, "BODY", body);
  replaceAll(text, "MAIN", seed % 2 == 0 ? "body();" : kConcurrentMain);
  replaceAll(text, "NAME", name);
  return text;
}

}  // namespace jmm::runner
