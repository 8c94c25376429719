#pragma once

// The rounds of loops that are being lowered, outermost first. Each remembers how it began, so that its end
// can say under which condition it was idle (see RoundEnd).

#include <utility>
#include <vector>

#include "frontend/java/lowering/parts/call_stack.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// Counts that tell what a loop has done since it began.
struct Activity {
  std::uint64_t starts = 0;
  std::uint64_t joins = 0;
  std::uint64_t sharedAccesses = 0;
  std::uint64_t prints = 0;
};

class Rounds : ThreadPart {
 public:
  Rounds(const ThreadPart& common, CallStack& stack, SetUp& setUp)
      : ThreadPart(common), stack_(stack), setUp_(setUp) {}

  /// Begins a round of a loop of the running method.
  void open(const Node& node);
  /// Ends it, and returns whether another copy must follow. `mayBeEndless` says that nothing which steers the
  /// loop has changed.
  bool close(const Node& node, bool& mayBeEndless);
  [[nodiscard]] bool empty() const { return open_.empty(); }

  /// If `kept`, the open rounds must not be left out. If `finite`, they cannot repeat for ever.
  void mark(Term kept, Term finite);
  /// Being stuck in the innermost round is a deadlock, not a hang.
  void markBlocking() { open_.back().blocks = true; }
  /// The thread lets go of a monitor that it took at `since`. If that was before a round began, leaving the
  /// round out would fuse two critical sections. That loses nothing only if one of them is empty so far.
  void splitSection(Term monitor, Tick since);
  /// Whether the innermost round may be kept although it only waits, because the round before it worked.
  [[nodiscard]] bool mayOnlyWait() const { return open_.back().mayOnlyWait; }

  Activity& activity() { return activity_; }

 private:
  struct Round {
    std::size_t position = 0;
    Tick start = 0;
    /// Two hidden locals: whether leaving the round out would lose something, and whether it cannot repeat
    /// for ever.
    std::size_t flags = 0;
    Terms locals;
    CellMap memory;
    Term justLocked;
    std::uint64_t setUpChanges = 0;
    bool blocks = false;
    bool mayOnlyWait = false;
  };

  /// RoundEnd's sameLocals and sameControl.
  std::pair<Term, Term> compare(const Node& node, const Round& round);
  /// A constant wherever the terms decide it. A value that is not defined equals any.
  Term sameValue(Term a, Term b, Type type);

  CallStack& stack_;
  SetUp& setUp_;
  std::vector<Round> open_;
  Activity activity_;
};

}  // namespace jmm::frontend
