#pragma once

#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

/// Java nests, so some parts must type syntax that only a part above them knows. They do it through this.
/// Each method is that of the same name in ExpressionTyper, StatementTyper or LambdaTyper.
class Subtrees {
 public:
  const Node* value(const ast::Expression& syntax) { return value(syntax, nullptr); }
  virtual const Node* value(const ast::Expression& syntax, const JavaType* expected) = 0;
  virtual const Node* initial(const ast::Expression& syntax, const JavaType& type) = 0;
  virtual const Node* switchBlock(const ast::Statement& syntax, bool givesResult,
                                  const JavaType* expected) = 0;
  virtual const Node* function(const ast::Expression& syntax, const JavaType* target) = 0;
  virtual bool givesValue(const ast::Expression& syntax, const JavaType& target) = 0;

 protected:
  ~Subtrees() = default;
};

}  // namespace jmm::frontend
