package jmmcheck.vm;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reading the few files that the program may see; see natives/host.cpp. */
final class Files {
  private static final int EXISTS = 1;
  private static final int REGULAR = 2;
  private static final int DIRECTORY = 4;
  private static final int READABLE = 4;
  private static final int NO_SUCH_FILE = 2;

  private Files() {}

  /** Null if there is none. */
  private static native byte[] readFile(String path);

  private static native byte[] readResource(String module, String path);

  /** Ends the check with "WHAT is not supported". */
  static native void refuse(String what);

  @Alias("java/io/FileDescriptor.otherParents")
  private static native List<Contents> attachedTo(FileDescriptor descriptor);

  @Alias("java/io/FileDescriptor.otherParents")
  private static native void attach(FileDescriptor descriptor, List<Contents> contents);

  @Alias("jdk/internal/module/SystemModuleFinders$SystemModuleReader.module")
  private static native String moduleOf(Object reader);

  /** An open file. Its descriptor keeps it among the streams to close. */
  private static final class Contents extends ByteArrayInputStream {
    Contents(byte[] bytes) {
      super(bytes);
    }

    static Contents of(FileInputStream stream) throws IOException {
      List<Contents> attached = attachedTo(stream.getFD());
      if (attached == null) refuse("reading the standard input");
      return attached.get(0);
    }
  }

  @Replaces("java/io/FileInputStream.open0")
  static void open(FileInputStream stream, String path) throws IOException {
    byte[] bytes = readFile(path);
    if (bytes == null) throw new FileNotFoundException(path.concat(" (No such file or directory)"));
    attach(stream.getFD(), new ArrayList<>(List.of(new Contents(bytes))));
  }

  @Replaces("java/io/FileInputStream.read0")
  static int read(FileInputStream stream) throws IOException {
    return Contents.of(stream).read();
  }

  @Replaces("java/io/FileInputStream.readBytes")
  static int read(FileInputStream stream, byte[] into, int from, int count) throws IOException {
    return count == 0 ? 0 : Contents.of(stream).read(into, from, count);
  }

  @Replaces("java/io/FileInputStream.available0")
  static int available(FileInputStream stream) throws IOException {
    return Contents.of(stream).available();
  }

  @Replaces("java/io/FileInputStream.skip0")
  static long skip(FileInputStream stream, long count) throws IOException {
    return Contents.of(stream).skip(count);
  }

  /** As for a pipe, so that the JDK reads to the end instead. */
  @Replaces({"java/io/FileInputStream.length0", "java/io/FileInputStream.position0"})
  static long unknown(FileInputStream stream) {
    return 0;
  }

  @Replaces("java/io/FileOutputStream.writeBytes")
  static void write(FileOutputStream stream, byte[] bytes, int first, int count, boolean appends) throws IOException {
    if (stream.getFD() != FileDescriptor.out && stream.getFD() != FileDescriptor.err) refuse("writing to a file");
    Vm.print(new String(bytes, first, count, StandardCharsets.UTF_8));
  }

  @Replaces("java/io/FileOutputStream.write(IZ")
  static void write(FileOutputStream stream, int value, boolean appends) throws IOException {
    write(stream, new byte[] {(byte) value}, 0, 1, appends);
  }

  @Replaces("java/io/UnixFileSystem.canonicalize0")
  static String canonical(Object system, String path) {
    if (path.contains("/.")) readFile(path);
    return path;
  }

  @Replaces("java/io/UnixFileSystem.getBooleanAttributes0")
  static int attributesOf(Object system, File file) {
    String path = file.getPath();
    if (path.startsWith("/classpath/") && path.length() == "/classpath/0".length()) return EXISTS | DIRECTORY;
    return readFile(path) == null ? 0 : EXISTS | REGULAR;
  }

  @Replaces({"java/io/UnixFileSystem.getLength", "java/io/UnixFileSystem.getLength0"})
  static long lengthOf(Object system, File file) {
    byte[] bytes = readFile(file.getPath());
    return bytes == null ? 0 : bytes.length;
  }

  @Replaces({"java/io/UnixFileSystem.getLastModifiedTime", "java/io/UnixFileSystem.getLastModifiedTime0"})
  static long timeOf(Object system, File file) {
    return attributesOf(system, file) == 0 ? 0 : 1;
  }

  @Replaces({"java/io/UnixFileSystem.checkAccess", "java/io/UnixFileSystem.checkAccess0"})
  static boolean mayAccess(Object system, File file, int how) {
    return attributesOf(system, file) != 0 && how == READABLE;
  }

  private static File fileOf(Path path) {
    if (path.getFileSystem() != FileSystems.getDefault()) refuse("a file system other than the default");
    return path.toFile();
  }

  @Replaces("java/nio/file/Files.exists")
  static boolean exists(Path path, LinkOption[] options) {
    return fileOf(path).exists();
  }

  @Replaces("java/nio/file/Files.isReadable")
  static boolean isReadable(Path path) {
    return fileOf(path).canRead();
  }

  @Replaces("java/nio/file/Files.isRegularFile")
  static boolean isRegularFile(Path path, LinkOption[] options) {
    return fileOf(path).isFile();
  }

  @Replaces("java/nio/file/Files.isDirectory")
  static boolean isDirectory(Path path, LinkOption[] options) {
    return fileOf(path).isDirectory();
  }

  @Replaces("java/nio/file/Files.readAllBytes")
  static byte[] readAllBytes(Path path) throws IOException {
    byte[] bytes = readFile(fileOf(path).getPath());
    if (bytes == null) throw new NoSuchFileException(path.toString());
    return bytes;
  }

  @Replaces("java/nio/file/Files.newInputStream")
  static InputStream newInputStream(Path path, OpenOption[] options) throws IOException {
    return new ByteArrayInputStream(readAllBytes(path));
  }

  @Replaces("sun/nio/fs/UnixPath.toRealPath")
  static Path realPathOf(Path path, LinkOption[] options) throws IOException {
    if (!exists(path, options)) throw new NoSuchFileException(path.toString());
    return path.toAbsolutePath().normalize();
  }

  /** Every other system call on a path starts here. */
  @Replaces("sun/nio/fs/UnixNativeDispatcher.copyToNativeBuffer")
  static Object passToTheSystem(Path path) throws Throwable {
    if (path.startsWith("/jdk") || path.startsWith("/classpath") || readFile(path.toString()) != null) {
      refuse("this kind of access to the file ".concat(path.toString()));
    }
    var constructor = Class.forName("sun.nio.fs.UnixException").getDeclaredConstructor(int.class);
    constructor.setAccessible(true);
    throw (Throwable) constructor.newInstance(NO_SUCH_FILE);
  }

  @Replaces("jdk/internal/module/SystemModuleFinders$SystemModuleReader.read")
  static Optional<ByteBuffer> read(Object reader, String path) {
    byte[] bytes = readResource(moduleOf(reader), path);
    return Optional.ofNullable(bytes == null ? null : ByteBuffer.wrap(bytes));
  }

  @Replaces("jdk/internal/module/SystemModuleFinders$SystemModuleReader.find")
  static Optional<URI> find(Object reader, String path) {
    if (readResource(moduleOf(reader), path) == null) return Optional.empty();
    return Optional.of(URI.create(String.join("/", "jrt:", moduleOf(reader), path)));
  }

  @Replaces("jdk/internal/module/SystemModuleFinders$SystemModuleReader.release")
  static void release(Object reader, ByteBuffer buffer) {}
}
