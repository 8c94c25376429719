package jmmcheck.javac;

import com.sun.tools.javac.api.JavacTool;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.StandardJavaFileManager;

/** Compiles the jobs in one file, and writes their results to another. javac.cpp is the other side. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    try (InputStream in = new BufferedInputStream(new FileInputStream(arguments[0]));
         OutputStream out = new BufferedOutputStream(new FileOutputStream(arguments[1]))) {
      serve(in, out);
    }
    // Nothing is left to tidy, and the JIT may be busy.
    Runtime.getRuntime().halt(0);
  }

  private static void serve(InputStream in, OutputStream out) throws IOException {
    StandardJavaFileManager disk =
        JavacTool.create().getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    while (in.available() > 0) {
      Job job = new Job(in);
      try {
        new Compilation(job, disk).run(out);
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError fault) {
        Throwable cause = fault.getCause() != null ? fault.getCause() : fault;
        write(out, "error", job.path, 0, 0, "", "javac fails on this file with " + cause);
      }
      write(out, "end");
      out.flush();
    }
  }

  /** The next string of a record. */
  static String read(InputStream in) throws IOException {
    int length = 0;
    for (int digit = in.read(); digit >= '0' && digit <= '9'; digit = in.read())
      length = 10 * length + digit - '0';
    return new String(in.readNBytes(length), StandardCharsets.UTF_8);
  }

  static void write(OutputStream out, Object... record) throws IOException {
    for (Object part : record) {
      byte[] bytes = part instanceof byte[] raw ? raw : part.toString().getBytes(StandardCharsets.UTF_8);
      out.write((bytes.length + ":").getBytes(StandardCharsets.UTF_8));
      out.write(bytes);
    }
  }
}
