package java.lang;

public class AssertionError extends Error {
  public AssertionError() {}
  public AssertionError(Object detail) { super("" + detail, detail instanceof Throwable cause ? cause : null); }
  public AssertionError(String message, Throwable cause) { super(message, cause); }
}
