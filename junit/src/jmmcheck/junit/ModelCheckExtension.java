package jmmcheck.junit;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Hands a test to jmmcheck. Its set-up and tear-down run there too, so here they are skipped with it. */
final class ModelCheckExtension implements InvocationInterceptor {
  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    invocation.skip();
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Exception {
    invocation.skip();
    ModelCheck check = AnnotationSupport.findAnnotation(method.getExecutable(), ModelCheck.class).orElseThrow();
    Command command = new Command(context, check);
    Report report = command.run();
    String complaint = complaintAbout(report.verdict(), check.expect());
    if (complaint == null) {
      if (report.verdict() == Report.Verdict.INCOMPLETE) context.publishReportEntry("jmmcheck", report.summary());
      return;
    }
    String headline = (complaint + " " + report.summary()).strip();
    AssertionError failure = new AssertionError(headline + "\n\n" + report.text());
    failure.setStackTrace(report.framesIn(method.getExecutable(), command.sourceFolders()));
    throw failure;
  }

  /** Null if the test passes. */
  private static String complaintAbout(Report.Verdict verdict, Expect expect) {
    return switch (verdict) {
      case HOLDS -> expect == Expect.VIOLATED ? "A violation was expected, but the test holds." : null;
      case VIOLATED -> expect == Expect.VIOLATED ? null : "";
      case INCOMPLETE -> expect == Expect.NOT_VIOLATED ? null : "No violation was found, but there is no proof.";
      case NOT_CHECKED -> "jmmcheck could not check this test:";
    };
  }
}
