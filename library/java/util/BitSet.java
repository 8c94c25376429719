package java.util;

/** As in the JDK, 64 bits share a word. */
public class BitSet {
  private long[] words;

  public BitSet() { this(64); }
  public BitSet(int bits) { words = new long[(bits + 63) / 64]; }

  public void set(int bit) { grownFor(bit)[bit >> 6] |= 1L << bit; }
  public void set(int bit, boolean on) { if (on) set(bit); else clear(bit); }
  public void clear(int bit) { if (has(bit)) words[bit >> 6] &= ~(1L << bit); }
  public void clear() { for (int i = 0; i < words.length; i++) words[i] = 0; }
  public void flip(int bit) { grownFor(bit)[bit >> 6] ^= 1L << bit; }
  public boolean get(int bit) { return has(bit) && (words[bit >> 6] & 1L << bit) != 0; }
  public boolean isEmpty() { return cardinality() == 0; }
  public int size() { return 64 * words.length; }

  public int cardinality() {
    int count = 0;
    for (long word : words) count += Digits.count(word);
    return count;
  }

  public int length() {
    for (int i = words.length - 1; i >= 0; i--) {
      long word = words[i];
      if (word != 0) return 64 * i + Digits.count(Digits.smear(word));
    }
    return 0;
  }

  public int nextSetBit(int from) {
    for (int i = from >> 6; i < words.length; i++) {
      long word = words[i] & (i == from >> 6 ? -1L << from : -1L);
      if (word != 0) return 64 * i + Digits.count(~word & (word - 1));
    }
    return -1;
  }

  public String toString() {
    String text = "{", separator = "";
    for (int bit = nextSetBit(0); bit >= 0; bit = nextSetBit(bit + 1), separator = ", ") text += separator + bit;
    return text + "}";
  }

  private boolean has(int bit) {
    if (bit < 0) throw new IndexOutOfBoundsException("bitIndex < 0: " + bit);
    return bit >> 6 < words.length;
  }

  private long[] grownFor(int bit) {
    if (has(bit)) return words;
    if (!Checker.isConstant(bit)) Checker.limit("a BitSet grows by an index that depends on the execution");
    return words = Arrays.copyOf(words, (bit >> 6) + 1);
  }
}
