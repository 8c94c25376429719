package jmmcheck.javac;

import com.sun.tools.javac.api.ClientCodeWrapper.Trusted;
import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Finds a job's sources where the solver would look for them, and keeps its class files in memory. */
@Trusted
final class SourceFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
  record Output(Source source, ByteArrayOutputStream bytes) {}

  final Map<String, Output> outputs = new TreeMap<>();
  private final Job job;
  private final Map<String, List<Source>> packages = new HashMap<>();

  SourceFiles(Job job, StandardJavaFileManager disk) throws IOException {
    super(disk);
    this.job = job;
    disk.setLocationFromPaths(StandardLocation.CLASS_PATH, job.libraries);
    disk.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    // Otherwise a plug-in on the class path could start itself.
    disk.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds,
      boolean recurse) throws IOException {
    if (location != StandardLocation.SOURCE_PATH)
      return super.list(location, packageName, kinds, recurse);
    if (!packages.containsKey(packageName))
      packages.put(packageName, sourcesOf(packageName));
    List<JavaFileObject> found = new ArrayList<>();
    for (Source source : packages.get(packageName)) {
      if (!source.misfit)
        found.add(source);
    }
    return found;
  }

  private List<Source> sourcesOf(String packageName) throws IOException {
    String prefix = packageName.isEmpty() ? "" : packageName + ".";
    List<Source> sources = new ArrayList<>();
    List<Path> folders = new ArrayList<>();
    if (packageName.equals(job.packageName))
      folders.add(Path.of(job.path).resolveSibling("."));
    for (Path root : job.roots) folders.add(root.resolve(packageName.replace('.', '/')));
    Set<Path> seen = new HashSet<>();
    for (Path folder : folders) {
      String[] names = seen.add(folder.normalize()) ? folder.resolve(".").toFile().list() : null;
      if (names == null)
        continue;
      Arrays.sort(names);
      for (String name : names) {
        if (!name.endsWith(".java") && !name.endsWith(".mj") || name.contains("-"))
          continue;
        Path file = folder.resolve(name).normalize();
        if (Files.isRegularFile(file) && !isSame(file, job.path))
          sources.add(sourceAt(file, prefix + name.substring(0, name.lastIndexOf('.'))));
      }
    }
    for (Map.Entry<String, String> stub : job.stubs.entrySet()) {
      String name = stub.getKey();
      if (name.substring(0, name.lastIndexOf('.') + 1).equals(prefix) && !isOnClassPath(name))
        sources.add(new Source("", name, stub.getValue()));
    }
    return sources;
  }

  private boolean isOnClassPath(String name) throws IOException {
    boolean isAskedAbout = name.equals(job.additionOwner);
    return !isAskedAbout
        && getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS) != null;
  }

  private Source sourceAt(Path file, String binaryName) throws IOException {
    for (Map.Entry<String, String> edited : job.edited.entrySet()) {
      if (isSame(file, edited.getKey()))
        return new Source(edited.getKey(), binaryName, edited.getValue());
    }
    return new Source(file.toString(), binaryName, null);
  }

  private static boolean isSame(Path file, String other) throws IOException {
    Path path = Path.of(other);
    return file.getFileName().equals(path.getFileName()) && Files.exists(path)
        && Files.isSameFile(file, path);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source source ? source.binaryName : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a instanceof Source || b instanceof Source ? a == b : super.isSameFile(a, b);
  }

  @Override
  public boolean contains(Location location, FileObject file) throws IOException {
    return file instanceof Source ? location == StandardLocation.SOURCE_PATH : super.contains(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
    return new SimpleJavaFileObject(URI.create("class:///"), kind) {
      @Override
      public OutputStream openOutputStream() {
        outputs.put(name, new Output((Source) sibling, new ByteArrayOutputStream()));
        return outputs.get(name).bytes();
      }
    };
  }
}
