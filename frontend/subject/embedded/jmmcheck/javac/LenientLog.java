package jmmcheck.javac;

import com.sun.tools.javac.util.*;
import java.util.Set;

/** Keeps the errors about checked exceptions from javac itself, which then goes on to write the classes. */
final class LenientLog extends Log {
  private static final Set<String> CODES = Set.of("compiler.err.unreported.exception.need.to.catch.or.throw",
      "compiler.err.unreported.exception.default.constructor",
      "compiler.err.unreported.exception.implicit.close", "compiler.err.except.never.thrown.in.try",
      "compiler.err.incompatible.thrown.types.in.mref", "compiler.err.override.meth.doesnt.throw");

  private LenientLog(Context context) {
    super(context);
  }

  static void install(Context context) {
    context.put(logKey, (Context.Factory<Log>) LenientLog::new);
  }

  @Override
  public void report(JCDiagnostic diagnostic) {
    if (!CODES.contains(diagnostic.getCode()))
      super.report(diagnostic);
  }
}
