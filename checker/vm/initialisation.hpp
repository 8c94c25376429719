#pragma once

// The state of each class's initialisation (JLS 12.4.2). The procedure itself is Vm.initialise. The monitor
// cell of a class's statics holds the thread that is initialising it, and the cell after the header how that
// ended.

#include "checker/vm/objects.hpp"
#include "checker/vm/waits.hpp"

namespace jmm::vm {

class Initialisation {
 public:
  enum class Use : std::uint8_t { Ready, MustStop, MustInitialise };

  Initialisation(Classes& classes, Heap& heap, Objects& objects, Memory& memory, Waits& waits,
                 const Turn& turn, Habits& habits);

  /// The running thread is about to use a class that is not `isReady`.
  Use use(Class& type);
  /// The static method that takes the class's mirror and initialises it.
  [[nodiscard]] Method& procedureFor(const Class& type) const {
    return type.origin == Origin::Jdk ? atOnce_ : inSteps_;
  }
  /// Whether the running thread is the one to initialise it; nothing if it must wait.
  std::optional<bool> claim(Class& type);
  void finish(Class& type, bool succeeded);
  [[nodiscard]] bool hasBegun(Class& type) const;

 private:
  enum State : std::uint8_t { kNotDone, kDone, kFailed };

  Heap& heap_;
  Objects& objects_;
  Memory& memory_;
  Waits& waits_;
  const Turn& turn_;
  Habits& habits_;
  Method& inSteps_;
  Method& atOnce_;
};

}  // namespace jmm::vm
