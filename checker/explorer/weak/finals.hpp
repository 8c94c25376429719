#pragma once

// What final fields promise (JLS 17.5). An object is *covered* up to a time if other threads can reach it
// only through final fields that were frozen then or later: they see all that was written to it before. That
// holds along those references alone, so it is no part of any thread's view.

#include <optional>
#include <unordered_map>
#include <vector>

#include "checker/explorer/views.hpp"
#include "checker/vm/memory.hpp"

namespace jmm::explorer {

class Finals {
 public:
  explicit Finals(const vm::Heap& heap) : heap_(heap) {}

  void freeze(vm::Ref object, const vm::Class& holder, Time now);
  /// The thread stores the reference where others can read it. Call it before the object is marked as shared.
  void publish(vm::Ref object, std::size_t thread);
  /// Every thread that can reach the cell knows the writes to it up to this time.
  [[nodiscard]] Time coverOf(vm::Ref object, vm::Cell cell) const {
    return times_.empty() ? 0 : std::max(timeAt(object + vm::kShape), timeAt(cell));
  }

  [[nodiscard]] std::size_t mark() const { return changes_.size(); }
  void undo(std::size_t mark);

 private:
  [[nodiscard]] Time timeAt(vm::Cell cell) const {
    const auto found = times_.find(cell);
    return found == times_.end() ? 0 : found->second;
  }
  void set(vm::Cell cell, Time time);

  const vm::Heap& heap_;
  /// For a final field its freeze. In an object's header: its cover, and the index plus one of who published
  /// it.
  std::unordered_map<vm::Cell, Time> times_;
  std::vector<std::pair<vm::Cell, Time>> changes_;
};

}  // namespace jmm::explorer
