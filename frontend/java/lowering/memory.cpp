// Loads and stores. An access is emitted unless its result is the same in every execution of every model:
//  - a cell that no thread writes has its initial value;
//  - a cell that one thread writes has, for that thread, the last value that it stored, and for a thread
//    that it starts after its last store, the same;
//  - a store that no Load can read is dropped.
// All three need a constant address, so no dependency is lost, and a plain access or a library cell.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {

Evaluator::Place Evaluator::placeAt(Term object, std::uint32_t offset) {
  Place place{object, Term::constant(offset)};
  for (const ObjectId id : flow_.live() ? flow_.candidates(object) : ObjectSet{})
    place.cells.push_back(heap_.cellAt(id, offset));
  if (!place.cells.empty()) place.type = heap_.cell(place.cells[0]).type;
  return place;
}

Evaluator::Place Evaluator::fieldPlace(Field* field, Term object) {
  if (field->isStatic) {
    initialise(field->owner);
    object = Term::object(staticsOf(field->owner));
  } else {
    object = checkReceiver(object, field->owner);
  }
  Place place = placeAt(object, field->offset);
  place.mode = field->isVolatile ? Mode::Volatile : Mode::Plain;
  place.perThread = field->storage == Field::Storage::PerThread;
  return place;
}

Term Evaluator::lengthOf(Term array) {
  return flow_.live() ? loadFixed(placeAt(array, kValueOffset), false) : Term{};
}

Evaluator::Place Evaluator::elementPlace(Term array, Term index) {
  const Term length = lengthOf(array);
  if (!flow_.live()) return {};
  const std::optional<Value> highest = index.isFixed()      ? index.value
                                       : index.isRegister() ? flow_.info(index).maximum
                                                            : std::nullopt;
  if (!highest || *highest < 0 || !length.isFixed() || *highest >= length.value) {
    throwIf(flow_.negate(flow_.compute(Op::LtUnsigned, Type::Int, index, length)),
            "java.lang.ArrayIndexOutOfBoundsException", [&] {
              Parts parts{{"Index "}};
              show(parts, index, Type::Int);
              append(parts, {" out of bounds for length "});
              show(parts, length, Type::Int);
              return parts;
            });
  }
  Place place{array, flow_.compute(Op::Add, Type::Int, index, Term::constant(kElementsOffset))};
  for (const ObjectId id : flow_.live() ? flow_.candidates(array) : ObjectSet{}) {
    const HeapObject& object = heap_.object(id);
    const Value end = std::min<Value>(object.size - kElementsOffset, highest.value_or(object.size) + 1);
    for (Value at = index.isFixed() ? std::max<Value>(index.value, 0) : 0; at < end; ++at) {
      place.cells.push_back(object.first + kElementsOffset + static_cast<HeapCellId>(at));
    }
    place.type = object.type->element->representation;
  }
  if (place.cells.empty()) flow_.stop();  // The check of the bounds cannot have passed.
  return place;
}

Evaluator::Place Evaluator::placeOf(const Node& node) {
  const Terms operands = evaluateAll(node);
  if (!flow_.live()) return {};
  if (node.kind == Kind::Field) return fieldPlace(node.field, operands.empty() ? Term{} : operands[0]);
  return elementPlace(checkReceiver(operands[0], world_.classOf(node[0].type)), operands[1]);
}

Term Evaluator::readField(Field* field, Term object) {
  if (const Node* constant = world_.constantOf(field)) return evaluate(*constant);
  const Place place = fieldPlace(field, object);
  return load(place, place.mode);
}

void Evaluator::endSetUp() {
  if (early_) {
    heap_.impureInitialisers.insert(early_);
    throw Abandoned{};
  }
  if (!std::exchange(inSetUp_, false)) return;
  for (const auto& [monitor, where] : std::exchange(setUpLocks_, {})) {
    const Restore span(flow_.span, where);
    lock(monitor);
    ++setUpChanges_;
  }
}

/// An initialiser that is run ahead of time may change only what it made.
void Evaluator::requireFresh(ObjectId id) {
  const HeapObject& object = heap_.object(id);
  if (early_ && (object.isStatics ? object.type : object.madeEarlyBy) != early_) endSetUp();
}

Address Evaluator::addressOf(const Place& place) const {
  Address address{flow_.operand(place.object), flow_.operand(place.offset)};
  for (const HeapCellId cell : place.cells) address.candidates.push_back(static_cast<CellId>(cell));
  return address;
}

