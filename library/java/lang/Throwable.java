package java.lang;

public class Throwable {
  @Fixed private final String message;
  @Fixed private final Throwable cause;
  @Fixed private boolean isUnworded;

  public Throwable() { fillInStackTrace(); }
  public Throwable(String message) { this(); this.message = message; }
  public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }
  public Throwable(String message, Throwable cause) { this(message); this.cause = cause; }

  public String getLocalizedMessage() { return getMessage(); }
  public Throwable getCause() { return cause; }
  public Throwable fillInStackTrace() { return this; }

  public String getMessage() {
    if (isUnworded) throw Checker.unsupported("the message of this exception, which the JDK words,");
    return message;
  }

  /** For one whose message is not known here, or differs between JDKs. */
  final Throwable unworded() {
    isUnworded = true;
    return this;
  }

  public String toString() {
    String detail = getLocalizedMessage();
    return detail == null ? getClass().getName() : getClass().getName() + ": " + detail;
  }
}
