#include "frontend/java/lowering/parts/memory.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::frontend {

Place Memory::placeAt(Term object, std::uint32_t offset) {
  Place place{object, Term::constant(offset)};
  for (const ObjectId id : flow_.live() ? flow_.candidates(object) : ObjectSet{})
    place.cells.push_back(heap_.cellAt(id, offset));
  if (!place.cells.empty()) place.type = heap_.cell(place.cells[0]).type;
  return place;
}

Term Memory::load(const Place& place, Mode mode) {
  if (!flow_.live()) return {};
  const HeapCell& first = heap_.cell(place.cells[0]);
  if (first.isFixed) return loadFixed(place, true);
  if (place.perThread) {
    setUp_.refuseEarly();
    return lookUp(place.object, [&](ObjectId id) {
      const Term value = flow_.state.memory.get(heap_.cellAt(id, place.offset.id()));
      return value.isDefined() ? value : Term::constant(0);
    });
  }
  if (setUp_.isOn()) {
    if (setUp_.isEarly() && heap_.writerOf(place.cells[0]) != 0) setUp_.requireFresh(first.object);
    return first.initial;
  }
  if (const std::optional<Term> known = place.isDirect() ? knownValue(place.cells[0], mode) : std::nullopt)
    return *known;
  const Term result = resultOf(place);
  emitAccess(Load{result.asRegister(), addressOf(place), mode}, place);
  return result;
}

void Memory::store(const Place& place, Term value, Mode mode) {
  if (!flow_.live()) return;
  HeapCell& first = heap_.cell(place.cells[0]);
  if (first.isFixed) {
    storeFixed(place, value);
  } else if (place.perThread) {
    setUp_.refuseEarly();
    for (const HeapCellId id : place.cells) {
      const Term old = flow_.state.memory.get(id);
      const Term isIt = flow_.memberOf(place.object, {heap_.cell(id).object});
      flow_.state.memory.set(id, flow_.select(isIt, value, old.isDefined() ? old : Term::constant(0)));
    }
  } else if (setUp_.isOn()) {
    setUp_.requireFresh(first.object);
    if (std::exchange(first.initial, value) != value) setUp_.noteChange();
  } else if (noteStore(place, value, mode)) {
    emitAccess(Store{addressOf(place), flow_.operand(value), mode}, place);
    if (first.role == Cell::Role::Data) flow_.state.lastEffect = heap_.tick();
  }
}

Term Memory::loadFixed(const Place& place, bool dependency) {
  const auto valueOf = [&](ObjectId id) { return heap_.fixedValue(heap_.cellAt(id, place.offset.id())); };
  const bool isKnown = std::all_of(place.cells.begin(), place.cells.end(), [&](HeapCellId id) {
    const ObjectId holder = heap_.cell(id).object;
    const bool isOwn = heap_.exists(holder) && heap_.object(holder).creator == threadKey();
    // A captured reference is a final field. Reached through a race, its freeze orders what lies behind it.
    const Field* field = heap_.cell(id).field;
    if (field != nullptr && !field->owner->isLibrary && place.type == Type::Reference &&
        place.object.isRegister() && thread_ != nullptr && !isOwn && !heap_.object(holder).fromSetUp)
      return false;
    return !heap_.fixedValue(id).isRegister() || (isOwn && place.cells.size() == 1);
  });
  if (!isKnown) {
    const Term result = resultOf(place);
    emitAccess(Load{result.asRegister(), addressOf(place)}, place);
    return result;
  }
  const Term value = lookUp(place.object, valueOf);
  const bool isFolded = !value.isRegister() || place.cells.size() == 1;
  return dependency && isFolded && !value.is(0) ? flow_.dependent(value, place.object) : value;
}

void Memory::storeFixed(const Place& place, Term value) {
  if (!flow_.live()) return;
  const HeapCellId id = place.cells.at(0);
  heap_.setFixed(id, value);
  const Field* field = heap_.cell(id).field;
  const bool isCapturedObject =
      value.kind == Term::Kind::Object && !setUp_.isOn() && field != nullptr && !field->owner->isLibrary;
  if ((!value.isRegister() && !isCapturedObject) || !heap_.isLoaded(id)) return;
  if (place.type == Type::Reference) heap_.noteStored(id, flow_.candidates(value));
  emitAccess(Store{addressOf(place), flow_.operand(value)}, place);
  flow_.emit(Freeze{{static_cast<CellId>(id)}});
}

Term Memory::lengthOf(Term array) {
  return flow_.live() ? loadFixed(placeAt(array, kValueOffset), false) : Term{};
}

