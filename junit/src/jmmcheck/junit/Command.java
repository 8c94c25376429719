package jmmcheck.junit;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One call of the jmmcheck program, for one test of this JVM. */
final class Command {
  private final ExtensionContext context;
  private final ModelCheck check;

  Command(ExtensionContext context, ModelCheck check) {
    this.context = context;
    this.check = check;
  }

  /** Those in which the sources for a trace are looked for. */
  List<String> sourceFolders() {
    String usual = String.join(File.pathSeparator, "src/test/java", "src/main/java");
    return existing(context.getConfigurationParameter("jmmcheck.sourcePath").orElse(usual));
  }

  Report run() throws IOException, InterruptedException, URISyntaxException {
    List<String> arguments = arguments();
    Path output = Files.createTempFile("jmmcheck", ".xml");
    Path errors = Files.createTempFile("jmmcheck", ".txt");
    try {
      Process process =
          start(new ProcessBuilder(arguments).redirectOutput(output.toFile()).redirectError(errors.toFile()));
      try {
        int status = process.waitFor();
        return Report.of(status, output, new String(Files.readAllBytes(errors), StandardCharsets.UTF_8));
      } finally {
        process.destroy();
      }
    } finally {
      Files.delete(output);
      Files.delete(errors);
    }
  }

  private static Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException error) {
      throw new ExtensionConfigurationException(
          "@ModelCheck cannot run the program '"
              + builder.command().get(0)
              + "'. Install the jmmcheck package so that jmmcheck is on the PATH, or give its path as"
              + " -Djmmcheck.program=PATH.",
          error);
    }
  }

  private List<String> arguments() throws URISyntaxException {
    Deque<Class<?>> classes = enclosingTestClasses();
    List<String> all = new ArrayList<>();
    all.add(context.getConfigurationParameter("jmmcheck.program").orElse("jmmcheck"));
    all.addAll(List.of("--class", classes.getFirst().getName(), "--test", testName(classes)));
    all.addAll(List.of("--class-path", String.join(File.pathSeparator, classPath())));
    all.addAll(List.of("--java-home", System.getProperty("java.home")));
    all.addAll(List.of("--timeout", Double.toString(check.timeout()), "--format", "junit"));
    if (check.models().length > 0) all.addAll(List.of("--model", String.join(",", check.models())));
    List<String> sources = sourceFolders();
    if (!sources.isEmpty()) all.addAll(List.of("--source-path", String.join(File.pathSeparator, sources)));
    all.addAll(List.of(check.options()));
    return all;
  }

  /** The test class, and then the nested ones that lead to the test. */
  private Deque<Class<?>> enclosingTestClasses() {
    Deque<Class<?>> classes = new ArrayDeque<>();
    for (ExtensionContext at = context; at != null; at = at.getParent().orElse(null)) {
      if (at.getTestMethod().isEmpty()) at.getTestClass().ifPresent(classes::addFirst);
    }
    return classes;
  }

  private String testName(Deque<Class<?>> classes) {
    Deque<String> parts = new ArrayDeque<>();
    classes.forEach(type -> parts.addLast(type.getSimpleName()));
    for (Class<?> outer = classes.getFirst().getDeclaringClass(); outer != null; outer = outer.getDeclaringClass()) {
      parts.addFirst(outer.getSimpleName());
    }
    return String.join(".", parts) + "." + context.getRequiredTestMethod().getName();
  }

  /** In the order in which the test's loader searches: a launcher may add loaders of its own to the JVM's. */
  private Set<String> classPath() throws URISyntaxException {
    Set<String> entries = new LinkedHashSet<>();
    entries.addAll(existing(System.getProperty("jdk.module.path", "")));
    entries.addAll(existing(System.getProperty("java.class.path", "")));
    addEntriesOf(context.getRequiredTestClass().getClassLoader(), entries);
    return entries;
  }

  private static void addEntriesOf(ClassLoader loader, Set<String> entries) throws URISyntaxException {
    if (loader == null) return;
    addEntriesOf(loader.getParent(), entries);
    if (!(loader instanceof URLClassLoader listed)) return;
    for (URL url : listed.getURLs()) {
      if (url.getProtocol().equals("file")) entries.addAll(existing(Path.of(url.toURI()).toString()));
    }
  }

  /** A JVM passes over a missing entry of a path, and jmmcheck does not. */
  private static List<String> existing(String path) {
    return List.of(path.split(File.pathSeparator)).stream().filter(entry -> new File(entry).exists()).toList();
  }
}
