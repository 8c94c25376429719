#pragma once

// Finds which cells each access can reach, and turns its byte address into the number of a cell.
//
// The threads' code arrives with raw addresses: `object` is a byte address and `offset` the size of the
// access. A flow-insensitive analysis gives each register and cell its possible values; it is precise
// enough because a register is assigned once, or once on each path into a join.

#include <vector>

#include "core/program/value_set.hpp"
#include "frontend/litmus/emitter.hpp"
#include "frontend/litmus/variables.hpp"

namespace jmm::litmus {

struct Possible {
  ValueSet values;                     ///< A few, or else any at all.
  std::vector<std::size_t> variables;  ///< Sorted: those whose address it may be derived from.

  /// Returns whether it grew.
  bool absorb(const Possible& other);
};

class Pointers {
 public:
  /// Without `wantsValues`, only the possible values that are addresses are sure to be found.
  Pointers(const Program& program, Variables& variables, bool wantsValues, const Deadline& deadline);

  [[nodiscard]] Possible of(Operand operand) const;
  [[nodiscard]] Possible of(CellId cell) const;
  /// The possible values that are addresses. If they are not known, those of every cell that is in reach.
  [[nodiscard]] std::vector<Value> addressesIn(const Possible& possible) const;

  /// Makes the program's cells and rewrites its addresses. An access that may miss every cell goes to a
  /// spare one instead, and the epilogue cuts such executions; a branch would add a dependency.
  void resolve(Program& program);

 private:
  [[nodiscard]] bool needsAnalysis(const Program& program) const;
  bool step(const Action& action);
  bool assign(Register target, const Possible& possible) {
    return registers_[index(target)].absorb(possible);
  }
  [[nodiscard]] std::vector<std::pair<Value, CellId>> targetsOf(const Possible& pointer) const;
  [[nodiscard]] Possible read(const Address& address) const;
  bool write(const Address& address, const Possible& value);
  void noteSizes(const Address& address, const Span& span);
  Address locate(const Address& raw, Emitter& out, Program& program);

  Variables& variables_;
  std::vector<Possible> registers_;
  std::vector<Possible> cells_;
  std::vector<std::pair<Register, Span>> misses_;  ///< Each is 1 if its access reached no cell.
};

}  // namespace jmm::litmus
