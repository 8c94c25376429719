public class TouchesTheHost {
  public boolean save() { return new java.io.File("saved").delete(); }
}

//= error at line 2: access to the host is not supported
