import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * How a thread stopped short: `assertion`, `exception`, `exit`, `hang` or `deadlock`. A time limit proves
 * nothing.
 */
record Stop(String kind, boolean proven, String what, String thread, String className, int line) {
  static Stop at(String kind, boolean proven, String what, String thread, StackTraceElement[] trace) {
    for (boolean mustBeOwn : new boolean[] {true, false}) {
      for (StackTraceElement frame : trace) {
        boolean isTests = frame.getLineNumber() > 0 && Classes.LOADER_NAME.equals(frame.getClassLoaderName());
        if (isTests && (!mustBeOwn || Classes.isOwn(frame.getClassName())))
          return new Stop(kind, proven, what, thread, frame.getClassName(), frame.getLineNumber());
      }
    }
    return new Stop(kind, proven, what, thread, "", 0);
  }

  static Stop of(String thread, Throwable thrown) {
    return thrown instanceof AssertionError
        ? at("assertion", true, "assertion failed", thread, thrown.getStackTrace())
        : at("exception", true, thrown.getClass().getSimpleName(), thread, thrown.getStackTrace());
  }

  /** The one of two, either perhaps null, that names an instance's end; the first on a tie. */
  static Stop worse(Stop first, Stop second) {
    List<String> order = List.of("assertion", "exception", "exit", "cut", "hang", "deadlock");
    if (first == null || second == null)
      return first == null ? second : first;
    return order.indexOf(second.kind) < order.indexOf(first.kind) ? second : first;
  }
}

/** The counts of a run, and its clock. */
final class Tally {
  static final String FINAL_CHECK = "the final check";
  /** Each stuck instance costs the threads that it holds. */
  private static final int MOST_STUCK = 50;

  private record Seen(Stop stop, List<Object> values, Map<String, String> output) {}

  final double seconds;
  private long start = System.nanoTime();
  private final Map<Seen, long[]> counts = new HashMap<>();
  private long cut;
  private int stuck;
  private boolean spoiled;

  Tally(double seconds) {
    this.seconds = seconds;
  }

  void restartClock() {
    start = System.nanoTime();
  }

  boolean wantsMore() {
    return !spoiled && stuck < MOST_STUCK && System.nanoTime() - start < seconds * 1e9;
  }

  /**
   * Threads were left behind. None can be killed, and one that still runs takes a core from all that
   * follows.
   */
  void abandon(Stop stop) {
    stuck++;
    spoiled |= stop.kind().equals("hang") || stop.kind().equals("cut");
  }

  void add(Stop stop, Object[] values, Map<String, String> output) {
    if (stop != null && stop.kind().equals("cut")) {
      cut++;
    } else {
      counts.computeIfAbsent(
          new Seen(stop, stop == null ? Arrays.asList(values) : List.of(), output), seen -> new long[1])[0]++;
    }
  }

  void print(PrintStream out) {
    out.println("microseconds " + (System.nanoTime() - start) / 1000);
    out.println("cut " + cut);
    counts.forEach((seen, count) -> {
      out.println("outcome " + count[0]);
      Stop stop = seen.stop;
      if (stop != null) {
        out.println("stop " + stop.kind() + (stop.proven() ? " 1 " : " 0 ") + stop.line()
            + words(stop.what(), stop.thread(), stop.className()));
      }
      for (Object value : seen.values) out.println("value" + words(value));
      seen.output.forEach((thread, text) -> out.println("printed" + words(thread, text)));
    });
  }

  /** Each as one word of hexadecimal UTF-8, after a mark that keeps an empty one visible. */
  private static String words(Object... values) {
    StringBuilder text = new StringBuilder();
    for (Object value : values)
      text.append(" x").append(
          HexFormat.of().formatHex(String.valueOf(value).getBytes(StandardCharsets.UTF_8)));
    return text.toString();
  }
}
