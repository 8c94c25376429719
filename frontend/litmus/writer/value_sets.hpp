#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/program/program.hpp"
#include "core/result/errors.hpp"

namespace jmm::litmus {

/// A superset of the values that each register and cell of a program's threads can hold. herd's
/// conditions and its x86 have few operations, and the others are spelled out value by value.
class ValueSets {
 public:
  /// Nothing if there are too many.
  using Values = std::optional<std::set<Value>>;

  ValueSets(const Program& program, const Deadline& deadline);

  [[nodiscard]] Values of(Operand operand) const;
  [[nodiscard]] const Values& of(CellId cell) const { return cells_.at(index(cell)); }
  /// Whether the operation gives the same on 64-bit words as it does at its own type.
  [[nodiscard]] static bool neverWraps(Op op, Type type, const Values& left, const Values& right);

 private:
  void step(const Action& action, std::vector<Values>& memory);
  [[nodiscard]] Values read(const Address& address) const;

  std::vector<Values> registers_;
  std::vector<Values> cells_;
};

}  // namespace jmm::litmus
