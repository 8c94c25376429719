package jmmcheck.vm;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.UUID;

/** The JDK's start-up, and natives that are easier to write in Java. */
final class Wiring {
  private Wiring() {}

  private static native void setUnnamedModule(Module module);

  private static native long randomBits();

  @Alias("java/lang/System.initPhase1")
  private static native void initPhase1();

  @Alias("java/lang/System.initPhase2")
  private static native int initPhase2(boolean toStandardError, boolean withTrace);

  @Alias("java/lang/System.initPhase3")
  private static native void initPhase3();

  @Alias("jdk/internal/misc/Unsafe.getByte")
  private static native byte getByte(Object unsafe, Object base, long offset);

  @Alias("jdk/internal/misc/Unsafe.putByte")
  private static native void putByte(Object unsafe, Object base, long offset, byte value);

  /** The main thread exists by now. */
  static void boot() {
    // These hand the rest of the JDK their secrets when they are initialised.
    Vm.whenInitialised(java.lang.ref.Reference.class, null);
    Vm.whenInitialised(java.lang.reflect.Method.class, null);
    initPhase1();
    System.setOut(new Console());
    System.setErr(new Console());
    initPhase2(true, true);
    initPhase3();
    setUnnamedModule(ClassLoader.getSystemClassLoader().getUnnamedModule());
  }

  @Replaces("java/lang/System.logInitException")
  static void failToBoot(boolean toStandardError, boolean withTrace, String message, Throwable thrown) throws Throwable {
    throw thrown;
  }

  @Replaces("jdk/internal/loader/BootLoader.getSystemPackageLocation")
  static String locationOf(String internalName) {
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getClassLoader() == null && module.getPackages().contains(internalName.replace('/', '.'))) {
        return "jrt:/".concat(module.getName());
      }
    }
    return null;
  }

  @Replaces("jdk/internal/perf/Perf.createLong")
  static ByteBuffer createCounter(Object perf, String name, int variability, int units, long value) {
    return ByteBuffer.allocate(Long.BYTES);
  }

  @Replaces("java/util/UUID.randomUUID")
  static UUID randomUuid() {
    return new UUID(randomBits() & ~0xF000L | 0x4000L, randomBits() >>> 2 | Long.MIN_VALUE);
  }

  @Replaces("java/security/SecureRandom.getInstanceStrong")
  static SecureRandom strongRandom() {
    return new SecureRandom();
  }

  /** For a SecureRandom that has no seed. */
  static void fillAtRandom(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) randomBits();
  }

  @Replaces("java/util/zip/CRC32.update(II")
  static int updateChecksum(int sum, int value) {
    int bits = ~sum ^ value & 0xFF;
    for (int i = 0; i < Byte.SIZE; i++) bits = bits >>> 1 ^ -(bits & 1) & 0xEDB88320;
    return ~bits;
  }

  @Replaces("java/util/zip/CRC32.updateBytes0")
  static int updateChecksum(int sum, byte[] bytes, int first, int count) {
    for (int i = 0; i < count; i++) sum = updateChecksum(sum, bytes[first + i]);
    return sum;
  }

  @Replaces("jdk/internal/misc/Unsafe.throwException")
  static void throwException(Object unsafe, Throwable thrown) throws Throwable {
    throw thrown;
  }

  static Object fill(Object copy, Object original, int length) {
    System.arraycopy(original, 0, copy, 0, length);
    return copy;
  }

  /** System.arraycopy after its checks, an element at a time. */
  static void copyEach(Object from, int first, Object to, int target, int count) {
    boolean backwards = from == to && target > first;
    for (int done = 0; done < count; done++) {
      int i = backwards ? count - 1 - done : done;
      if (from instanceof Object[] a) ((Object[]) to)[target + i] = a[first + i];
      else if (from instanceof byte[] a) ((byte[]) to)[target + i] = a[first + i];
      else if (from instanceof int[] a) ((int[]) to)[target + i] = a[first + i];
      else if (from instanceof char[] a) ((char[]) to)[target + i] = a[first + i];
      else if (from instanceof long[] a) ((long[]) to)[target + i] = a[first + i];
      else Array.set(to, target + i, Array.get(from, first + i));
    }
  }

  static void setBytes(Object base, long offset, long count, byte value) {
    for (long i = 0; i < count; i++) putByte(null, base, offset + i, value);
  }

  @Replaces("jdk/internal/misc/Unsafe.copyMemory0")
  static void copyMemory(Object unsafe, Object from, long first, Object to, long target, long count) {
    copySwapped(unsafe, from, first, to, target, count, 1);
  }

  @Replaces("jdk/internal/misc/Unsafe.copySwapMemory0")
  static void copySwapped(Object unsafe, Object from, long first, Object to, long target, long count, long width) {
    byte[] bytes = new byte[Math.toIntExact(count)];
    for (int i = 0; i < bytes.length; i++) bytes[i] = getByte(unsafe, from, first + i);
    for (int i = 0; i < bytes.length; i++) putByte(unsafe, to, target + (i ^ (width - 1)), bytes[i]);
  }
}
