import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Runs the test, and prints what it saw. */
final class Harness {
  public static void main(String[] arguments) throws Throwable {
    double seconds = arguments.length > 0 ? Double.parseDouble(arguments[0]) : Test.SECONDS;
    // The test's own output is captured, so the results keep the real streams.
    PrintStream results =
        new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    PrintStream errors = System.err;
    int status = 0;
    try {
      Classes classes = new Classes();
      // The checker formats numbers as this locale does.
      Locale.setDefault(Locale.ROOT);
      Family.captureOutput();
      results.println("cpu " + cpuName());
      results.println("compiler " + System.getProperty("java.vm.name") + " " + Runtime.version());
      run(classes, Test.PLAN, seconds).print(results);
      results.println("end");
    } catch (Throwable fault) {
      fault.printStackTrace(errors);
      status = 1;
    }
    results.flush();
    // Threads that are stuck, and the test's shutdown hooks, must not keep the JVM alive.
    Runtime.getRuntime().halt(status);
  }

  private static Tally run(Classes classes, Plan plan, double seconds) throws Throwable {
    ClassLoader shared = classes.loadIfStateless();
    Tally tally = new Tally(seconds);
    if (shared != null && !Test.OWN_THREADS) {
      new Batches(new Subject(shared, plan), tally).run();
    } else {
      Subject same = shared == null ? null : new Subject(shared, plan);
      Singles singles = new Singles(tally);
      do {
        singles.runOne(same != null ? same : new Subject(classes.load(), plan));
      } while (tally.wantsMore());
    }
    return tally;
  }

  private static String cpuName() throws IOException {
    Path file = Path.of("/proc/cpuinfo");
    for (String line : Files.isReadable(file) ? Files.readAllLines(file) : List.<String>of()) {
      if (line.startsWith("model name"))
        return line.substring(line.indexOf(':') + 1).trim();
    }
    return System.getProperty("os.arch");
  }
}
