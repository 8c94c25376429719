import java.util.*;
import java.util.function.Supplier;

public class Services {
  public static class Hello implements Supplier<String> {
    @Override public String get() { return "hello"; }
  }

  public static void main(String[] args) throws Exception {
    for (Supplier<?> one : ServiceLoader.load(Supplier.class)) Show.all(one.get());
    Show.all(ResourceBundle.getBundle("words").getString("greeting"));
    Show.all(Services.class.getResource("/words.properties").openStream().readAllBytes().length);
    Show.all(Collections.list(ClassLoader.getSystemResources("words.properties")).size());
  }
}
