package jmmcheck.javac;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import java.io.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles one job. A file that javac accepts is compiled as it stands. Otherwise its errors tell what to
 * mend, and it is tried again for as long as that gets further.
 */
final class Compilation {
  private static final List<String> OPTIONS =
      List.of("-proc:none", "-g", "-nowarn", "-Xlint:none", "-Xprefer:source", "-Xmaxerrs", "10000");

  private final Job job;
  private final SourceFiles files;
  private final Source home;
  private final Map<String, String> inferredTypes = new HashMap<>();

  Compilation(Job job, StandardJavaFileManager disk) throws IOException {
    this.job = job;
    files = new SourceFiles(job, disk);
    home = new Source(job.path, null, job.text);
  }

  void run(OutputStream out) throws IOException {
    while (true) {
      List<JCDiagnostic> errors = new ArrayList<>();
      Context context = new Context();
      JavacTask task = newTask(context, errors);
      Trees trees = new Trees(job, inferredTypes, context);
      task.addTaskListener(trees);
      task.parse();
      boolean parsed = errors.isEmpty();
      if (parsed)
        task.analyze();
      if (trees.foundMisfit || new Mender(task, trees).mend(errors))
        continue;
      if (parsed && inferredTypes.isEmpty() && !job.inferred.isEmpty()) {
        inferredTypes.putAll(KeptTypes.find(trees.units.get(home), job.inferred));
        continue;
      }
      Set<String> names = trees.classNames();
      if (errors.isEmpty())
        task.generate();
      if (!errors.isEmpty()) {
        writeError(out, errors.get(0));
        return;
      }
      names.retainAll(files.outputs.keySet());
      names.addAll(files.outputs.keySet());
      for (String name : names) {
        SourceFiles.Output output = files.outputs.get(name);
        Main.write(out, "class", name, output.source().path, output.bytes().toByteArray());
      }
      return;
    }
  }

  private JavacTask newTask(Context context, List<JCDiagnostic> errors) {
    LenientLog.install(context);
    DiagnosticListener<JavaFileObject> listener = diagnostic -> {
      if (diagnostic.getKind() == Diagnostic.Kind.ERROR)
        errors.add(unwrap(diagnostic));
    };
    return JavacTool.create().getTask(
        Writer.nullWriter(), files, listener, OPTIONS, null, List.of(home), context);
  }

  private static JCDiagnostic unwrap(Diagnostic<?> diagnostic) {
    return diagnostic instanceof JCDiagnostic plain
        ? plain
        : ((com.sun.tools.javac.api.ClientCodeWrapper.DiagnosticSourceUnwrapper) diagnostic).d;
  }

  private void writeError(OutputStream out, JCDiagnostic error) throws IOException {
    String message = Mender.describe(error);
    Source source = Trees.sourceOf(error.getSource());
    int position = (int) error.getPosition();
    if (source == null || position < 0) {
      Main.write(out, "error", job.path, 0, 0, error.getCode(), message);
      return;
    }
    String path = source.path;
    String text = source.getCharContent(true);
    if (position > text.length() && job.addition != null) {
      position -= Trees.startOfAddition(text);
      path = "";
      text = job.addition;
    } else if (path.isEmpty()) {
      Main.write(out, "error", job.path, 0, 0, error.getCode(), message);
      return;
    }
    String before = text.substring(0, Math.max(0, Math.min(position, text.length())));
    int column = before.codePointCount(before.lastIndexOf('\n') + 1, before.length()) + 1;
    Main.write(out, "error", path, before.chars().filter(c -> c == '\n').count() + 1, column, error.getCode(),
        message);
  }
}
