public class Ring extends Slots<String> {
  public enum Mode { FAST, SAFE, OTHER }

  public Ring(Runnable listener) {}
  public Ring(int capacity) {}

  public void put(long key, boolean force) {}
  public void switchTo(Mode mode) {}
  public void scale(double factor) {}
  public void each(java.util.function.Consumer<String> action) {}
  @Override public void replace(String item) {}
  @Override public String toString() { return ""; }
  void internal() {}
}

class Slots<T> {
  public void add(T item) {}
  public void replace(T item) {}
  public <T> void tag(T label) {}
}

//= Ring: new Ring(2) new Ring(1) put(1, true) put(1, false) put(2, true) put(2, false) switchTo(FAST) switchTo(SAFE) scale(1.0) scale(2.0) replace("a") replace("b") add("a") add("b") tag(1) tag(2)
//= not toString(): it is a method of Object; name it in --methods to have it called
//= not each(Consumer): it needs an argument of type Consumer
