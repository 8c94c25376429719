#pragma once

// Loads and stores. An access is emitted unless its result is the same in every execution of every model:
//  - a cell that no thread writes has its initial value;
//  - a cell that one thread writes has, for that thread, the last value that it stored, and for a thread
//    that it starts after its last store, the same;
//  - a store that no Load can read is dropped.
// All three need a constant address, so no dependency is lost, and a plain access or a library cell.

#include <optional>
#include <set>
#include <vector>

#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// A variable in memory. It has no cells on a dead path.
struct Place {
  Term object;
  Term offset;
  std::vector<HeapCellId> cells;  ///< Those that it can be.
  Type type = Type::Int;
  Mode mode = Mode::Plain;  ///< That of an ordinary access.
  bool perThread = false;
  std::uint32_t modification = 0;  ///< For the Instruction.

  [[nodiscard]] bool isDirect() const { return object.isFixed() && offset.isFixed(); }
};

class Memory : ThreadPart {
 public:
  Memory(const ThreadPart& common, SetUp& setUp, Rounds& rounds)
      : ThreadPart(common), setUp_(setUp), rounds_(rounds) {}

  /// The object is not null, and has a cell at that offset.
  Place placeAt(Term object, std::uint32_t offset);
  Term load(const Place& place, Mode mode);
  void store(const Place& place, Term value, Mode mode);
  /// For a cell that is set once. With `dependency`, a known value still depends on the reference.
  Term loadFixed(const Place& place, bool dependency);
  /// Sets such a cell of a constant object.
  void storeFixed(const Place& place, Term value);
  /// Of an array or a string that is not null.
  Term lengthOf(Term array);
  /// Ends a constructor: freezes the final fields that the class itself declares.
  void freeze(Class* declared, Term object);
  void fence(FenceKind kind);

  // For the parts that write accesses of their own.

  /// A register for what a Load or an Update reads.
  Term resultOf(const Place& place);
  /// Records what a Store or an Update may write. Returns whether it must be emitted.
  bool noteStore(const Place& place, Term value, Mode mode);
  [[nodiscard]] Address addressOf(const Place& place) const;
  /// Writes the instruction and counts it as an event. Throws LimitReached past kMaxEvents.
  void emitAccess(Action action, const Place& place);

 private:
  /// What a load gives in every execution, if that is one term.
  std::optional<Term> knownValue(HeapCellId id, Mode mode);
  /// Whether the only writer of a cell may keep its value in a register. The variables of a litmus-style test
  /// stay in memory, so that its code is what a reader expects.
  [[nodiscard]] bool isForwarded(HeapCellId id, Mode mode) const;

  SetUp& setUp_;
  Rounds& rounds_;
  std::set<HeapCellId> writtenByEpilogue_;
};

}  // namespace jmm::frontend
