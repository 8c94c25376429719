import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

/**
 * Compiles the test in memory. Its sources are not yet Java: jmmcheck has left marks in them, and what takes
 * a compiler's knowledge to fill in is done here. No edit moves a line.
 */
final class Javac {
  static final class Rejected extends Exception {
    Rejected(String message) {
      super(message);
    }
  }

  private static final class Source extends SimpleJavaFileObject {
    final String path;
    String text;

    Source(String path, int number, String text) {
      // A stack trace tells the file by this name.
      super(URI.create("test:///" + number), Kind.SOURCE);
      this.path = path;
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return !simpleName.endsWith("-info");
    }
  }

  private record Edit(int from, int to, String text) {}

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager disk =
      compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
  private final List<Source> sources = new ArrayList<>();
  private final Map<String, byte[]> files = new TreeMap<>();
  private DiagnosticCollector<JavaFileObject> diagnostics;

  static Classes compile() throws IOException, Rejected {
    Javac javac = new Javac();
    for (String[] source : Test.SOURCES) {
      String text = String.join("", Arrays.asList(source).subList(1, source.length));
      javac.sources.add(new Source(source[0], javac.sources.size(), text));
    }
    javac.disk.setLocation(StandardLocation.CLASS_PATH, List.of());
    javac.disk.setLocation(
        StandardLocation.SOURCE_PATH, Arrays.stream(Test.SOURCE_PATH).map(File::new).toList());
    return javac.compileBestForm();
  }

  /**
   * A .mj test's top-level members act as statics, but as members of an object they need no fresh classes
   * for each instance. So of four forms, the first and fastest that compiles is used:
   *
   * <ol start=0>
   *   <li>top-level classes are static, and cannot name top-level members;
   *   <li>they are inner classes, and a .java file gets the imports that jmmcheck takes for granted;
   *   <li>each thread block's name is its Thread;
   *   <li>everything is static.
   * </ol>
   */
  private Classes compileBestForm() throws IOException, Rejected {
    List<String> originals = sources.stream().map(source -> source.text).toList();
    for (int form : Test.FORMS) {
      for (int i = 0; i < sources.size(); i++) {
        sources.get(i).text = originals.get(i)
                                  .replace("/*$class*/", form == 0 || form == 3 ? "static " : "")
                                  .replace("/*$member*/", form == 3 ? "static " : "")
                                  .replace("/*$imports ", form < 1 ? "/*" : "/**/")
                                  .replace(" $imports*/", form < 1 ? "*/" : "")
                                  .replace("/*$threads*/", form < 2 ? "//" : "");
      }
      if (compileAndMend()) return new Classes(files, Test.OWN_THREADS || form >= 2);
    }
    throw rejection();
  }

  private boolean compileAndMend() throws IOException {
    // javac looks for exceptions only once the types are right, and in one class at a time.
    for (int pass = 0; pass < 64; pass++) {
      JavacTask task = task();
      Iterable<? extends CompilationUnitTree> units = task.parse();
      task.analyze();
      boolean edited = false;
      for (CompilationUnitTree unit : units) {
        Source source = sources.get(Integer.parseInt(unit.getSourceFile().toUri().getPath().substring(1)));
        List<Edit> edits = source.text.contains("/*$type ") ? typeKeptLocals(task, unit, source)
                                                            : hideCheckedExceptions(task, unit, source);
        edits.sort(Comparator.comparingInt(Edit::from).reversed());
        StringBuilder text = new StringBuilder(source.text);
        for (Edit edit : edits) text.replace(edit.from, edit.to, edit.text);
        source.text = text.toString();
        edited |= !edits.isEmpty();
      }
      if (edited) continue;
      if (errors().isEmpty()) task.generate();
      return errors().isEmpty();
    }
    return false;
  }

  /**
   * A field that keeps a thread's local is marked with its name, and gets the type that is assigned to it.
   */
  private List<Edit> typeKeptLocals(JavacTask task, CompilationUnitTree unit, Source source) {
    Map<String, String> types = new HashMap<>();
    new TreePathScanner<Void, Void>() {
      @Override
      public Void visitAssignment(AssignmentTree tree, Void unused) {
        TypeMirror type =
            Trees.instance(task).getTypeMirror(new TreePath(getCurrentPath(), tree.getExpression()));
        if (type != null) types.put(tree.getVariable().toString(), spell(type));
        return super.visitAssignment(tree, unused);
      }
    }.scan(unit, null);
    List<Edit> edits = new ArrayList<>();
    for (Matcher mark = Pattern.compile("/\\*\\$type (\\S+)\\*/Object").matcher(source.text); mark.find();) {
      edits.add(new Edit(mark.start(), mark.end(), types.getOrDefault(mark.group(1), "Object")));
    }
    return edits;
  }

