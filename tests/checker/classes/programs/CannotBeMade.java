public class CannotBeMade {
  public CannotBeMade() { throw new IllegalStateException(); }
  public void use() {}
}

//= error at line 0: CannotBeMade cannot be checked by itself: new CannotBeMade() throws IllegalStateException. Save this as CannotBeMadeCheck.java, adapt it, and check that:
