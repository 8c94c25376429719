#pragma once

// A thread's stack, and the threads of a program with a trail that undoes their steps.

#include <deque>
#include <span>
#include <vector>

#include "checker/vm/heap.hpp"

namespace jmm::vm {

constexpr std::size_t kMaxProgramThreads = 256;
constexpr std::size_t kMaxFrames = 20'000;

struct Frame {
  Method* method = nullptr;
  Instruction* at = nullptr;  ///< Below the top, the instruction that made the next frame.
  std::uint64_t callers = 0;  ///< A hash of the nearest few calls that led here.
  std::uint64_t tainted = 0;  ///< A bit for each slot; see steering.hpp.
  std::uint32_t base = 0;     ///< Its first slot. The arguments are the top of its caller's stack.
  Ref monitor = 0;            ///< That of a synchronized method.
  Ref frozen = 0;             ///< The object whose final fields this constructor has written.
  std::int32_t user = -1;     ///< The nearest frame of the user's own code, itself included.
  std::uint16_t group = 0;    ///< The depth of the frame that started its group, if it is in one.
  bool isOneStep = false;
  bool isDetour = false;  ///< When it returns, its caller's instruction is run again.

  [[nodiscard]] std::size_t index() const { return method->code->indexOf(at); }
  [[nodiscard]] int line() const { return method->code->lineAt(index()); }
  /// Names its instruction together with the calls that led to it.
  [[nodiscard]] std::uint64_t context() const {
    return callers << 10 ^ scramble(std::uint64_t{method->id} << 32 | index());
  }
};

constexpr std::uint8_t kCounters = 32;

/// The cells of a thread's control block, an old object that holds all of its state but the stack.
enum Control : std::uint8_t {
  kJavaThread = kHeaderCells,
  kGateObject,  ///< This and the next five say what it waits for; see waits.hpp.
  kWaitSet,
  kGate,
  kTimeLeft,
  kRank,
  kWoken,
  kPermit,
  kEnded,
  kIsDaemon,
  kSeenBlocked,
  // These do not tell states apart.
  kTranscript,
  kSkew,
  kStartedAt,    ///< The id of a method and a line in it.
  kAllocations,  ///< Counters, by class.
  kShares = kAllocations + kCounters,
  kControlCells = kShares + kCounters,
};

struct Thread {
  std::uint32_t index = 0;
  Ref control = 0;
  std::vector<Frame> frames;
  std::vector<Slot> slots;
  std::uint64_t version = 0;  ///< Changes whenever its stack may have.

  [[nodiscard]] Frame& top() { return frames.back(); }
  [[nodiscard]] const Frame& top() const { return frames.back(); }
  /// The slots of a frame that hold something: below the top, those that the next frame has not taken over.
  [[nodiscard]] std::size_t slotsOf(std::size_t frame) const {
    return frame + 1 < frames.size() ? frames[frame + 1].base - frames[frame].base : frames[frame].at->top;
  }
};

class Threads {
 public:
  struct Mark {
    std::size_t count;
    std::size_t saved;
  };

  Threads(Classes& classes, Heap& heap);

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] Thread& operator[](std::size_t index) { return threads_[index]; }
  [[nodiscard]] const Thread& operator[](std::size_t index) const { return threads_[index]; }
  /// The one that `add` will return.
  Thread& next();
  /// With an empty stack. Throws LimitReached past kMaxProgramThreads.
  Thread& add();
  /// Forgets the last thread, which has ended.
  void dropLast() { --count_; }

  /// Call this before changing the top frame of a thread, at the start of a step and after each return.
  void save(Thread& thread) {
    if (thread.frames.size() <= unsaved_) saveTop(thread);
  }
  /// A step of this thread begins. If `undoable`, each frame is saved before it first changes.
  void begin(Thread& thread, bool undoable);

  [[nodiscard]] Mark mark() const { return {count_, saved_.size()}; }
  void undo(const Mark& mark);
  void forget();
  [[nodiscard]] std::size_t bytes() const {
    return saved_.size() * sizeof(Saved) + savedSlots_.size() * sizeof(Slot);
  }

 private:
  struct Saved {
    Frame frame;
    Thread* thread;
    std::uint32_t depth;
    std::uint32_t slots;
  };

  void saveTop(Thread& thread);

  Heap& heap_;
  Class& controlShape_;
  std::vector<Thread> threads_;
  std::size_t count_ = 0;
  std::size_t unsaved_ = 0;  ///< The frames of the running thread that this step has not touched.
  std::vector<Saved> saved_;
  std::vector<Slot> savedSlots_;
};

}  // namespace jmm::vm
