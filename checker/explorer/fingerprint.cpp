#include "checker/explorer/fingerprint.hpp"

#include <cstring>

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Cell;
using vm::Code;
using vm::Thread;

Slot relativeTo(Slot now, Slot value) {
  if (!isStamp(value)) return value;
  return value - (isMillisStamp(value) ? now : now * kNanosInMilli);
}

}  // namespace

const Fingerprinter::Stack& Fingerprinter::summaryOf(const Thread& thread) {
  if (stacks_.size() <= thread.index) stacks_.resize(thread.index + 1);
  Stack& stack = stacks_[thread.index];
  const Slot clock = vm_.waits.clockOf(thread);
  if (stack.version == thread.version && stack.clock == clock) return stack;
  stack.version = thread.version;
  stack.clock = clock;
  stack.young.clear();
  scratch_.resize(thread.slots.size() + 2 * thread.frames.size());
  Slot* out = scratch_.data();
  const auto addReference = [&](Slot value) {
    const bool isYoung = vm_.heap.isYoung(static_cast<Ref>(value));
    if (isYoung) stack.young.push_back(static_cast<Ref>(value));
    *out++ = isYoung ? -1 : value;
  };
  for (std::size_t depth = 0; depth < thread.frames.size(); ++depth) {
    const Frame& frame = thread.frames[depth];
    Code& code = *frame.method->code;
    if (!code.deadSlotsCleared) clearDeadSlots(code);
    *out++ = Slot{frame.method->id} << 32 | static_cast<Slot>(frame.index());
    if (frame.monitor != 0) addReference(frame.monitor);
    const SlotKind* kinds = code.kindsAt(frame.index()).data();
    const Slot* slots = &thread.slots[frame.base];
    for (std::size_t slot = 0, count = thread.slotsOf(depth); slot < count; ++slot) {
      if (kinds[slot] == SlotKind::Reference) addReference(slots[slot]);
      if (kinds[slot] == SlotKind::Number) *out++ = relativeTo(clock, slots[slot]);
    }
  }
  stack.hash = hashOf({scratch_.data(), out});
  return stack;
}

void Fingerprinter::addObject(Ref object) {
  const Heap& heap = vm_.heap;
  const Class& type = heap.classOf(object);
  const std::size_t length = type.elementType != 0 ? heap.lengthOf(object) : type.layout.size();
  Slot* out = reserve(2 + length);
  out[0] = type.id | static_cast<Slot>(length) << 32;
  const Slot serial = heap.has(object, Heap::kHashed) ? heap.serialOf(object) : 0;
  out[1] = heap[object + kMonitor] ^ (serial << 34) ^ (Slot{heap.tagOf(object)} << 21);
  const Slot* cells = heap.address(object + kHeaderCells);
  out += 2;
  if (isReference(type.elementType)) {
    for (std::size_t i = 0; i < length; ++i) out[i] = visit(static_cast<Ref>(cells[i]));
    return;
  }
  std::memcpy(out, cells, length * sizeof(Slot));
  for (const std::uint32_t offset : type.referenceOffsets) {
    out[offset - kHeaderCells] = visit(static_cast<Ref>(cells[offset - kHeaderCells]));
  }
  for (const std::uint32_t offset : type.longOffsets) {
    out[offset - kHeaderCells] = relativeTo(now_, cells[offset - kHeaderCells]);
  }
  for (const std::uint32_t offset : type.tallyOffsets) out[offset - kHeaderCells] = 0;
}

void Fingerprinter::addMachine() {
  const Heap& heap = vm_.heap;
  firstMark_ += std::ssize(found_);
  found_.clear();
  size_ = 0;
  now_ = vm_.waits.latestClock();
  const auto addHash = [&](Hash hash) {
    add(static_cast<Slot>(hash.low));
    add(static_cast<Slot>(hash.high));
  };
  addHash(heap.oldHash());
  for (const Cell cell : heap.roots()) {
    if (heap.isYoung(heap.referenceAt(cell))) add(visit(heap.referenceAt(cell)));
  }
  for (const Cell cell : heap.stamps()) {
    if (isStamp(heap[cell])) add(relativeTo(now_, heap[cell]));
  }
  for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
    const Stack& stack = summaryOf(vm_.threads[i]);
    addHash(stack.hash);
    for (const Ref object : stack.young) add(visit(object));
  }
  added_ = 0;
  addObjects();
}

// The list grows as it is read.
void Fingerprinter::addObjects() {
  while (added_ < found_.size()) addObject(found_[added_++]);
}

}  // namespace jmm::explorer
