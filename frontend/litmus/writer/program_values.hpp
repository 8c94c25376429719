#pragma once

#include <vector>

#include "core/program/program.hpp"
#include "core/program/value_set.hpp"
#include "core/result/errors.hpp"

namespace jmm::litmus {

/// A superset of the values that each register and cell of a program's threads can hold. herd's
/// conditions and its x86 have few operations, and the others are spelled out value by value.
class ProgramValues {
 public:
  ProgramValues(const Program& program, const Deadline& deadline);

  [[nodiscard]] ValueSet of(Operand operand) const;
  [[nodiscard]] const ValueSet& of(CellId cell) const { return cells_.at(index(cell)); }
  /// Whether the operation gives the same on 64-bit words as it does at its own type.
  [[nodiscard]] static bool neverWraps(Op op, Type type, const ValueSet& left, const ValueSet& right);

 private:
  void step(const Action& action, std::vector<ValueSet>& memory);
  [[nodiscard]] ValueSet read(const Address& address) const;

  std::vector<ValueSet> registers_;
  std::vector<ValueSet> cells_;
};

}  // namespace jmm::litmus
