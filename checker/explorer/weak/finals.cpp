#include "checker/explorer/weak/finals.hpp"

namespace jmm::explorer {

using namespace vm;
using vm::Cell;

void Finals::set(Cell cell, Time time) {
  changes_.emplace_back(cell, timeAt(cell));
  times_[cell] = time;
}

void Finals::undo(std::size_t mark) {
  for (; changes_.size() > mark; changes_.pop_back()) {
    if (changes_.back().second == 0) {
      times_.erase(changes_.back().first);
    } else {
      times_[changes_.back().first] = changes_.back().second;
    }
  }
}

// An object that escaped from its constructor is promised nothing.
void Finals::freeze(Ref object, const Class& holder, Time now) {
  if (heap_.isShared(object)) return;
  for (const Field& field : holder.fields) {
    if (field.is(classfile::kFinal) && !field.is(classfile::kStatic)) set(object + field.offset, now);
  }
}

// Whoever published an object may have kept a reference that passed through no final field, and store that
// too.
void Finals::publish(Ref object, std::size_t thread) {
  const auto self = static_cast<Time>(thread + 1);
  for (std::vector<std::pair<Ref, Time>> open{{object, 0}}; !open.empty();) {
    const auto [one, cover] = open.back();
    open.pop_back();
    const Time publisher = timeAt(one + kLength);
    const bool isNew = publisher == 0 && !heap_.isShared(one);
    if (!isNew && (publisher != self || cover >= timeAt(one + kShape))) continue;
    set(one + kLength, self);
    set(one + kShape, cover);
    const Class& type = heap_.classOf(one);
    for (const std::uint32_t offset : type.referenceOffsets) {
      open.emplace_back(heap_.referenceAt(one + offset), std::max(cover, timeAt(one + offset)));
    }
    for (Cell i = 0; isReference(type.elementType) && i < heap_.lengthOf(one); ++i) {
      open.emplace_back(heap_.referenceAt(one + kHeaderCells + i), cover);
    }
  }
}

}  // namespace jmm::explorer
