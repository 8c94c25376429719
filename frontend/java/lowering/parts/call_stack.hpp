#pragma once

// The calls that are being inlined. Their locals lie one after another in the path's State.

#include <vector>

#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

struct Frame {
  Method* method = nullptr;
  std::size_t base = 0;        ///< Its first local.
  std::size_t enclosure = 0;   ///< Where it returns to, as Exits counts.
  std::uint64_t branches = 0;  ///< Flow::branchCount at the call.
  int recursion = 0;  ///< The calls of its method around it that something other than constants steered.
};

class CallStack : ThreadPart {
 public:
  explicit CallStack(const ThreadPart& common) : ThreadPart(common) {}

  void push(const Frame& frame) { frames_.push_back(frame); }
  void pop() { frames_.pop_back(); }
  [[nodiscard]] const Frame& top() const { return frames_.back(); }
  /// The method that is running, or null.
  [[nodiscard]] Method* method() const { return frames_.empty() ? nullptr : top().method; }
  /// A local of that method. The reference lasts until the path's State next changes.
  Term& local(std::size_t slot) { return flow_.state.locals[top().base + slot]; }
  /// Whether no code of the user's is running.
  [[nodiscard]] bool inLibrary() const { return frames_.empty() || top().method->owner->isLibrary; }

  /// The innermost frame whose method passes the test, or null.
  template <class Wanted>
  [[nodiscard]] const Frame* innermost(const Wanted& wanted) const {
    for (std::size_t at = frames_.size(); at-- > 0;) {
      if (wanted(*frames_[at].method)) return &frames_[at];
    }
    return nullptr;
  }

 private:
  std::vector<Frame> frames_;
};

}  // namespace jmm::frontend
