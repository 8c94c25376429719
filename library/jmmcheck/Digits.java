package jmmcheck;

final class Digits {
  static long parse(String text, long min, long max) {
    if (text == null) throw new NumberFormatException().unworded();
    boolean negative = text.startsWith("-");
    int at = negative || text.startsWith("+") ? 1 : 0;
    boolean valid = at < text.length();
    long negated = 0, limit = negative ? min : -max;
    for (; valid && at < text.length(); at++) {
      int digit = text.charAt(at) - '0';
      if (text.charAt(at) > 127) Checker.limit("a digit beyond ASCII is parsed");
      valid = digit >= 0 && digit <= 9 && negated >= limit / 10 && negated * 10 >= limit + digit;
      negated = negated * 10 - digit;
    }
    if (!valid && max < Integer.MAX_VALUE) throw new NumberFormatException().unworded();
    if (!valid) throw new NumberFormatException("For input string: \"" + text + "\"");
    return negative ? negated : -negated;
  }

  static String binary(long bits) { return (bits >>> 1 != 0 ? binary(bits >>> 1) : "") + (bits & 1); }

  static int count(long bits) {
    bits -= bits >>> 1 & 0x5555555555555555L;
    bits = (bits & 0x3333333333333333L) + (bits >>> 2 & 0x3333333333333333L);
    return (int) ((bits + (bits >>> 4) & 0x0F0F0F0F0F0F0F0FL) * 0x0101010101010101L >>> 56);
  }

  /** Every bit from the highest one down. */
  static long smear(long bits) {
    for (int shift = 1; shift < 64; shift *= 2) bits |= bits >>> shift;
    return bits;
  }
}
