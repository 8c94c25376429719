package java.util.function;

public interface Consumer<T> {
  void accept(T value);

  default Consumer<T> andThen(Consumer<? super T> after) { Checker.notNull(after); return value -> { accept(value); after.accept(value); }; }
}
