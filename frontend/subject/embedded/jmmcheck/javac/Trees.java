package jmmcheck.javac;

import com.sun.source.util.*;
import com.sun.tools.javac.parser.*;
import com.sun.tools.javac.tree.*;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.util.*;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.tools.JavaFileObject;

/** Edits the syntax trees of one attempt as they are parsed, which moves nothing in the user's text. */
final class Trees implements TaskListener {
  static final String WRAPPER = "$Mj";

  final Map<Source, JCCompilationUnit> units = new LinkedHashMap<>();
  boolean foundMisfit;
  private final Job job;
  private final Map<String, String> inferredTypes;
  private final Context context;

  Trees(Job job, Map<String, String> inferredTypes, Context context) {
    this.job = job;
    this.inferredTypes = inferredTypes;
    this.context = context;
  }

  static Source sourceOf(JavaFileObject file) {
    return file instanceof Source source ? source : null;
  }

  /** The job's addition is parsed as if it stood here, past the end of its class's file. */
  static int startOfAddition(String text) {
    return text.length() + 16;
  }

  @Override
  public void finished(TaskEvent event) {
    JCCompilationUnit unit = (JCCompilationUnit) event.getCompilationUnit();
    if (event.getKind() == TaskEvent.Kind.PARSE)
      edit(sourceOf(unit.sourcefile), unit);
    if (event.getKind() != TaskEvent.Kind.ENTER)
      return;
    for (JCClassDecl declared : classesIn(unit.defs)) {
      if (declared.name.contentEquals(WRAPPER) && declared.sym != null)
        rename(declared.defs, prefixOf(unit));
    }
  }

  /** The binary names of the classes that are not local, in the order of their files. */
  Set<String> classNames() {
    Set<String> names = new LinkedHashSet<>();
    for (JCCompilationUnit unit : units.values()) {
      for (List<JCClassDecl> next = classesIn(unit.defs); next.nonEmpty();
           next = next.tail.appendList(classesIn(next.head.defs))) {
        if (next.head.sym != null)
          names.add(next.head.sym.flatname.toString());
      }
    }
    return names;
  }

  private void edit(Source source, JCCompilationUnit unit) {
    units.put(source, unit);
    boolean fits = source.binaryName == null;
    for (JCClassDecl declared : classesIn(unit.defs)) {
      fits |= (prefixOf(unit) + declared.name).equals(source.binaryName);
      if (declared.name.contentEquals(WRAPPER))
        setInferredTypes(declared);
    }
    if (!fits)
      source.misfit = foundMisfit = true;
    if (job.addition != null)
      addMember(source, unit.defs, prefixOf(unit), prefixOf(unit));
    if (!source.dropped.isEmpty())
      drop(unit, source.dropped);
    if (source.imports.isEmpty())
      return;
    List<JCTree> imports = parser(String.join("", source.imports)).parseCompilationUnit().defs;
    unit.defs = unit.getPackage() == null ? unit.defs.prependList(imports)
                                          : unit.defs.tail.prependList(imports).prepend(unit.defs.head);
  }

  private void setInferredTypes(JCClassDecl wrapper) {
    for (JCTree member : wrapper.defs) {
      if (member instanceof JCVariableDecl field && inferredTypes.containsKey(field.name.toString()))
        field.vartype = parser(inferredTypes.get(field.name.toString())).parseType();
    }
  }

  private void addMember(Source source, List<JCTree> members, String prefix, String packagePrefix) {
    for (JCClassDecl declared : classesIn(members)) {
      String name = prefix + declared.name;
      addMember(source, declared.defs, declared.name.contentEquals(WRAPPER) ? packagePrefix : name + "$",
          packagePrefix);
      if (!name.equals(job.additionOwner))
        continue;
      try {
        String opening = "class A {";
        String padding = " ".repeat(startOfAddition(source.getCharContent(true)) - opening.length());
        JCTree holder = parser(padding + opening + job.addition + "}").parseCompilationUnit().defs.head;
        declared.defs = declared.defs.appendList(((JCClassDecl) holder).defs);
      } catch (IOException fault) {
        throw new UncheckedIOException(fault);
      }
    }
  }

  private static void drop(JCCompilationUnit unit, Set<Integer> positions) {
    unit.defs = without(unit.defs, positions);
    unit.accept(new com.sun.tools.javac.tree.TreeScanner() {
      @Override
      public void visitModifiers(JCModifiers modifiers) {
        modifiers.annotations = without(modifiers.annotations, positions);
      }
    });
  }

  private static <T extends JCTree> List<T> without(List<T> trees, Set<Integer> positions) {
    ListBuffer<T> kept = new ListBuffer<>();
    for (T tree : trees) {
      if (!positions.contains(tree.pos))
        kept.add(tree);
    }
    return kept.toList();
  }

  /** The classes of a wrapped file get the names that they would have had at its top level. */
  private void rename(List<JCTree> members, String prefix) {
    for (JCClassDecl declared : classesIn(members)) {
      if (declared.sym == null)
        continue;
      declared.sym.flatname = Names.instance(context).fromString(prefix + declared.name);
      rename(declared.defs, prefix + declared.name + "$");
    }
  }

  private static List<JCClassDecl> classesIn(List<JCTree> members) {
    ListBuffer<JCClassDecl> classes = new ListBuffer<>();
    for (JCTree member : members) {
      if (member instanceof JCClassDecl declared)
        classes.add(declared);
    }
    return classes.toList();
  }

  private static String prefixOf(JCCompilationUnit unit) {
    return unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
  }

  private Parser parser(String text) {
    return ParserFactory.instance(context).newParser(text, false, false, false);
  }
}