void Evaluator::emitAccess(Action action, const Place& place) {
  if (++pass_.events > kMaxEvents) {
    throw LimitReached(fmt::format(
        "the program has more than the limit of {} events; lower --unroll or --shrink", kMaxEvents));
  }
  State& state = flow_.state;
  const Cell::Role role = heap_.cell(place.cells[0]).role;
  if (role != Cell::Role::Internal && isConcurrent()) ++activity_.sharedAccesses;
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

/// Whether the only writer of a cell may keep its value in a register. The variables of a litmus-style test
/// stay in memory, so that its code is what a reader expects.
bool Evaluator::isForwarded(HeapCellId id, Mode mode) const {
  const HeapCell& cell = heap_.cell(id);
  return cell.isQuiet || (mode == Mode::Plain &&
                          (pass_.script.kind == Test::Kind::Main || !heap_.object(cell.object).fromSetUp));
}

std::optional<Term> Evaluator::knownValue(HeapCellId id, Mode mode) {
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

/// A register for what a Load or an Update reads.
Term Evaluator::resultOf(const Place& place) {
  ObjectSet objects;
  for (const HeapCellId id : place.cells) {
    heap_.noteLoaded(id);
    if (heap_.cell(id).initial.isUnknown()) static_cast<void>(flow_.operand(Term::unknown()));
    if (place.type == Type::Reference) objects = unionOf(objects, heap_.referencesIn(id));
  }
  return place.type == Type::Reference ? flow_.newReference(std::move(objects)) : flow_.newRegister();
}

Term Evaluator::loadFixed(const Place& place, bool dependency) {
  const auto valueOf = [&](ObjectId id) { return heap_.fixedValue(heap_.cellAt(id, place.offset.id())); };
  const bool isKnown = std::all_of(place.cells.begin(), place.cells.end(), [&](HeapCellId id) {
    const ObjectId holder = heap_.cell(id).object;
    const bool isOwn = heap_.exists(holder) && heap_.object(holder).creator == threadKey();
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

Term Evaluator::load(const Place& place, Mode mode) {
  if (!flow_.live()) return {};
  const HeapCell& first = heap_.cell(place.cells[0]);
  if (first.isFixed) return loadFixed(place, true);
  if (place.perThread) {
    if (early_) endSetUp();
    return lookUp(place.object, [&](ObjectId id) {
      const Term value = flow_.state.memory.get(heap_.cellAt(id, place.offset.id()));
      return value.isDefined() ? value : Term::constant(0);
    });
  }
  if (inSetUp_) {
    if (early_ && heap_.writerOf(place.cells[0]) != 0) requireFresh(first.object);
    return first.initial;
  }
  if (const std::optional<Term> known = place.isDirect() ? knownValue(place.cells[0], mode) : std::nullopt)
    return *known;
  const Term result = resultOf(place);
  emitAccess(Load{result.asRegister(), addressOf(place), mode}, place);
  return result;
}

void Evaluator::storeFixed(const Place& place, Term value) {
  if (!flow_.live()) return;
  const HeapCellId id = place.cells.at(0);
  heap_.setFixed(id, value);
  if (!value.isRegister() || !heap_.isLoaded(id)) return;
  if (place.type == Type::Reference) heap_.noteStored(id, flow_.candidates(value));
  emitAccess(Store{addressOf(place), flow_.operand(value)}, place);
  flow_.emit(Freeze{{static_cast<CellId>(id)}});
}

/// Records what a Store or an Update may write. Returns whether it must be emitted.
bool Evaluator::noteStore(const Place& place, Term value, Mode mode) {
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

void Evaluator::store(const Place& place, Term value, Mode mode) {
  if (!flow_.live()) return;
  HeapCell& first = heap_.cell(place.cells[0]);
  if (first.isFixed) {
    storeFixed(place, value);
  } else if (place.perThread) {
    if (early_) endSetUp();
    for (const HeapCellId id : place.cells) {
      const Term old = flow_.state.memory.get(id);
      const Term isIt = flow_.memberOf(place.object, {heap_.cell(id).object});
      flow_.state.memory.set(id, flow_.select(isIt, value, old.isDefined() ? old : Term::constant(0)));
    }
  } else if (inSetUp_) {
    requireFresh(first.object);
    if (std::exchange(first.initial, value) != value) ++setUpChanges_;
  } else if (noteStore(place, value, mode)) {
    emitAccess(Store{addressOf(place), flow_.operand(value), mode}, place);
    if (first.role == Cell::Role::Data) flow_.state.lastEffect = heap_.tick();
  }
}

void Evaluator::storeElement(const Place& place, Term value) {
  if (place.type == Type::Reference) {
    const auto elementOf = [&](ObjectId id) {
      return world_.classOf(heap_.object(id).type->element.value());
    };
    for (const ObjectId array : flow_.candidates(place.object)) {
      if (elementOf(array) == world_.object()) continue;
      const ObjectSet wrong = filter(value, [&](ObjectId id) {
        return id != 0 && !world_.isSubclass(heap_.object(id).type, elementOf(array));
      });
      if (wrong.empty()) continue;
      throwIf(flow_.both(flow_.memberOf(place.object, {array}), flow_.memberOf(value, wrong)),
              "java.lang.ArrayStoreException");
    }
  }
  store(place, value, Mode::Plain);
}

}  // namespace jmm::frontend
