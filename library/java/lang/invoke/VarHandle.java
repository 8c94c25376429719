package java.lang.invoke;

/** The front end itself knows the access methods, whose signatures come from their calls. */
public abstract class VarHandle {
  public static native void fullFence();
  public static native void acquireFence();
  public static native void releaseFence();
  public static native void loadLoadFence();
  public static native void storeStoreFence();
}
