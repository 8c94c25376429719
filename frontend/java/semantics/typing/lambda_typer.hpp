#pragma once

// Lambdas and method references. Each is a class with one method.

#include "frontend/java/semantics/typing/call_typer.hpp"
#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/expression_typer.hpp"
#include "frontend/java/semantics/typing/names.hpp"
#include "frontend/java/semantics/typing/overloads.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/statement_typer.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

class LambdaTyper : TyperPart {
 public:
  LambdaTyper(const TyperPart& common, Conversions& conversions, Scopes& scopes, Names& names,
              Overloads& overloads, CallTyper& calls, ExpressionTyper& expressions,
              StatementTyper& statements)
      : TyperPart(common),
        conversions_(conversions),
        scopes_(scopes),
        names_(names),
        overloads_(overloads),
        calls_(calls),
        expressions_(expressions),
        statements_(statements) {}

  /// A New of that class. `target` is the functional interface; null is an error.
  const Node* function(const ast::Expression& syntax, const JavaType* target);
  /// Whether it suits an interface that returns something, such as `target`, better than one that does not.
  bool givesValue(const ast::Expression& syntax, const JavaType& target);

 private:
  const Node* lambdaBody(const ast::Expression& syntax, Method* method);
  /// `bound` holds the receiver of `value::method`.
  const Node* referenceBody(const ast::Expression& syntax, Method* method, const Meaning& qualifier,
                            Field* bound);

  Conversions& conversions_;
  Scopes& scopes_;
  Names& names_;
  Overloads& overloads_;
  CallTyper& calls_;
  ExpressionTyper& expressions_;
  StatementTyper& statements_;
};

}  // namespace jmm::frontend
