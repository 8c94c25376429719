#pragma once

// The code of one thread as it is written, and what is known on the path that is being followed.
// Operations on constants fold, and a jump on a constant is followed or dropped. Where paths meet, values
// that differ move to a new register, which each path assigns just before it jumps.

#include "frontend/java/lowering/cell_map.hpp"
#include "frontend/java/lowering/heap.hpp"

namespace jmm::frontend {

struct RegisterInfo {
  bool isReference = false;
  ObjectSet candidates;
  std::optional<Value> maximum;  ///< If it is known to lie between 0 and this.
  /// For a condition: the reference that it is about, and what that can be if it is true and if not.
  Term subject;
  ObjectSet whenTrue;
  ObjectSet whenFalse;
  /// For a comparison with Eq or Ne.
  Term left;
  Term right;
  bool equalWhen = true;
};

/// A compare-and-set, which has changed nothing on a path where it is known to have failed.
struct Attempt {
  Tick tick = 0;
  Term old;
  Term expected;
  Term success;
};

struct State {
  std::vector<Term> locals;  ///< Of every call in progress.
  /// The cells that only this thread writes, where they differ from their initial values.
  CellMap memory;
  std::vector<std::pair<Term, ObjectSet>> narrowed;
  std::vector<const Class*> initialised;
  ObjectSet running;  ///< The threads that this one may have started and not joined.
  Tick lastEffect = 0;
  Tick lastAccess = 0;
  std::vector<Attempt> attempts;
  /// A monitor that was taken after the last access, or null.
  Term justLocked = Term::constant(0);
  Span slept;  ///< A sleep with no synchronisation after it.
};

/// A place ahead that paths jump to.
struct Junction {
  struct Edge {
    State state;
    std::size_t jump = 0;
    Tick tick = 0;
    Term value;
  };

  std::size_t height = 0;  ///< The locals that survive.
  std::vector<Edge> edges;
};

class Flow {
 public:
  Flow(Heap& heap, std::deque<RegisterInfo>& registers) : heap_(heap), registers_(registers) {}

  State state;
  Span span;

  [[nodiscard]] bool live() const { return live_; }
  /// Nothing follows on this path.
  void stop() { live_ = false; }
  [[nodiscard]] std::size_t position() const { return code_.size(); }
  /// The jumps that did not fold.
  [[nodiscard]] std::uint64_t branchCount() const { return branches_; }
  /// A sum over the comparisons that folded. A loop in which it moves differently each round is counting.
  [[nodiscard]] std::uint64_t signature() const { return signature_; }
  void setSignature(std::uint64_t signature) { signature_ = signature; }

  void emit(Action action, std::uint32_t modification = 0);
  /// Puts an instruction before the one at `at`; those at one place go in the order of their ticks.
  void insert(std::size_t at, Tick tick, Instruction instruction);
  LabelId newLabel() { return static_cast<LabelId>(labels_++); }
  Code finish();

  Term newRegister();
  Term newReference(ObjectSet candidates);
  RegisterInfo& info(Term term) { return registers_[term.id()]; }
  [[nodiscard]] Operand operand(Term term) const;
  [[nodiscard]] ObjectSet candidates(Term reference) const { return candidatesIn(state, reference); }

  Term compute(Op op, Type type, Term left, Term right = Term::constant(0));
  Term negate(Term condition);
  /// These two are for conditions that the front end makes, so a constant operand decides them.
  Term both(Term a, Term b);
  Term either(Term a, Term b);
  Term select(Term condition, Term ifTrue, Term ifFalse);
  /// `value`, with a dependency on `reference`.
  Term dependent(Term value, Term reference);
  Term copy(Term value);
  /// Whether the reference is one of these; a constant if its candidates decide it.
  Term memberOf(Term reference, const ObjectSet& objects);

  [[nodiscard]] Junction junction() const { return {state.locals.size()}; }
  void jump(Junction& to, Term value = {});
  /// With `dependency`, a branch that candidates decide is still emitted, as its control dependency counts.
  void jumpIf(Term condition, bool when, Junction& to, bool dependency = false);
  /// Continues at the junction, with `value` for the path that runs into it. Gives the value that arrives.
  Term bind(Junction& junction, Term value = {});

 private:
  struct Insertion {
    std::size_t at;
    Tick tick;
    Instruction instruction;
  };
  using Merged = std::vector<std::pair<std::vector<Term>, Term>>;

  [[nodiscard]] ObjectSet candidatesIn(const State& known, Term reference) const;
  [[nodiscard]] bool isReference(Term term) const;
  void assume(State& known, Term condition, bool holds);
  Term mergeValues(const Junction& junction, std::vector<Term> values, Merged& merged);
  State mergeStates(const Junction& junction, Merged& merged);

  Heap& heap_;
  std::deque<RegisterInfo>& registers_;
  Code code_;
  std::vector<Insertion> insertions_;
  bool live_ = true;
  std::uint32_t labels_ = 0;
  std::uint64_t branches_ = 0;
  std::uint64_t signature_ = 0;
};

}  // namespace jmm::frontend
