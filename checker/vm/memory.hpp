#pragma once

// The door between a running thread and memory that other threads can reach. Whoever schedules the threads
// stands behind it as an Observer, and decides where a step ends and what a read returns.

#include <optional>
#include <vector>

#include "checker/vm/thread.hpp"

namespace jmm::vm {

enum class Mode : std::uint8_t { Plain, Opaque, Acquire, Release, Volatile };
enum class Fence : std::uint8_t { Full, Acquire, Release, LoadLoad, StoreStore };

struct Access {
  enum class Role : std::uint8_t {
    Data,
    Waits,  ///< It blocks until a write that Frees it: a lock, a join, a thread's first step.
    Frees,
  };

  Ref object = 0;
  Cell cell = 0;
  Variable variable = 0;
  char type = 'I';
  Mode mode = Mode::Plain;
  Role role = Role::Data;
  bool isUpdate = false;  ///< Half of an atomic read-modify-write.

  bool isTally = false;
  /// An aligned access to an array as another type is made a byte at a time. This is which, and of how many.
  std::uint8_t piece = 0, pieces = 1;

  static Access to(const Field& field, Ref object) {
    return {object,
            object + field.offset,
            field.variable,
            field.type(),
            field.is(classfile::kVolatile) ? Mode::Volatile : Mode::Plain,
            Role::Data,
            false,
            field.isTally};
  }
  /// A cell that only the machine uses to make threads wait: a monitor, a permit and the like.
  static Access toSignal(Ref object, std::uint32_t offset, Role role) {
    return {object, object + offset, kSignals, 'I', Mode::Volatile, role};
  }

  /// Stands for a full fence. It is in no object.
  static Access toFence() { return toSignal(0, 0, Role::Data); }

  static constexpr Variable kSignals = kVariables - 2;
};

/// One step of one thread. It starts with its *head*, the instruction at which the thread had stopped.
struct Turn {
  Thread* thread = nullptr;
  std::uint64_t ticks = 0;  ///< Calls and backward branches, in all steps so far: the measure of work.
  std::uint32_t option = 0;
  std::uint32_t options = 1;  ///< Of the choice that its head made.
  bool isFair = true;  ///< False if it relies on what cannot go on for ever, such as a spurious wake-up.
  bool works = false;  ///< It changed shared data or printed.
  bool readsClock = false;
  std::optional<Slot> expected;  ///< By the compare-and-set that is running.
  bool isInGroup = false;        ///< Its last access was of the group that is running.

  void begin(Thread& running, std::uint32_t chosen, bool hasHead);
  [[nodiscard]] bool atHead() const { return ticks == headTicks_ && thread->top().at == head_; }
  void endHead() { head_ = nullptr; }
  /// The head has touched nothing, so the next shared access takes its place.
  void postponeHead() { isHeadPostponed_ = true; }
  /// Call this at each shared access.
  void claimHead() {
    if (!isHeadPostponed_) return;
    isHeadPostponed_ = false;
    head_ = thread->top().at;
    headTicks_ = ticks;
  }
  /// One of `count` options, of which the first `fair` are fair. Only a head can choose, so
  /// nothing means that the thread must stop first.
  std::optional<std::uint32_t> choose(std::uint32_t count, std::uint32_t fair);

 private:
  const Instruction* head_ = nullptr;
  std::uint64_t headTicks_ = 0;
  bool isHeadPostponed_ = false;
};

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  /// Whether this access of the running thread has to be the head of a step.
  virtual bool needsOwnStep(const Access& access, bool onlyWrites) = 0;
  /// What the read returns, given the latest value.
  virtual Slot read(const Access& access, Slot latest) = 0;
  /// Before the cell changes.
  virtual void write(const Access& access, Slot value) = 0;
  /// `thread` would take this cell if it could.
  virtual void attempt(const Thread& thread, Cell cell) = 0;
  /// The step depends on the cell, or affects those who wait for it, in a way that is no access.
  virtual void touch(Ref object, Cell cell, bool writes) = 0;
  /// While Memory::overhear is on: an access that is not followed, but is not plain and so may be a barrier.
  virtual void overhear(const Access&, bool /*writes*/) {}
  virtual void fence(Fence) {}
  /// A constructor that wrote a final field returns.
  virtual void freeze(Ref, const Class&) {}
};

