#pragma once

// Until the first thread starts or the first value is unknown, the program is in set-up: stores become the
// cells' initial values and no code is written. A class's initialiser may later be run early, in the same
// way. If it turns out to need more than set-up can do, the pass is abandoned and the next one runs it in its
// thread.

#include <functional>

#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class SetUp : ThreadPart {
 public:
  explicit SetUp(const ThreadPart& common) : ThreadPart(common) {}

  void begin() { isOn_ = true; }
  /// Code is written from here on. Throws Abandoned in an early initialiser.
  void end();
  /// `action` writes the code that set-up has put off.
  void whenEnded(std::function<void()> action) { whenEnded_ = std::move(action); }
  [[nodiscard]] bool isOn() const { return isOn_; }

  /// Runs the initialiser of a class as set-up, wherever the thread is.
  void runEarly(Class* declared, const std::function<void()>& initialiser);
  [[nodiscard]] bool isEarly() const { return early_ != nullptr; }
  /// The class that is being initialised early, or null.
  [[nodiscard]] Class* earlyClass() const { return early_; }
  /// What follows depends on the thread or the moment, so an early initialiser cannot do it.
  void refuseEarly();
  /// An early initialiser may change or lock only what it made.
  void requireFresh(ObjectId id);

  /// Counts the changes to memory, so that a loop can tell that its round was not idle.
  void noteChange() { ++changes_; }
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

 private:
  bool isOn_ = false;
  Class* early_ = nullptr;
  std::uint64_t changes_ = 0;
  std::function<void()> whenEnded_;
};

}  // namespace jmm::frontend
