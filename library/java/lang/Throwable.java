package java.lang;

public class Throwable {
  @Fixed private final String message;
  @Fixed private final Throwable cause;

  public Throwable() { fillInStackTrace(); }
  public Throwable(String message) { this(); this.message = message; }
  public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
  public Throwable(String message, Throwable cause) { this(message); this.cause = cause; }

  public String getMessage() { return message; }
  public String getLocalizedMessage() { return getMessage(); }
  public Throwable getCause() { return cause; }
  public Throwable fillInStackTrace() { return this; }
  public void printStackTrace() { Checker.print(this + "\n"); }

  public String toString() {
    String detail = getLocalizedMessage();
    return detail == null ? getClass().getName() : getClass().getName() + ": " + detail;
  }
}
