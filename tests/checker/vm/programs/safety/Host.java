// Each way to the host is refused at the user's line, whatever the program catches.
class Reads {
  public static void main(String[] args) {
    try {
      new java.io.FileInputStream("/no/such/file");
    } catch (Throwable ignored) {
      return;
    }
  }
}

class ReadsByPath {
  public static void main(String[] args) throws Exception { java.nio.file.Files.readString(java.nio.file.Path.of("absent.txt")); }
}

class LeavesTheJdk {
  public static void main(String[] args) { new java.io.File(System.getProperty("java.home") + "/conf/../../absent").exists(); }
}

class LooksAtATime {
  public static void main(String[] args) { new java.io.File("absent.txt").lastModified(); }
}

class Writes {
  public static void main(String[] args) throws Exception { new java.io.FileWriter("/no/such/file"); }
}

class ReadsInput {
  public static void main(String[] args) throws Exception { System.in.read(); }
}

class LoadsALibrary {
  public static void main(String[] args) { System.loadLibrary("absent"); }
}

class CallsANative {
  static native void absent();

  public static void main(String[] args) { absent(); }
}

class Starts {
  public static void main(String[] args) throws Exception { new ProcessBuilder("/no/such/program").start(); }
}

class MakesASocket {
  public static void main(String[] args) throws Exception { java.nio.channels.SocketChannel.open(); }
}

class LeavesTheHeap {
  public static void main(String[] args) { java.nio.ByteBuffer.allocateDirect(8).getInt(); }
}

class CombinesHandles {
  public static void main(String[] args) { MethodHandles.identity(int.class); }
}

class AsksForItsJar {
  public static void main(String[] args) { AsksForItsJar.class.getProtectionDomain().getCodeSource().getLocation(); }
}

class SerialisesALambda {
  public static void main(String[] args) throws Exception {
    new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject((Runnable & java.io.Serializable) () -> {});
  }
}

//= test Reads
//= error at line 5: access to the file /no/such/file is not supported
//= test ReadsByPath
//= error at line 13: access to the file absent.txt is not supported
//= test LeavesTheJdk
//= error at line 17: access to the file /absent is not supported
//= test LooksAtATime
//= error at line 21: access to the file absent.txt is not supported
//= test Writes
//= error at line 25: access to the host is not supported
//= test ReadsInput
//= error at line 29: reading the standard input is not supported
//= test LoadsALibrary
//= error at line 33: loading a native library is not supported
//= test CallsANative
//= error at line 39: the native method CallsANative.absent is not supported
//= test Starts
//= error at line 43: access to the host is not supported
//= test MakesASocket
//= error at line 47: access to the host is not supported
//= test LeavesTheHeap
//= error at line 51: memory outside the heap, such as a direct buffer's, is not supported
//= test CombinesHandles
//= error at line 55: java.lang.invoke.MethodHandles.identity is not supported
//= test AsksForItsJar
//= error at line 59: asking where a class came from is not supported
//= test SerialisesALambda
//= error at line 64: serialising a lambda is not supported
