#pragma once

// Expressions. An `expected` type guides inference and converts nothing; it may be null.

#include "frontend/java/semantics/typing/call_typer.hpp"
#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/names.hpp"
#include "frontend/java/semantics/typing/operators.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/subtrees.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

class ExpressionTyper : TyperPart {
 public:
  ExpressionTyper(const TyperPart& common, Subtrees& subtrees, Conversions& conversions, Operators& operators,
                  Scopes& scopes, Names& names, CallTyper& calls)
      : TyperPart(common),
        subtrees_(subtrees),
        conversions_(conversions),
        operators_(operators),
        scopes_(scopes),
        names_(names),
        calls_(calls) {}

  /// It may be a call that gives no value.
  const Node* expression(const ast::Expression& syntax, const JavaType* expected = nullptr);
  /// One that must give a value.
  const Node* value(const ast::Expression& syntax, const JavaType* expected = nullptr);
  /// Converted to boolean.
  const Node* condition(const ast::Expression& syntax);
  /// As the value of a variable of this type, so it may be `{1, 2}`.
  const Node* initial(const ast::Expression& syntax, const JavaType& type);

 private:
  /// A run of binary operators of one precedence.
  const Node* chain(const ast::Expression& syntax);
  /// `x += y`, `++x` and `x++`.
  const Node* modify(const ast::Expression& syntax);
  const Node* conditional(const ast::Expression& syntax, const JavaType* expected);
  /// Declares `binding`, unless that is empty.
  const Node* instanceOf(const Node* tested, const ast::TypeName& name, const ast::Word& binding,
                         const Span& span);
  const Node* newArray(const ast::Expression& syntax);

  Subtrees& subtrees_;
  Conversions& conversions_;
  Operators& operators_;
  Scopes& scopes_;
  Names& names_;
  CallTyper& calls_;
};

}  // namespace jmm::frontend