class Memory {
 public:
  /// How closely a variable is followed.
  enum class Watch : std::uint8_t {
    Writes,   ///< It has never been written in a shared object, so its reads commute with everything.
    Noticed,  ///< It has been now, and `learn` will raise it.
    Shared,   ///< All accesses in shared objects.
    Always,   ///< Also the writes to objects that are not yet shared.
  };

  Memory(Heap& heap, Turn& turn) : heap_(heap), turn_(turn), watches_(kVariables, Watch::Writes) {
    watches_[Access::kSignals] = Watch::Shared;
  }

  /// Null while only one thread runs.
  void observe(Observer* observer) { observer_ = observer; }
  [[nodiscard]] Observer* observer() const { return observer_; }
  /// Raises the watch on a variable.
  void watch(Variable variable, Watch level) { watches_[variable] = std::max(watches_[variable], level); }
  /// Follows every read of a shared object, and every write.
  void followAll(bool all) {
    readsFrom_ = all ? Watch::Writes : Watch::Shared;
    privateFrom_ = all ? Watch::Writes : Watch::Always;
  }
  [[nodiscard]] bool hasHistory(Variable variable) const {
    return watches_[variable] == Watch::Always && observer_ != nullptr;
  }
  [[nodiscard]] bool isWritten(Variable variable) const { return watches_[variable] >= Watch::Shared; }
  /// Whether a variable has been found to be written, so that reads of it were missed.
  [[nodiscard]] bool hasNews() const { return !noticed_.empty(); }
  void learn();

  void overhear(bool isOn) { overhears_ = isOn; }
  void noteUnfollowed(const Access& access, bool writes) const {
    if (overhears_ && (access.mode != Mode::Plain || access.isUpdate)) observer_->overhear(access, writes);
  }

  // Quick tests that let most accesses go straight to the heap.
  [[nodiscard]] bool overhears() const { return overhears_; }
  [[nodiscard]] bool followsRead(Variable variable, Ref object) const {
    return watches_[variable] >= readsFrom_ && observer_ != nullptr && heap_.isShared(object);
  }
  [[nodiscard]] bool followsWrite(Variable variable, Ref object) const {
    return observer_ != nullptr && (heap_.isShared(object) || watches_[variable] >= privateFrom_);
  }

  /// An instruction asks this before it has any effect. If so it ends the step, and is run again in the next.
  [[nodiscard]] bool stopsBefore(const Access& access, bool writes = false) const {
    if (observer_ != nullptr && heap_.isShared(access.object) && isObserving()) turn_.claimHead();
    return !turn_.atHead() && needsOwnStep(access, writes);
  }
  [[nodiscard]] bool needsOwnStep(const Access& access, bool writes = false) const {
    return observer_ != nullptr && heap_.isShared(access.object) && isObserving() &&
           observer_->needsOwnStep(access, writes);
  }
  Slot read(const Access& access) {
    const Slot latest = heap_[access.cell];
    if (followsRead(access.variable, access.object) && isObserving()) return observer_->read(access, latest);
    noteUnfollowed(access, false);
    return latest;
  }
  void write(const Access& access, Slot value);
  void attempt(const Thread& thread, Cell cell);
  void touch(Ref object, Cell cell, bool writes);
  void fence(Fence kind);
  void freeze(Ref object, const Class& holder);
  /// Marks the object, and all that it leads to, as reachable by other threads.
  void share(Ref object);

 private:
  [[nodiscard]] bool isObserving() const { return observer_ != nullptr && !turn_.thread->top().isOneStep; }
  [[nodiscard]] bool isObserved(const Access& access) const {
    return followsWrite(access.variable, access.object) && isObserving();
  }

  /// Gives an object that is being shared a number that tells it from others of its class on all paths.
  void tag(Ref object);

  Heap& heap_;
  Turn& turn_;
  Observer* observer_ = nullptr;
  bool overhears_ = false;
  std::vector<Watch> watches_;
  Watch readsFrom_ = Watch::Shared, privateFrom_ = Watch::Always;
  std::vector<Variable> noticed_;
  std::vector<Ref> unvisited_;
};

}  // namespace jmm::vm
