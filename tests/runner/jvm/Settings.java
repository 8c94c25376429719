import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;

public class Settings {
  public static void main(String[] args) {
    System.out.println(System.getProperty("seen") + " " + Thread.getDefaultUncaughtExceptionHandler() + " "
        + Locale.getDefault().equals(Locale.ROOT));
    System.setProperty("seen", "yes");
    Thread.setDefaultUncaughtExceptionHandler((who, thrown) -> {});
    Locale.setDefault(Locale.GERMANY);
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
  }
}
