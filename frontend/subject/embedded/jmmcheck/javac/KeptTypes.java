package jmmcheck.javac;

import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;

/**
 * The types of the fields that keep those locals of a thread block whose own types cannot be written down.
 */
final class KeptTypes {
  private static final String OBJECT = "java.lang.Object";

  private KeptTypes() {}

  /** For each of the fields, the type of what is assigned to it, as source. */
  static Map<String, String> find(JCCompilationUnit unit, Set<String> fields) {
    Map<String, String> types = new HashMap<>();
    for (String field : fields) types.put(field, OBJECT);
    unit.accept(new TreeScanner() {
      @Override
      public void visitAssign(JCAssign tree) {
        boolean isCopy = tree.lhs instanceof JCIdent && tree.rhs instanceof JCIdent && tree.rhs.type != null;
        if (isCopy)
          types.replace(tree.lhs.toString(), spell(tree.rhs.type.baseType()));
        super.visitAssign(tree);
      }
    });
    return types;
  }

  /** A local or anonymous class has no name outside its block, so a supertype stands in. */
  private static String spell(TypeMirror type) {
    if (type.getKind().isPrimitive())
      return type.getKind().name().toLowerCase(Locale.ROOT);
    if (type.getKind() == TypeKind.ARRAY)
      return spell(((ArrayType) type).getComponentType()) + "[]";
    if (type.getKind() == TypeKind.TYPEVAR)
      return spell(((TypeVariable) type).getUpperBound());
    if (type.getKind() != TypeKind.DECLARED)
      return OBJECT;
    TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
    if (element.getNestingKind() == NestingKind.LOCAL || element.getNestingKind() == NestingKind.ANONYMOUS) {
      boolean plain = element.getSuperclass().toString().equals(OBJECT) && !element.getInterfaces().isEmpty();
      return spell(plain ? element.getInterfaces().get(0) : element.getSuperclass());
    }
    StringJoiner arguments = new StringJoiner(", ", "<", ">").setEmptyValue("");
    for (TypeMirror argument : ((DeclaredType) type).getTypeArguments()) {
      if (argument.getKind() == TypeKind.DECLARED || argument.getKind() == TypeKind.ARRAY) {
        arguments.add(spell(argument));
      } else {
        TypeMirror bound = argument instanceof WildcardType wildcard ? wildcard.getExtendsBound() : null;
        arguments.add(
            bound != null && bound.getKind() == TypeKind.DECLARED ? "? extends " + spell(bound) : "?");
      }
    }
    return element.getQualifiedName() + arguments.toString();
  }
}
