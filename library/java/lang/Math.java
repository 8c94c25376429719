package java.lang;

public final class Math {
  public static final double PI = 3.141592653589793, E = 2.718281828459045;

  public static int min(int a, int b) { return a <= b ? a : b; }
  public static long min(long a, long b) { return a <= b ? a : b; }
  public static float min(float a, float b) { return (float) min((double) a, b); }
  public static double min(double a, double b) { return a != a || a < b || (a == b && 1 / a < 0) ? a : b; }
  public static int max(int a, int b) { return a >= b ? a : b; }
  public static long max(long a, long b) { return a >= b ? a : b; }
  public static float max(float a, float b) { return (float) max((double) a, b); }
  public static double max(double a, double b) { return -min(-a, -b); }
  public static int abs(int a) { return a >= 0 ? a : -a; }
  public static long abs(long a) { return a >= 0 ? a : -a; }
  public static float abs(float a) { return a <= 0 ? 0 - a : a; }
  public static double abs(double a) { return a <= 0 ? 0 - a : a; }
  public static double signum(double a) { return a > 0 ? 1 : a < 0 ? -1 : a; }
  public static int floorDiv(int a, int b) { return (int) floorDiv((long) a, b); }
  public static long floorDiv(long a, long b) { return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0); }
  public static int floorMod(int a, int b) { return a - floorDiv(a, b) * b; }
  public static long floorMod(long a, long b) { return a - floorDiv(a, b) * b; }
  public static int addExact(int a, int b) { return toIntExact((long) a + b); }
  public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
  public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
  public static double ceil(double a) { return -floor(-a); }
  public static int round(float a) { return (int) floor(a + 0.5); }
  public static double sqrt(double a) { return Checker.squareRoot(a); }

  public static long round(double a) {
    return (long) floor(a) + (a - floor(a) >= 0.5 ? 1 : 0);
  }

  public static double floor(double a) {
    if (a == 0 || !(abs(a) < 0x1p52)) return a;
    return (long) a - (a < (long) a ? 1 : 0);
  }

  public static double pow(double base, double exponent) {
    double result = 1;
    for (int i = 0; i < exponent && abs(result) < 0x1p53; i++) result *= base;
    if (base != (long) base || exponent != (int) exponent || exponent < 0 || abs(result) >= 0x1p53) {
      throw Checker.unsupported("Math.pow beyond exact powers of whole numbers");
    }
    return result;
  }

  public static long addExact(long a, long b) {
    if (((a ^ (a + b)) & (b ^ (a + b))) < 0) throw new ArithmeticException("long overflow");
    return a + b;
  }

  public static int toIntExact(long a) {
    if ((int) a != a) throw new ArithmeticException("integer overflow");
    return (int) a;
  }
}
