#pragma once

// The bodies of methods, constructors and initialisers, with what Java adds to them.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontend/java/semantics/typing/call_typer.hpp"
#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/expression_typer.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/statement_typer.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

class BodyTyper : TyperPart {
 public:
  BodyTyper(const TyperPart& common, Conversions& conversions, Scopes& scopes, CallTyper& calls,
            ExpressionTyper& expressions, StatementTyper& statements)
      : TyperPart(common),
        conversions_(conversions),
        scopes_(scopes),
        calls_(calls),
        expressions_(expressions),
        statements_(statements) {}

  /// That of the root method, which has its signature.
  const Node* body();
  /// Makes the root method return an expression over these parameters. See World::wrap.
  const Node* wrap(const ast::Expression& syntax,
                   const std::vector<std::pair<std::string, JavaType>>& parameters,
                   std::optional<Type> required);

 private:
  /// Gives a read of each.
  Nodes declareParameters();
  /// The other constructor, the fields' initialisers, the written body, and a record's assignments.
  const Node* constructorBody(const Nodes& parameters);
  /// The initialisers of fields and the blocks, in the order of the source.
  const Node* initialiserBody(bool isStatic);
  /// Makes the constant and assigns it to its field.
  const Node* enumConstant(const ast::Expression& syntax, Value ordinal);
  /// A native method of an atomic class is the access of that name to its `value`, or to an element of its
  /// `array`.
  const Node* atomicBody(const Nodes& parameters);

  Conversions& conversions_;
  Scopes& scopes_;
  CallTyper& calls_;
  ExpressionTyper& expressions_;
  StatementTyper& statements_;
};

}  // namespace jmm::frontend
