#pragma once

// Unrolling. A round is one of three things:
//  - counted: the constants that the loop's condition compares have moved on. It costs nothing towards
//    --unroll, and is what --shrink cuts;
//  - provably idle: it changes nothing, so one copy stands for all;
//  - anything else. Its RoundEnd says how the checker can tell that it was idle, and after enough of
//    these comes a Cut.
// Telling them apart is a matter of cost alone: unrolling further is always exact, and a Cut is always safe.

#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/interpreter.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Loops : ThreadPart {
 public:
  Loops(const ThreadPart& common, Interpreter& interpreter, CallStack& stack, SetUp& setUp, Rounds& rounds,
        Exits& exits)
      : ThreadPart(common),
        interpreter_(interpreter),
        stack_(stack),
        setUp_(setUp),
        rounds_(rounds),
        exits_(exits) {}

  void unroll(const Node& node);

 private:
  /// Whether a counted loop ends here although its condition holds. `before` is the activity at its start.
  bool cutsShort(int completed, const Activity& before);

  Interpreter& interpreter_;
  CallStack& stack_;
  SetUp& setUp_;
  Rounds& rounds_;
  Exits& exits_;
};

}  // namespace jmm::frontend
