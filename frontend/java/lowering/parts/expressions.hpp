#pragma once

// The walk over a method's tree. It lowers operators itself, and hands the rest to the part that knows it.

#include <utility>

#include "frontend/java/lowering/parts/arrays.hpp"
#include "frontend/java/lowering/parts/atomics.hpp"
#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/calls.hpp"
#include "frontend/java/lowering/parts/classes.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/formatter.hpp"
#include "frontend/java/lowering/parts/handles.hpp"
#include "frontend/java/lowering/parts/loops.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/statements.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Expressions : ThreadPart {
 public:
  Expressions(const ThreadPart& common, CallStack& stack, Objects& objects, Memory& memory, Strings& strings,
              Exits& exits, Arrays& arrays, Boxes& boxes, Classes& classes, Calls& calls, Atomics& atomics,
              Handles& handles, Formatter& formatter, Loops& loops, Statements& statements)
      : ThreadPart(common),
        stack_(stack),
        objects_(objects),
        memory_(memory),
        strings_(strings),
        exits_(exits),
        arrays_(arrays),
        boxes_(boxes),
        classes_(classes),
        calls_(calls),
        atomics_(atomics),
        handles_(handles),
        formatter_(formatter),
        loops_(loops),
        statements_(statements) {}

  // These three are the Interpreter's.
  Term evaluate(const Node& node);
  void test(const Node& condition, bool when, Junction& to);

  /// As Java code would read it, so a constant variable touches no memory. A static one needs no object.
  Term readField(Field* field, Term object);

 private:
  Term evaluateKind(const Node& node);
  /// The node's children from `first` on, in order.
  Terms evaluateAll(const Node& node, std::size_t first = 0);
  /// Evaluates the operands of a Field or an Element, and makes its checks.
  Place placeOf(const Node& node);
  /// The value of an And or an Or.
  Term logical(const Node& node);
  /// An If, as a statement or with a value.
  Term conditional(const Node& node);
  Term binary(const Node& node);
  /// An Assign or a Modify.
  Term assign(const Node& node);
  Term concatenate(const Node& node);
  /// With a `fork`, returns of that constant jump there, and the result is that of the other paths.
  Term call(const Node& node, const Fork* fork);
  /// A New: an object, a string or a lambda.
  Term create(const Node& node);

  CallStack& stack_;
  Objects& objects_;
  Memory& memory_;
  Strings& strings_;
  Exits& exits_;
  Arrays& arrays_;
  Boxes& boxes_;
  Classes& classes_;
  Calls& calls_;
  Atomics& atomics_;
  Handles& handles_;
  Formatter& formatter_;
  Loops& loops_;
  Statements& statements_;
  /// While the value of `n = n + 1` is evaluated: its read of n, and the number of the modification.
  std::pair<const Node*, std::uint32_t> reread_;
  int depth_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace jmm::frontend