void Memory::freeze(Class* declared, Term object) {
  if (setUp_.isOn()) return;
  Freeze frozen;
  for (const Field* field : declared->fields) {
    if (field->isStatic || !field->isFinal || field->storage != Field::Storage::Shared) continue;
    const HeapCellId cell = heap_.cellAt(object.id(), field->offset);
    if (!declared->isLibrary || heap_.isLoaded(cell)) frozen.cells.push_back(static_cast<CellId>(cell));
  }
  if (!frozen.cells.empty()) flow_.emit(std::move(frozen));
}

void Memory::fence(FenceKind kind) {
  if (!setUp_.isOn()) flow_.emit(Fence{kind});
}

Term Memory::resultOf(const Place& place) {
  ObjectSet objects;
  for (const HeapCellId id : place.cells) {
    heap_.noteLoaded(id);
    if (heap_.cell(id).initial.isUnknown()) static_cast<void>(flow_.operand(Term::unknown()));
    if (place.type == Type::Reference) objects = unionOf(objects, heap_.referencesIn(id));
  }
  return place.type == Type::Reference ? flow_.newReference(std::move(objects)) : flow_.newRegister();
}

bool Memory::noteStore(const Place& place, Term value, Mode mode) {
  const bool forwards = thread_ != nullptr && place.isDirect() && isForwarded(place.cells[0], mode);
  for (const HeapCellId id : place.cells) {
    if (place.type == Type::Reference) heap_.noteStored(id, flow_.candidates(value));
    if (thread_ == nullptr) {
      writtenByEpilogue_.insert(id);
    } else {
      heap_.noteWriter(id, forwards ? thread_->key : kManyThreads);
    }
  }
  if (!forwards || heap_.writerOf(place.cells[0]) == kManyThreads) return true;
  flow_.state.memory.set(place.cells[0], value);
  return heap_.isLoaded(place.cells[0]);
}

Address Memory::addressOf(const Place& place) const {
  Address address{flow_.operand(place.object), flow_.operand(place.offset)};
  for (const HeapCellId cell : place.cells) address.candidates.push_back(static_cast<CellId>(cell));
  return address;
}

void Memory::emitAccess(Action action, const Place& place) {
  if (++pass_.events > kMaxEvents) {
    throw LimitReached(fmt::format(
        "the program has more than the limit of {} events; lower --unroll or --shrink", kMaxEvents));
  }
  State& state = flow_.state;
  const Cell::Role role = heap_.cell(place.cells[0]).role;
  if (role != Cell::Role::Internal && isConcurrent()) ++rounds_.activity().sharedAccesses;
  if (role == Cell::Role::Data && state.slept.file != nullptr && rounds_.empty() && isConcurrent() &&
      std::holds_alternative<Load>(action)) {
    addNote(
        fmt::format("the sleep at {} orders nothing: the other threads may not have run by then; use join to "
                    "wait for them",
                    here(state.slept)));
  }
  state.lastAccess = heap_.tick();
  state.justLocked = Term::constant(0);
  flow_.emit(std::move(action), place.modification);
}

std::optional<Term> Memory::knownValue(HeapCellId id, Mode mode) {
  const HeapCell& cell = heap_.cell(id);
  const auto valueIn = [&](const CellMap& memory) {
    return memory.get(id).isDefined() ? memory.get(id) : cell.initial;
  };
  if (thread_ == nullptr ? writtenByEpilogue_.contains(id) : mode != Mode::Plain && !cell.isQuiet)
    return std::nullopt;
  const ObjectId writer = heap_.writerOf(id);
  if (writer == 0) return cell.initial;
  if (writer == kManyThreads || !isForwarded(id, mode)) return std::nullopt;
  if (thread_ == nullptr) {
    for (const ThreadPlan& plan : pass_.threads) {
      if (plan.key == writer && plan.root != nullptr && plan.finalMemory) return valueIn(*plan.finalMemory);
    }
    return std::nullopt;
  }
  if (writer == thread_->key) return valueIn(flow_.state.memory);
  for (const ThreadPlan* child = thread_; child->parent != nullptr; child = child->parent) {
    if (child->parent->key != writer) continue;
    const Term value = valueIn(child->inherited.memory);
    if (cell.lastStore < child->started && !value.isRegister()) return value;
  }
  return std::nullopt;
}

bool Memory::isForwarded(HeapCellId id, Mode mode) const {
  const HeapCell& cell = heap_.cell(id);
  return cell.isQuiet || (mode == Mode::Plain &&
                          (pass_.script.kind == Test::Kind::Main || !heap_.object(cell.object).fromSetUp));
}

}  // namespace jmm::frontend
