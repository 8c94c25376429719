#pragma once

// A machine in which the subject has been made, and whose threads, the *actors*, ask a director what to call.
// Whatever a director has to remember along a path lies on the *board*, an old object, so that it is part of
// the state and is undone with it.

#include <memory>
#include <set>

#include "checker/explorer/classes/history.hpp"
#include "checker/explorer/explorer.hpp"
#include "checker/explorer/places.hpp"
#include "checker/explorer/walk.hpp"
#include "checker/vm/call.hpp"

namespace jmm::explorer::classes {

/// What all jobs share.
struct Task {
  const subject::CompiledTest& test;
  const Options& options;
  const subject::ClassOutline& outline;
  subject::ClassPlan plan;

  /// The most calls in one execution.
  [[nodiscard]] std::size_t slots() const {
    return kMostBefore + static_cast<std::size_t>(options.calls) + kMostAfter;
  }
};

class Director {
 public:
  Director() = default;
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;
  virtual ~Director() = default;

  /// The actor's next call, or nothing if it has none left or the native stops.
  virtual std::optional<CallId> next(vm::Call& native, std::size_t actor) = 0;
  /// `object` is what an Answer::Kind::Object speaks of.
  virtual void finish(vm::Call& native, std::size_t actor, Answer answer, vm::Ref object) = 0;
};

class Stage {
 public:
  /// The board's cells. Each of the last five is the first of several: one for each actor, or for each slot.
  enum Place : std::uint8_t {
    kPhase = vm::kHeaderCells,
    kOrders,
    kThread,
    kCalling = kThread + kActors,
    kProgress = kCalling + kActors,
    kGate = kProgress + kActors,
    kObject = kGate + kActors,
  };

  /// Throws InputError if the subject cannot be made.
  Stage(const Task& task, Director& director);

  [[nodiscard]] Walk& walk() { return *walk_; }
  [[nodiscard]] vm::Runtime& runtime() { return machine_.runtime(); }
  [[nodiscard]] Places& places() { return places_; }
  /// The place in ClassPlan::constructors of the one that made the subject.
  [[nodiscard]] std::size_t constructor() const { return constructor_; }
  /// The classes of the results whose contents could not all be read.
  [[nodiscard]] const std::set<std::string>& partlyRead() const { return partlyRead_; }

  [[nodiscard]] vm::Slot get(Place place, std::size_t index = 0) const {
    return machine_.runtime().heap[cellOf(place, index)];
  }
  void set(Place place, std::size_t index, vm::Slot value) {
    runtime().heap.set(cellOf(place, index), value, place == kObject);
  }
  /// Tells the search that the order of this step matters to others that touch the cell. It orders nothing.
  void touch(Place place, std::size_t index, bool writes) {
    runtime().memory.touch(board_, cellOf(place, index), writes);
  }
  [[nodiscard]] vm::Access gateOf(std::size_t actor, vm::Access::Role role) const {
    return vm::Access::toSignal(board_, cellOf(kGate, actor) - board_, role);
  }

  /// From now on, all values that this call returns count as equal.
  void ignoreValuesOf(CallId call) { ignored_.insert(call); }
  [[nodiscard]] const std::set<CallId>& ignored() const { return ignored_; }

  /// The running thread starts the actors from 1 to `last`.
  void startActors(std::size_t last);
  /// That of an actor which has been started.
  [[nodiscard]] vm::Thread& threadOf(std::size_t actor) { return runtime().threads[get(kThread, actor)]; }

 private:
  [[nodiscard]] vm::Cell cellOf(Place place, std::size_t index) const {
    return board_ + place + static_cast<vm::Cell>(index);
  }
  void serve(vm::Call& native);
  void offerMaker(vm::Call& native);
  void takeResult(vm::Call& native, std::size_t actor);

  const Task& task_;
  Director& director_;
  vm::Machine machine_;
  Places places_;
  vm::Ref board_;
  std::vector<vm::Slot> methods_;  ///< By call.
  std::size_t constructor_ = 0;
  std::set<std::string> partlyRead_;
  std::set<CallId> ignored_;
  std::unique_ptr<Walk> walk_;
};

}  // namespace jmm::explorer::classes
