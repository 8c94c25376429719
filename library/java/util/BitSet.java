package java.util;

/** As in the JDK, 64 bits share a word. */
public class BitSet implements Cloneable {
  private long[] words;
  /** The words from this one on count as 0, whatever a race has left in them. */
  private int wordsInUse;

  public BitSet() { this(64); }

  public BitSet(int bits) {
    if (bits < 0) throw new NegativeArraySizeException("nbits < 0: " + bits);
    words = new long[(bits - 1 >> 6) + 1];
  }

  public void set(int bit) { grownFor(bit)[bit >> 6] |= 1L << bit; }
  public void set(int bit, boolean on) { if (on) set(bit); else clear(bit); }
  public void clear(int bit) { if (has(bit)) { words[bit >> 6] &= ~(1L << bit); trim(); } }
  public void clear() { for (int i = 0; i < words.length; i++) words[i] = 0; wordsInUse = 0; }
  public void flip(int bit) { grownFor(bit)[bit >> 6] ^= 1L << bit; trim(); }
  public boolean get(int bit) { return has(bit) && (words[bit >> 6] & 1L << bit) != 0; }
  public boolean isEmpty() { return wordsInUse == 0; }
  public int size() { return 64 * words.length; }

  public int cardinality() {
    int count = 0;
    for (int i = 0; i < words.length; i++) count += Digits.count(wordAt(i));
    return count;
  }

  public int length() {
    for (int i = words.length - 1; i >= 0; i--) {
      long word = wordAt(i);
      if (word != 0) return 64 * i + Digits.count(Digits.smear(word));
    }
    return 0;
  }

  public int nextSetBit(int from) {
    for (int i = from >> 6; i < words.length; i++) {
      long word = wordAt(i) & (i == from >> 6 ? -1L << from : -1L);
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
    return bit >> 6 < wordsInUse;
  }

  private long wordAt(int i) { return i < wordsInUse ? words[i] : 0; }

  private void trim() {
    int before = wordsInUse, used = 0;
    for (int i = 0; i < words.length; i++) if (i < before && words[i] != 0) used = i + 1;
    wordsInUse = used;
  }

  private long[] grownFor(int bit) {
    if (has(bit)) return words;
    if (bit >> 6 >= words.length) {
      if (!Checker.isConstant(bit)) Checker.limit("a BitSet grows by an index that depends on the execution");
      words = Arrays.copyOf(words, (bit >> 6) + 1);
    }
    wordsInUse = (bit >> 6) + 1;
    return words;
  }
}
