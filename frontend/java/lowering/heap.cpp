#include "frontend/java/lowering/heap.hpp"

#include <fmt/format.h>

#include "frontend/java/lowering/cell_map.hpp"

namespace jmm::frontend {

void Heap::beginPass() {
  ++pass_;
  stale_ = false;
  denied_.clear();
}

bool Heap::endPass() {
  for (const HeapCellId id : holdingReferences_) {
    HeapCell& held = cells_[id];
    if (std::erase_if(held.stored, [&](ObjectId member) { return !exists(member); }) > 0)
      learn(held.storedUsed);
  }
  return stale_;
}

ObjectId Heap::find(std::uint64_t key) const {
  const auto found = byKey_.find(key);
  return found != byKey_.end() ? found->second : 0;
}

ObjectId Heap::add(std::uint64_t key, Class* type, const std::vector<HeapCell>& body, std::size_t repeats) {
  const std::size_t size = kHeaderCells + (body.empty() ? 0 : body.size() - 1 + repeats);
  if (cells_.size() + size > CellMap::kCapacity) {
    throw LimitReached(fmt::format("the program's objects hold more than the limit of {} fields and elements",
                                   CellMap::kCapacity));
  }
  const auto id = static_cast<ObjectId>(objects_.size());
  objects_.push_back({type, static_cast<HeapCellId>(cells_.size()), static_cast<std::uint32_t>(size)});
  cells_.push_back({.object = id, .role = Cell::Role::Monitor});
  cells_.push_back({.object = id, .type = Type::Long, .role = Cell::Role::Internal, .isQuiet = true});
  for (std::size_t i = 0; i + kHeaderCells < size; ++i)
    cells_.emplace_back(body[std::min(i, body.size() - 1)]).object = id;
  return byKey_[key] = id;
}

void Heap::revive(ObjectId id) {
  HeapObject& revived = objects_[id];
  revived.pass = pass_;
  revived.born = tick();
  revived.name.clear();
  for (HeapCellId at = revived.first; at < revived.first + revived.size; ++at) {
    if (!cells_[at].isFixed) cells_[at].initial = Term::constant(0);
  }
}

ObjectId Heap::writerOf(HeapCellId id) {
  cells_[id].writerUsed = pass_;
  return cells_[id].writer;
}

void Heap::noteWriter(HeapCellId id, ObjectId thread) {
  HeapCell& written = cells_[id];
  written.lastStore = tick();
  if (written.writer == thread || written.writer == kManyThreads) return;
  written.writer = written.writer == 0 ? thread : kManyThreads;
  learn(written.writerUsed);
}

bool Heap::isLoaded(HeapCellId id) {
  cells_[id].loadedUsed = pass_;
  return cells_[id].isLoaded;
}

void Heap::noteLoaded(HeapCellId id) {
  if (!std::exchange(cells_[id].isLoaded, true)) learn(cells_[id].loadedUsed);
}

ObjectSet Heap::referencesIn(HeapCellId id) {
  HeapCell& read = cells_[id];
  read.storedUsed = pass_;
  return unionOf(read.stored, {read.initial.isFixed() ? read.initial.id() : 0});
}

void Heap::noteStored(HeapCellId id, const ObjectSet& references) {
  ObjectSet& stored = cells_[id].stored;
  if (std::includes(stored.begin(), stored.end(), references.begin(), references.end())) return;
  if (stored.capacity() == 0) holdingReferences_.push_back(id);
  stored = unionOf(stored, references);
  learn(cells_[id].storedUsed);
}

Term Heap::fixedValue(HeapCellId id) {
  cells_[id].writerUsed = pass_;
  return cells_[id].initial;
}

void Heap::setFixed(HeapCellId id, Term value) {
  const Term old = std::exchange(cells_[id].initial, value);
  // Only an object's own thread reads a register out of it, and only after this.
  if (old.kind != value.kind || (value.isFixed() && old != value)) learn(cells_[id].writerUsed);
}

bool Heap::uses(Use use, const Class* of) {
  if (used_.contains({use, of})) return true;
  denied_.emplace(use, of);
  return false;
}

void Heap::noteUse(Use use, const Class* of) {
  stale_ |= used_.emplace(use, of).second && denied_.contains({use, of});
}

void Heap::noteUseAfresh(Use use) { wantsFreshStart_ |= used_.emplace(use, nullptr).second; }

Heap Heap::fresh() const {
  Heap heap;
  heap.used_ = used_;
  return heap;
}

const std::vector<ObjectId>& Heap::waiters() {
  waitersUsed_ = pass_;
  return waiters_;
}

std::size_t Heap::noteWaiter(ObjectId thread) {
  const auto place =
      static_cast<std::size_t>(std::find(waiters_.begin(), waiters_.end(), thread) - waiters_.begin());
  if (place == waiters_.size()) {
    if (place == kMaxThreads)
      throw LimitReached(fmt::format("the program has more than the limit of {} threads", kMaxThreads));
    waiters_.push_back(thread);
    learn(waitersUsed_);
  }
  return place;
}

const std::string* Heap::constantText(ObjectId id) const {
  const std::optional<Parts>& text = objects_[id].text;
  return text && text->size() == 1 && !text->front().term.isDefined() ? &text->front().literal : nullptr;
}

}  // namespace jmm::frontend