  /** A local or anonymous class has no name outside its block, so its superclass stands in. */
  private static String spell(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR || type.getKind() == TypeKind.INTERSECTION) return "Object";
    if (type.getKind().isPrimitive()) return type.getKind().name().toLowerCase(Locale.ROOT);
    if (!(type instanceof DeclaredType declared)) return type.toString();
    TypeElement element = (TypeElement) declared.asElement();
    boolean nameless =
        element.getNestingKind() == NestingKind.LOCAL || element.getNestingKind() == NestingKind.ANONYMOUS;
    if (nameless) return spell(element.getSuperclass());
    if (type.toString().contains("capture#")) return element.getQualifiedName().toString();
    return element.getQualifiedName().contentEquals("java.lang.String") ? "String" : type.toString();
  }

  /**
   * jmmcheck does not ask that they be declared, so each body that lets one out throws it again as
   * unchecked.
   */
  private List<Edit> hideCheckedExceptions(JavacTask task, CompilationUnitTree unit, Source source) {
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    Map<Tree, List<Edit>> bodies = new LinkedHashMap<>();
    for (Diagnostic<? extends JavaFileObject> error : errors()) {
      if (!error.getCode().startsWith("compiler.err.unreported.exception") || error.getSource() != source)
        continue;
      TreePath[] innermost = new TreePath[1];
      new TreePathScanner<Void, Void>() {
        @Override
        public Void scan(Tree tree, Void unused) {
          if (tree == null || positions.getStartPosition(unit, tree) > error.getPosition()
              || positions.getEndPosition(unit, tree) <= error.getPosition())
            return null;
          Tree parent = getCurrentPath().getLeaf();
          boolean ofClass = getCurrentPath().getParentPath() != null
              && getCurrentPath().getParentPath().getLeaf() instanceof ClassTree;
          boolean body = parent instanceof LambdaExpressionTree lambda && tree == lambda.getBody()
              || tree instanceof BlockTree && (parent instanceof MethodTree || parent instanceof ClassTree)
              || ofClass && parent instanceof VariableTree field && tree == field.getInitializer();
          if (body) innermost[0] = new TreePath(getCurrentPath(), tree);
          return super.scan(tree, unused);
        }
      }.scan(new TreePath(unit), null);
      if (innermost[0] != null) bodies.put(innermost[0].getLeaf(), wrap(task, innermost[0]));
    }
    List<Edit> edits = new ArrayList<>();
    bodies.values().forEach(edits::addAll);
    return edits;
  }

  private static List<Edit> wrap(JavacTask task, TreePath path) {
    final String rethrow = "} catch (Throwable $thrown) { throw jmmcheck.Support.unchecked($thrown); }";
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    Tree body = path.getLeaf();
    int from = (int) positions.getStartPosition(path.getCompilationUnit(), body);
    int to = (int) positions.getEndPosition(path.getCompilationUnit(), body);
    if (body instanceof BlockTree block) {
      // The call of another constructor must stay first; one that javac added has no end.
      from = Math.max(from + 1,
          (int) positions.getStartPosition(path.getCompilationUnit(), block.getStatements().get(0)));
      if (block.getStatements().get(0).toString().matches("(?s)(this|super)\\(.*")) {
        from = Math.max(from + 1,
            (int) positions.getEndPosition(path.getCompilationUnit(), block.getStatements().get(0)));
      }
      return List.of(new Edit(from, from, "try {"), new Edit(to - 1, to - 1, rethrow));
    }
    if (path.getParentPath().getLeaf() instanceof VariableTree) {
      return List.of(new Edit(from, from, "jmmcheck.Support.value(() -> "), new Edit(to, to, ")"));
    }
    TypeElement function =
        (TypeElement) task.getTypes().asElement(Trees.instance(task).getTypeMirror(path.getParentPath()));
    boolean givesNothing =
        ElementFilter.methodsIn(task.getElements().getAllMembers(function))
            .stream()
            .anyMatch(method
                -> method.getModifiers().contains(javax.lang.model.element.Modifier.ABSTRACT)
                    && method.getReturnType().getKind() == TypeKind.VOID);
    return List.of(new Edit(from, from, givesNothing ? "{ try { " : "{ try { return "),
        new Edit(to, to, "; " + rethrow + " }"));
  }

  private JavacTask task() {
    diagnostics = new DiagnosticCollector<>();
    JavaFileManager memory = new ForwardingJavaFileManager<JavaFileManager>(disk) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("test:///class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                files.put(name, toByteArray());
              }
            };
          }
        };
      }
    };
    List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "10000", "-XDstringConcat=inline");
    return (JavacTask) compiler.getTask(Writer.nullWriter(), memory, diagnostics, options, null, sources);
  }

  private List<Diagnostic<? extends JavaFileObject>> errors() {
    return diagnostics.getDiagnostics()
        .stream()
        .filter(entry -> entry.getKind() == Diagnostic.Kind.ERROR)
        .toList();
  }

  private Rejected rejection() {
    if (errors().isEmpty()) return new Rejected(sources.get(0).path + ": error: javac fails on it");
    Diagnostic<? extends JavaFileObject> first = errors().get(0);
    JavaFileObject file = first.getSource() != null ? first.getSource() : sources.get(0);
    String path = file instanceof Source source ? source.path : file.getName();
    return new Rejected(
        path + ":" + first.getLineNumber() + ": error: javac says: " + first.getMessage(Locale.ROOT));
  }
}
