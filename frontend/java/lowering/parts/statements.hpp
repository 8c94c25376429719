#pragma once

// The statements other than loops. Each method takes a node of its own kind.

#include <map>
#include <utility>

#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/formatter.hpp"
#include "frontend/java/lowering/parts/interpreter.hpp"
#include "frontend/java/lowering/parts/monitors.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Statements : ThreadPart {
 public:
  Statements(const ThreadPart& common, Interpreter& interpreter, CallStack& stack, SetUp& setUp,
             Monitors& monitors, Exits& exits, Boxes& boxes, Formatter& formatter)
      : ThreadPart(common),
        interpreter_(interpreter),
        stack_(stack),
        setUp_(setUp),
        monitors_(monitors),
        exits_(exits),
        boxes_(boxes),
        formatter_(formatter) {}

  /// Gives the value with which a Break leaves it, for a switch expression.
  Term target(const Node& node);
  /// A `break`, `continue`, `yield` or `return`.
  void breakOut(const Node& node);
  void switchCases(const Node& node);
  void tryCatch(const Node& node);
  void tryFinally(const Node& node);
  void synchronizedBlock(const Node& node);
  void assertion(const Node& node);

 private:
  /// Records, for Program::assertions, that the path has come to this `assert`.
  void noteReached(const Node& node);

  Interpreter& interpreter_;
  CallStack& stack_;
  SetUp& setUp_;
  Monitors& monitors_;
  Exits& exits_;
  Boxes& boxes_;
  Formatter& formatter_;
  /// For each `assert`: the register that says it was reached, and where that was last set.
  std::map<const Node*, std::pair<Term, std::size_t>> reachedAssertions_;
};

}  // namespace jmm::frontend
