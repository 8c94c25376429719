#pragma once

// The access modes of VarHandle and of the atomic classes.

#include <optional>
#include <utility>

#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/choices.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Atomics : ThreadPart {
 public:
  Atomics(const ThreadPart& common, SetUp& setUp, Choices& choices, Rounds& rounds, Memory& memory,
          Boxes& boxes)
      : ThreadPart(common),
        setUp_(setUp),
        choices_(choices),
        rounds_(rounds),
        memory_(memory),
        boxes_(boxes) {}

  /// Gives what the access method gives. The operands are of the variable's type.
  Term access(const Place& place, const AccessMode& mode, const Terms& operands);

 private:
  /// A read-modify-write. Gives the old value.
  Term update(const Place& place, Mode mode, Op op, Term value, std::optional<Term> expected);
  /// Gives the old value and whether it was the expected one.
  std::pair<Term, Term> compareAndSet(const Place& place, Mode mode, Term expected, Term value);

  SetUp& setUp_;
  Choices& choices_;
  Rounds& rounds_;
  Memory& memory_;
  Boxes& boxes_;
};

}  // namespace jmm::frontend
