#include "checker/vm/thread.hpp"

#include "core/result/errors.hpp"

namespace jmm::vm {

Threads::Threads(Classes& classes, Heap& heap)
    : heap_(heap), controlShape_(classes.shape("thread", "LLL" + std::string(kControlCells - kGate, 'I'))) {
  // Room for the machine's own thread, and for a look at the one after the last.
  threads_.reserve(kMaxProgramThreads + 2);
}

Thread& Threads::next() {
  if (count_ == threads_.size()) {
    threads_.push_back({static_cast<std::uint32_t>(count_), heap_.allocateConstant(controlShape_)});
  }
  return threads_[count_];
}

Thread& Threads::add() {
  if (count_ > kMaxProgramThreads)
    throw LimitReached("the program starts more than the limit of 256 threads");
  Thread& thread = next();
  ++count_;
  ++thread.version;
  thread.frames.clear();
  return thread;
}

void Threads::begin(Thread& thread, bool undoable) {
  ++thread.version;
  unsaved_ = undoable ? thread.frames.size() : 0;
  if (undoable) saveTop(thread);
}

void Threads::saveTop(Thread& thread) {
  if (thread.frames.empty()) return;
  const Frame& frame = thread.top();
  const auto first = thread.slots.begin() + frame.base;
  savedSlots_.insert(savedSlots_.end(), first, first + frame.at->top);
  saved_.push_back({frame, &thread, static_cast<std::uint32_t>(thread.frames.size()), frame.at->top});
  unsaved_ = thread.frames.size() - 1;
}

// A step saves its frames from the top down, so they come back from the bottom up.
void Threads::undo(const Mark& mark) {
  for (; saved_.size() > mark.saved; saved_.pop_back()) {
    const Saved& saved = saved_.back();
    Thread& thread = *saved.thread;
    ++thread.version;
    thread.frames.resize(saved.depth);
    thread.top() = saved.frame;
    std::copy(savedSlots_.end() - saved.slots, savedSlots_.end(), thread.slots.begin() + saved.frame.base);
    savedSlots_.resize(savedSlots_.size() - saved.slots);
  }
  count_ = mark.count;
}

void Threads::forget() {
  saved_.clear();
  savedSlots_.clear();
}

}  // namespace jmm::vm
