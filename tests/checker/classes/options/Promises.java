import java.util.concurrent.CompletableFuture;

public class Promises {
  public CompletableFuture<String> next() { return new CompletableFuture<>(); }
}
