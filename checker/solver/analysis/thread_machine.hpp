#pragma once

// One thread of an event graph as a state machine over its accesses.
//
// The thread's terms become straight-line code, in which each is computed as early as it can be and
// forgotten after its last use. Two runs that agree on what still matters thus reach the same state.
// A condition that belongs to another thread, such as whether that one finishes, may go either way, so the
// machine may have more runs than the thread, and never fewer.

#include <map>
#include <vector>

#include "checker/solver/events/event_graph.hpp"

namespace jmm::checker {

class ThreadMachine {
 public:
  /// The thread starts in state 0.
  using StateId = std::uint32_t;

  struct Access {
    EventId event;
    CellId cell;
    Value written;
    StateId at;  ///< The state in which it is the only one.
  };

  struct State {
    EventId passed;            ///< No event from this one on has run.
    std::vector<Access> next;  ///< Any one of these may come next.
    bool mayEnd = false;       ///< The thread may do nothing more, and leave the execution's end normal.
  };

  /// Thrown when the budget is used up.
  struct TooLarge {};

  /// Adds to `directions` each branch that it sees taken, as 2 * branch + 1, or not taken, as 2 * branch.
  /// Takes its work from `budget`.
  ThreadMachine(const Program& program, const EventGraph& graph, ThreadId thread, BitSet& directions,
                std::int64_t& budget);

  /// The reference lasts until the next call of `after`.
  const State& operator[](StateId id) const { return states_[id]; }
  /// Whether it matters to the thread that this write is silent.
  [[nodiscard]] bool notesSilence(const Access& write) const;
  /// `result` is the value that a read returns, or whether a write is silent.
  StateId after(const Access& access, Value result);

 private:
  using Slot = std::uint32_t;

  struct Command {
    enum class Kind : std::uint8_t { Compute, Choose, Access, Branch, Halt };

    Kind kind;
    std::uint32_t subject;         ///< The number of the term, event or branch.
    std::vector<TermId> operands;  ///< Of an access, a branch or a halt, the guard is first.
    TermId result = kFalse;        ///< kFalse if there is none.
    std::vector<Slot> freed;
  };

  struct Frame {
    std::uint32_t step = 0;
    EventId passed = 0;
    bool stoppedShort = false;
    std::vector<Value> slots;

    auto operator<=>(const Frame&) const = default;
  };

  [[nodiscard]] std::vector<Command> listEffects(const Program& program, ThreadId thread) const;
  [[nodiscard]] std::vector<bool> findFreeConditions(ThreadId thread) const;
  void schedule(std::vector<Command> effects, const std::vector<bool>& free);
  void assignSlots();

  [[nodiscard]] bool isFixed(TermId term) const;
  [[nodiscard]] Value valueOf(const Frame& frame, TermId term) const;
  void finishCommand(Frame& frame, Value result) const;
  StateId settle(Frame frame);
  State describe(const Frame& frame, StateId id);

  const EventGraph& graph_;
  BitSet* directions_;
  std::int64_t* budget_;
  TermId started_ = kTrue;  ///< Taken as true, since the thread's first read waits for its start anyway.
  std::vector<Command> commands_;
  std::vector<Slot> slotOf_;  ///< By term.
  Slot slotCount_ = 0;

  std::map<Frame, StateId> ids_;
  std::vector<const Frame*> frames_;
  std::vector<State> states_;
  std::vector<std::map<Value, StateId>> successors_;
};

}  // namespace jmm::checker
