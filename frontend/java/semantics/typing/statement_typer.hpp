#pragma once

// Statements. Every loop, `switch` and label becomes a Target that a Break leaves.

#include <string>
#include <vector>

#include "frontend/java/semantics/restore.hpp"
#include "frontend/java/semantics/typing/call_typer.hpp"
#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/expression_typer.hpp"
#include "frontend/java/semantics/typing/names.hpp"
#include "frontend/java/semantics/typing/operators.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

class StatementTyper : TyperPart {
  /// A statement that `break`, `continue` or `yield` can leave.
  struct Exit {
    std::vector<std::string> labels;
    const Node* broken = nullptr;
    const Node* continued = nullptr;
    bool takesPlainBreak = false;
    std::vector<Node*>* yields = nullptr;
    const JavaType* yielded = nullptr;
  };

 public:
  StatementTyper(const TyperPart& common, Conversions& conversions, Operators& operators, Scopes& scopes,
                 Names& names, CallTyper& calls, ExpressionTyper& expressions)
      : TyperPart(common),
        conversions_(conversions),
        operators_(operators),
        scopes_(scopes),
        names_(names),
        calls_(calls),
        expressions_(expressions) {}

  /// A statement in a scope of its own.
  const Node* nested(const ast::Statement& syntax);
  /// The statements from `first` on, in the present scope.
  const Node* sequence(const std::vector<ast::Statement>& statements, const Span& span,
                       std::size_t first = 0);
  /// A switch statement or, if it `givesResult`, a switch expression.
  const Node* switchBlock(const ast::Statement& syntax, bool givesResult, const JavaType* expected);
  /// Returns the value from the present method or lambda.
  const Node* returning(const Node* result, const Span& span);
  /// While the result lives, no jump can reach the statements around. It is for the body of a lambda.
  [[nodiscard]] Restore<std::vector<Exit>> hideExits() { return Restore(exits_, std::vector<Exit>{}); }

 private:
  /// `labels` are those just before it.
  const Node* statement(const ast::Statement& syntax, std::vector<std::string> labels = {});
  /// Declares them. One whose type is not supported is refused where it is used.
  const Node* variables(const ast::Variables& syntax);
  const Node* ifStatement(const ast::Statement& syntax);
  const Node* loop(const ast::Statement& syntax, std::vector<std::string> labels);
  /// A `return`, `break`, `continue` or `yield`.
  const Node* exit(const ast::Statement& syntax);
  const Node* tryStatement(const ast::Statement& syntax);
  /// The body of a `try`, inside its resources from the child `next` on.
  const Node* withResources(const ast::Statement& syntax, std::size_t next);
  /// Whether the case is taken. For an enum, `selector` is the ordinal.
  const Node* caseCondition(const ast::Statement& syntax, const Node* selector, Class* enumeration);

  Conversions& conversions_;
  Operators& operators_;
  Scopes& scopes_;
  Names& names_;
  CallTyper& calls_;
  ExpressionTyper& expressions_;
  std::vector<Exit> exits_;
};

}  // namespace jmm::frontend
