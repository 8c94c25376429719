package jmmcheck.javac;

import com.sun.source.util.JavacTask;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.JCDiagnostic;
import java.lang.module.ModuleDescriptor;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;

/** Notes in each Source how to get past the errors that jmmcheck forgives. */
final class Mender {
  private static final String JCSTRESS = "org.openjdk.jcstress.";
  private static final List<String> IMPLIED = List.of("java.util.concurrent.atomic", "java.util.concurrent",
      "java.util", "java.util.function", "java.util.concurrent.locks", "java.lang.invoke",
      JCSTRESS + "annotations", JCSTRESS + "infra.results");
  /** With one of these in a file, an annotation that is left out could make another test or program of it. */
  private static final List<String> NEEDED_PACKAGES = List.of("org.junit.", "junit.", "jmmcheck.", "lombok.");
  private static final Set<String> NEEDED_ANNOTATIONS =
      Set.of("Test", "ParameterizedTest", "RepeatedTest", "ModelCheck", "Synchronized");

  private final JavacTask task;
  private final Trees trees;
  private final Set<String> added = new HashSet<>();

  Mender(JavacTask task, Trees trees) {
    this.task = task;
    this.trees = trees;
  }

  /** Whether another attempt can get further. */
  boolean mend(List<JCDiagnostic> errors) {
    boolean mended = false;
    for (JCDiagnostic error : errors) {
      Source source = Trees.sourceOf(error.getSource());
      if (source == null || error.getPosition() < 0)
        continue;
      int position = (int) error.getPosition();
      if (error.getCode().equals("compiler.err.illegal.char"))
        mended |= source.blankSpaces(position);
      if (error.getCode().equals("compiler.err.illegal.unicode.esc"))
        mended |= source.blankEscape(position);
      String name = unknownName(error);
      if (name != null)
        mended |= imply(source, name) || drop(source, position);
    }
    return mended;
  }

  /** In one line where that is enough, and with no word of the wrapper. */
  static String describe(JCDiagnostic error) {
    String name = unknownName(error);
    String advice =
        "; put its source in this file, beside it or on --source-path, or its jar on --class-path";
    if (name != null && error.getCode().equals("compiler.err.doesnt.exist"))
      return "cannot find '" + name + "'" + advice;
    if (name != null && error.getCode().matches("compiler.err.cant.resolve(.location)?")) {
      String kind = error.getArgs()[0].toString().replace("kindname.", "");
      boolean mayBeClass = kind.equals("class")
          || Character.isUpperCase(name.charAt(0)) && !name.equals(name.toUpperCase(Locale.ROOT));
      return mayBeClass ? "cannot find class '" + name + "'" + advice
                        : "cannot find " + kind + " '" + name + "'";
    }
    return error.getMessage(Locale.ROOT)
        .replaceAll("\n *location: class \\S*\\$Mj$", "")
        .replace(Trees.WRAPPER + ".", "")
        .replaceAll("\\$\\d+\\$", "");
  }

  /** The class, variable or package that an error misses, or null. */
  private static String unknownName(JCDiagnostic error) {
    return switch (error.getCode()) {
      case "compiler.err.cant.resolve", "compiler.err.cant.resolve.location" -> error.getArgs()[1].toString();
      case "compiler.err.doesnt.exist", "compiler.err.package.not.visible" -> error.getArgs()[0].toString();
      default -> null;
    };
  }

  /** An import for just this name, so that it can make no other ambiguous. */
  private boolean imply(Source source, String missing) {
    String name = missing.split("\\.")[0];
    Elements elements = task.getElements();
    List<String> packages = new ArrayList<>(IMPLIED);
    if (isWrapped(source)) {
      // As in a compact source file.
      Set<String> base = new TreeSet<>();
      for (ModuleDescriptor.Exports exports : Object.class.getModule().getDescriptor().exports()) {
          if (!exports.isQualified())
            base.add(exports.source());
        }
        packages.addAll(base);
    }
    for (String packageName : packages) {
      TypeElement found = elements.getTypeElement(packageName + "." + name);
      if (found != null && found.getModifiers().contains(Modifier.PUBLIC))
        return isNew(source, "import " + packageName + "." + name + ";");
    }
    for (String owner : List.of(JCSTRESS + "annotations.Expect", JCSTRESS + "annotations.Mode")) {
      TypeElement found = elements.getTypeElement(owner);
      for (Element constant : found == null ? List.<Element>of() : found.getEnclosedElements()) {
        if (constant.getSimpleName().contentEquals(name))
          return isNew(source, "import static " + owner + "." + name + ";");
      }
    }
    return false;
  }

  /** An import that this attempt has only just added also answers the later errors about its name. */
  private boolean isNew(Source source, String line) {
    if (source.imports.add(line))
      added.add(source.path + line);
    return added.contains(source.path + line);
  }

  private boolean isWrapped(Source source) {
    return trees.units.get(source).defs.last() instanceof JCClassDecl last
        && last.name.contentEquals(Trees.WRAPPER);
  }

  /** Leaves out the import or the annotation whose name is at this position, if there is one. */
  private boolean drop(Source source, int position) {
    for (com.sun.source.tree.ImportTree line :
        ((com.sun.source.tree.CompilationUnitTree) trees.units.get(source)).getImports()) {
      if (NEEDED_PACKAGES.stream().anyMatch(line.getQualifiedIdentifier().toString()::startsWith))
        return false;
    }
    int before = source.dropped.size();
    trees.units.get(source).accept(new TreeScanner() {
      @Override
      public void visitImport(JCImport tree) {
        consider(tree, (JCTree) ((com.sun.source.tree.ImportTree) tree).getQualifiedIdentifier());
      }

      @Override
      public void visitAnnotation(JCAnnotation tree) {
        if (!NEEDED_ANNOTATIONS.contains(String.valueOf(TreeInfo.name(tree.annotationType))))
          consider(tree, tree.annotationType);
      }

      private void consider(JCTree whole, JCTree name) {
        boolean isHere =
            whole.pos == position || position >= TreeInfo.getStartPos(name) && position <= name.pos;
        if (isHere && NEEDED_PACKAGES.stream().noneMatch(name.toString()::startsWith))
          source.dropped.add(whole.pos);
      }
    });
    return source.dropped.size() > before;
  }
}
