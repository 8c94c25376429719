#pragma once

// A Java virtual machine whose threads take turns as it is told, and whose steps can be undone.
//
// It starts out *alone*: one thread runs, and nothing is observed or undone. `settle` makes the state that it
// has come to the first of a search.

#include "checker/vm/steering.hpp"
#include "core/result/errors.hpp"

namespace jmm::vm {

/// Sees each instruction, at a great cost in speed.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;

  virtual void before() = 0;
  virtual void after(Stop stop) = 0;
};

/// Its methods throw Unsupported, Unlinkable, LimitReached, and InputError for a damaged class file.
class Machine {
 public:
  struct Mark {
    Heap::Mark heap;
    Threads::Mark threads;
  };

  /// Starts the JDK. The thread "main" then exists, with no frame.
  Machine(const classfile::ClassPath& path, const Settings& settings);

  [[nodiscard]] Runtime& runtime() { return vm_; }
  [[nodiscard]] const Runtime& runtime() const { return vm_; }

  /// Gives the thread "main" its first frame, in a static method.
  void launch(Method& entry, std::span<const Slot> arguments = {});
  void settle(Observer& observer);
  /// In the settled state: initialises the late classes, and settles again.
  void initialiseLateClasses();

  [[nodiscard]] Mark mark() { return {vm_.heap.mark(), vm_.threads.mark()}; }
  void undo(const Mark& mark);

  /// The execution is over.
  [[nodiscard]] bool hasStopped() const { return vm_.heap[vm_.world + kHalted] < 0; }
  /// Adds the steps that can come next; see Waits::listMoves.
  void listMoves(bool spinning, std::vector<Move>& moves) const;

  // One step: `begin`, `run` until it returns anything but Tired or until it has been enough, and `end`.
  void begin(Move move, std::uint32_t option);
  Stop run(std::uint64_t ticks);
  /// Whether the step may end where the thread has tired.
  [[nodiscard]] bool canEnd() const { return !vm_.turn.thread->top().isOneStep; }
  void end();

  /// Grows with all that the machine keeps from one execution to the next, apart from what counts as news.
  [[nodiscard]] std::size_t discoveries() const;

  void listen(Listener* listener) { listener_ = listener; }

 private:
  /// While alone: runs a static method to its end on a thread with no frame. False if it threw.
  bool runToEnd(Thread& thread, Method& method, std::span<const Slot> arguments);
  void bootWith(Method& method, std::initializer_list<Slot> arguments);
  void makeMainThread();

  Runtime vm_;
  Interpreter interpreter_;
  Steering steering_;
  Listener* listener_ = nullptr;
};

}  // namespace jmm::vm
