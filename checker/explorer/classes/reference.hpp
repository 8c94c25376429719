#pragma once

// What the class does when its calls are made one at a time: an automaton, worked out as it is asked for on a
// machine of its own. Its states are that machine's between two calls, so all orders that lead to the same
// state share what follows. Each call is made by the actor that makes it in the scenario, since a class may
// know its callers.

#include <unordered_map>

#include "checker/explorer/classes/stage.hpp"

namespace jmm::explorer::classes {

class Reference final : private Director {
 public:
  using StateId = std::uint32_t;

  struct Return {
    Answer answer;
    /// For an object, its place among the distinct ones that calls have got on the way to `to`.
    std::size_t object = 0;
    StateId to = 0;
  };

  /// There are several ways only if the class draws numbers, has time-outs or runs threads.
  struct Effect {
    std::vector<Return> returns;
    bool mayBlock = false;
  };

  /// Thrown when the machine has learnt something. All states are forgotten, and the caller has to start
  /// again.
  struct Forgot {};

  /// What differs from the usual machine, once the subject has been made.
  enum class Shift : std::uint8_t { Nothing, Seeds, SeedsAndClocks };

  explicit Reference(const Task& task, Shift shift = Shift::Nothing);

  /// Those in which the subject has just been made.
  const Effect& starts();
  const Effect& effectOf(StateId state, std::size_t actor, CallId call);
  [[nodiscard]] Stage& stage() { return stage_; }
  [[nodiscard]] Shift shift() const { return shift_; }
  /// Throws Forgot.
  [[noreturn]] void forget();

 private:
  struct State {
    std::optional<StateId> from;
    std::size_t actor = 0;
    CallId call = 0;
    std::vector<Choice> choices;
  };

  std::optional<CallId> next(vm::Call& native, std::size_t actor) override;
  void finish(vm::Call& native, std::size_t actor, Answer answer, vm::Ref object) override;

  /// Takes the walk to where the steps of `way` begin.
  void prepare(const State& way);
  void goTo(StateId state);
  /// Whether every actor waits for a call.
  bool isBetweenCalls();
  /// Tries every way in which the call of `way` can go.
  Effect explore(State way);
  Effect exploreLocated(const State& way);
  void forgetIfLearnt();
  void applyShift(const vm::Thread& thread);

  const Task& task_;
  Shift shift_;
  Stage stage_;
  std::vector<State> states_;
  std::unordered_map<Hash, StateId, HashOfHash> ids_;
  std::optional<Effect> starts_;
  std::unordered_map<std::uint64_t, Effect> effects_;
  std::vector<std::pair<StateId, Walk::Mark>> path_;  ///< The states that the walk has come through.
  Return last_;
};

}  // namespace jmm::explorer::classes
