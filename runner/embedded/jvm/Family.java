import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** The threads of one instance, with those that they start, and what they printed and threw. */
final class Family extends ThreadGroup {
  interface Body {
    void run() throws Throwable;
  }

  /** Stands in for that of virtual threads and of the common pool, which have groups of their own. */
  private static volatile Family current;

  /** By thread, in the order of their names. */
  final Map<String, Stop> failures = new ConcurrentSkipListMap<>();
  Thread[] own;
  /** Where a library looks for services and resources. */
  ClassLoader loader;
  volatile Thread exited;
  private final Map<String, ByteArrayOutputStream> printed = new ConcurrentHashMap<>();

  Family() {
    super("main");
  }

  /** Null in a thread of the harness itself. */
  static Family ofCurrentThread() {
    Thread thread = Thread.currentThread();
    for (ThreadGroup group = thread.getThreadGroup(); group != null; group = group.getParent()) {
      if (group instanceof Family own)
        return own;
    }
    return thread.isDaemon() ? current : null;
  }

  /** A PrintStream hands on each call's text before it returns, so the writer is the thread that printed. */
  static void captureOutput() {
    PrintStream capture = new PrintStream(new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        final int mostBytes = 1 << 16;
        Thread thread = Thread.currentThread();
        Family family = ofCurrentThread();
        if (family == null)
          return;
        ByteArrayOutputStream text =
            family.printed.computeIfAbsent(thread.getName(), name -> new ByteArrayOutputStream());
        if (text.size() < mostBytes)
          text.write(bytes, offset, length);
      }
    }, true, StandardCharsets.UTF_8);
    System.setOut(capture);
    System.setErr(capture);
  }

  Thread create(String name, Body body) {
    Thread thread = new Thread(this, () -> {
      try {
        body.run();
      } catch (Throwable thrown) {
        Thread self = Thread.currentThread();
        self.getUncaughtExceptionHandler().uncaughtException(self, thrown);
      }
    }, name);
    thread.setDaemon(false);
    if (loader != null)
      thread.setContextClassLoader(loader);
    return thread;
  }

  void start(String name, Body body) {
    create(name, body).start();
  }

  /** Stands in for System.exit, which never returns. */
  void exit(int status) {
    String name = Thread.currentThread().getName();
    if (status != 0 && exited == null)
      failures.put(
          name, Stop.at("exit", true, "exit status " + status, name, new Throwable().getStackTrace()));
    for (exited = Thread.currentThread();; Thread.interrupted()) LockSupport.park();
  }

  List<Thread> living() {
    Thread[] threads = new Thread[2 * activeCount() + 8];
    return Arrays.asList(threads).subList(0, enumerate(threads));
  }

  Map<String, String> output() {
    Map<String, String> output = new TreeMap<>();
    printed.forEach((thread, text) -> output.put(thread, text.toString(StandardCharsets.UTF_8)));
    return output;
  }

  void forget() {
    failures.clear();
    printed.clear();
    current = this;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable thrown) {
    Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
    try {
      if (handler == null)
        throw thrown;
      handler.uncaughtException(thread, thrown);
    } catch (Throwable unhandled) {
      failures.merge(thread.getName(), Stop.of(thread.getName(), unhandled), Stop::worse);
    }
  }
}
