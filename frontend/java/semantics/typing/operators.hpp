#pragma once

// Operators on typed operands, and the folding of constant expressions.

#include <optional>
#include <string>

#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

inline bool isNumeric(std::optional<Type> type) { return type && *type != Type::Boolean; }

/// How a constant prints. Nothing for any other node.
std::optional<std::string> constantText(const Node& node);

class Operators : TyperPart {
 public:
  Operators(const TyperPart& common, Conversions& conversions)
      : TyperPart(common), conversions_(conversions) {}

  /// Any but `&&` and `||`. It promotes the operands.
  const Node* binary(const ast::Word& sign, const Node* left, const Node* right);
  /// `+`, `-`, `~`, or `!` on an operand that is a boolean already.
  const Node* prefix(char sign, const Node* operand, const Span& span);
  /// Both operands are of `type`. If `swapped`, `op` takes the right one first.
  const Node* compute(Op op, Type type, const Node* left, const Node* right, const Span& span,
                      bool swapped = false);
  const Node* concatenate(const Node* left, const Node* right);

 private:
  Conversions& conversions_;
};

}  // namespace jmm::frontend
