package java.util;

/** Within its first capacity. It reads and writes what the JDK's does, in that order, so races are exact too. */
public class BitSet implements Cloneable {
  private long[] words;
  /** The words from this one on count as 0, whatever a race has left in them. */
  private int wordsInUse;

  public BitSet() { this(64); }

  public BitSet(int bits) {
    if (bits < 0) throw new NegativeArraySizeException("nbits < 0: " + bits);
    words = new long[(bits - 1 >> 6) + 1];
  }

  public boolean get(int bit) { return wordOf(bit) < wordsInUse && (words[bit >> 6] & 1L << bit) != 0; }

  public void set(int bit) {
    int word = wordOf(bit);
    if (wordsInUse <= word) {
      if (words.length <= word) Checker.limit("a BitSet is copied as it grows");
      wordsInUse = word + 1;
    }
    words[word] |= 1L << bit;
  }

  public boolean equals(Object other) { throw Checker.unsupported("BitSet.equals"); }
  public int hashCode() { throw Checker.unsupported("BitSet.hashCode"); }
  public String toString() { throw Checker.unsupported("BitSet.toString"); }

  private static int wordOf(int bit) {
    if (bit < 0) throw new IndexOutOfBoundsException("bitIndex < 0: " + bit);
    return bit >> 6;
  }
}
