#include <fmt/format.h>

#include <algorithm>

#include "checker/solver/events/unfolder.hpp"

namespace jmm::checker {

EventId ThreadUnfolder::addEvent(Event event, TermId condition) {
  if (graph_.size() >= kMaxEvents)
    throw LimitReached(fmt::format("the test passes the limit of {} events", kMaxEvents));
  const EventId id = graph_.size();
  Block& block = paths_.current();
  event.site = site();
  event.guard = terms_.both(block.guard, condition);
  shared_.before.push_back(block.before);
  shared_.certain.push_back(block.certain);
  shared_.certain.back().add(index(event.guard));
  // The two halves of a value are read in no particular order.
  if (event.lowerHalf) shared_.before.back() = shared_.before[*event.lowerHalf];
  if (event.is(tag::kWrite)) {
    for (const CellId cell : event.cells) graph_.writesOf[cell].push_back(id);
  }
  block.before.add(id);
  events_.push_back(id);
  graph_.events.push_back(std::move(event));

  const BindingPtr control = paths_.read(controlVariable());
  link(Base::Control, control->data, id);
  link(Base::PickControl, control->pick, id);
  return id;
}

void ThreadUnfolder::addFences(const std::vector<FenceKind>& kinds, TermId condition) {
  for (const FenceKind kind : kinds) addEvent({.tags = tag::kFence | tag::of(kind)}, condition);
}

const Sequence& ThreadUnfolder::sequenceOf(Operation operation) const {
  static const Sequence kInJava{.mode = Mode::Volatile};
  return program_.target == Target::Java ? kInJava : mappingFor(program_.target).at(operation);
}

void ThreadUnfolder::addSignal(ThreadId thread, Tags tags) {
  const CellId cell = shared_.signalOf(thread, tags & ~tag::kMemory);
  const Tags direction = tags & tag::kMemory;
  const Sequence& sequence = sequenceOf(direction == tag::kWrite ? kSignal : kAwait);
  addFences(sequence.before);
  const EventId id = addEvent({.tags = tags | tagsOf(direction, sequence.mode),
                               .address = terms_.constant(static_cast<Value>(cell)),
                               .cells = {cell}});
  if (sequence.tested) dependOn({.data = {{id, kTrue}}});
  addFences(sequence.after);
}

void ThreadUnfolder::link(Base base, const Dependencies& reads, EventId to) {
  for (const auto& [read, condition] : reads) {
    if (condition != kFalse && shared_.before[to].has(read))
      graph_.links[index(base)].push_back({read, to, condition});
  }
}

Tags ThreadUnfolder::tagsOf(Tags direction, Mode mode) const {
  if (program_.target == Target::X86) return direction;
  if (program_.target == Target::RiscV) {
    return direction | (mode == Mode::Volatile  ? tag::kAcquireRelease
                        : mode == Mode::Acquire ? tag::kAcquire
                        : mode == Mode::Release ? tag::kRelease
                                                : 0);
  }
  const bool java = program_.target == Target::Java;
  Tags tags = direction;
  if (direction == tag::kRead && acquires(mode)) tags |= tag::kAcquire;
  if (direction == tag::kWrite && releases(mode)) tags |= tag::kRelease;
  if (mode == Mode::AcquirePc) tags |= tag::kAcquirePc;
  if (java && mode == Mode::Volatile) tags |= tag::kVolatile;
  if (java && mode == Mode::Plain) tags |= tag::kPlain;
  return tags;
}

ThreadUnfolder::Place ThreadUnfolder::locate(const Address& address) {
  const BindingPtr offset = read(address.offset);
  Place place{kFalse, address.candidates, *read(address.object)};
  addDependencies(terms_, place.dependencies.data, offset->data);
  addDependencies(terms_, place.dependencies.pick, offset->pick);
  place.address = terms_.operation(Op::Add, Type::Long, place.dependencies.value, offset->value);

  const TermId strays =
      terms_.both(paths_.current().guard, terms_.negation(shared_.isOneOf(place.address, place.cells)));
  if (strays != kFalse) graph_.strays.push_back({site().stop, strays});
  if (const auto fixed = terms_.constantOf(place.address)) {
    std::erase_if(place.cells, [&](CellId cell) { return static_cast<Value>(cell) != *fixed; });
  } else if (const auto hint = shared_.hints.cells.find(site()); hint != shared_.hints.cells.end()) {
    place.cells = hint->second;
  }
  // An access that strays still needs a cell, so that the execution exists and can be reported.
  if (place.cells.empty()) place.cells.push_back(CellId{0});
  if (place.cells.size() == 1) place.address = terms_.constant(static_cast<Value>(place.cells.front()));
  std::ranges::sort(place.cells);
  return place;
}

EventId ThreadUnfolder::addAccess(const Place& place, Event event, TermId condition) {
  event.address = place.address;
  event.cells = place.cells;
  const EventId id = addEvent(std::move(event), condition);
  link(Base::Address, place.dependencies.data, id);
  link(Base::PickAddress, place.dependencies.pick, id);
  link(Base::Deref, place.dependencies.origin, id);
  return id;
}

std::pair<EventId, Binding> ThreadUnfolder::addRead(const Place& place, Tags tags) {
  const auto hint = shared_.hints.values.find(site());
  const auto nextValue = [&] {
    return hint != shared_.hints.values.end() ? terms_.constant(hint->second)
                                              : terms_.leaf(Term::Kind::Read, graph_.size());
  };
  const EventId id = addAccess(place, {.tags = tags, .value = nextValue()});
  Binding result{graph_.events[id].value, place.dependencies.data, place.dependencies.pick, {{id, kTrue}}};
  // The other two define a dependency as a path through registers alone.
  if (program_.target == Target::RiscV || program_.target == Target::Power) result.data.clear();
  result.data[id] = kTrue;
  if (!shared_.hints.whole.contains(site()) &&
      std::ranges::any_of(place.cells, [&](CellId cell) { return shared_.tearing.contains(cell); })) {
    const EventId upper = addAccess(place, {.tags = tags, .value = nextValue(), .lowerHalf = id});
    const auto masked = [&](EventId half, Value mask) {
      return terms_.operation(Op::And, Type::Long, graph_.events[half].value, terms_.constant(mask));
    };
    result.value =
        terms_.operation(Op::Or, Type::Long, masked(id, 0xFFFFFFFF), masked(upper, ~Value{0xFFFFFFFF}));
    result.data[upper] = kTrue;
  }
  return {id, std::move(result)};
}

EventId ThreadUnfolder::addWrite(const Place& place, Tags tags, const Binding& value, TermId condition) {
  const EventId id = addAccess(place, {.tags = tags, .value = value.value}, condition);
  link(Base::Data, value.data, id);
  link(Base::PickData, value.pick, id);
  link(Base::Carries, value.origin, id);
  return id;
}

void ThreadUnfolder::pairUp(EventId read, EventId write, bool exclusive, std::optional<Base> kind) {
  const auto add = [&](Base base) { graph_.links[index(base)].push_back({read, write}); };
  add(Base::Rmw);
  add(Base::OneStep);
  if (!exclusive) {
    add(Base::Amo);
    if (kind) add(*kind);
    return;
  }
  if (kind == Base::AmoData) add(Base::Data);
  // The loop goes on only if the store succeeded.
  if (program_.target == Target::RiscV) dependOn({.data = {{write, kTrue}}});
}

TermId ThreadUnfolder::loadAlone(const Place& place) {
  TermId value = kFalse;
  for (const CellId cell : place.cells) {
    const TermId own = paths_.read(cellVariable(cell))->value;
    value =
        cell == place.cells.front() ? own : terms_.select(shared_.isOneOf(place.address, {cell}), own, value);
  }
  return value;
}

void ThreadUnfolder::storeAlone(const Place& place, TermId value, TermId condition) {
  recordChange(place, terms_.both(condition, terms_.negation(terms_.equal(loadAlone(place), value))));
  for (const CellId cell : place.cells) {
    const TermId hit = terms_.both(condition, shared_.isOneOf(place.address, {cell}));
    const TermId stored = terms_.select(hit, value, paths_.read(cellVariable(cell))->value);
    paths_.assign(cellVariable(cell), std::make_shared<const Binding>(Binding{stored}));
  }
}

void ThreadUnfolder::execute(const Load& load) {
  const Place place = locate(load.address);
  if (isEpilogue()) return assign(load.result, {loadAlone(place)});
  auto [id, result] = addRead(place, tagsOf(tag::kRead, load.mode) | (load.exclusive ? tag::kAtomic : 0));
  if (load.exclusive) {
    paths_.assign(reservationVariable(),
                  std::make_shared<const Binding>(Binding{place.address, {{id, kTrue}}}));
  }
  if (load.tested) dependOn(result);
  assign(load.result, std::move(result));
}

void ThreadUnfolder::execute(const Store& store) {
  const Place place = locate(store.address);
  if (isEpilogue()) return storeAlone(place, read(store.value)->value, kTrue);
  if (store.exclusiveStatus) return storeExclusive(store, place);
  const EventId id = addWrite(place, tagsOf(tag::kWrite, store.mode), *read(store.value));
  recordChange(place, terms_.negation(terms_.leaf(Term::Kind::Silent, id)));
}

void ThreadUnfolder::storeExclusive(const Store& store, const Place& place) {
  const BindingPtr reservation = paths_.read(reservationVariable());
  const TermId reserved = terms_.equal(reservation->value, place.address);
  const TermId fails = terms_.choice();
  const TermId success = terms_.both(reserved, terms_.negation(fails));
  spuriousChoices_.push_back(terms_.both(paths_.current().guard, terms_.both(reserved, fails)));
  Binding status{terms_.negation(success)};
  if (success != kFalse) {
    const EventId id =
        addWrite(place, tagsOf(tag::kWrite, store.mode) | tag::kAtomic, *read(store.value), success);
    link(Base::Rmw, reservation->data, id);
    recordChange(place, success);
    if (program_.target == Target::RiscV) {
      status.data[id] = kTrue;
      addDependencies(terms_, status.data, place.dependencies.data, success);
    }
  }
  paths_.assign(reservationVariable(), std::make_shared<const Binding>());
  assign(*store.exclusiveStatus, std::move(status));
}

/// On Arm, a compare-and-swap that succeeds may return the expected register instead of what it read.
Binding ThreadUnfolder::resultOfCompare(const Binding& old, const Binding& expected, TermId success) {
  if (program_.target != Target::Arm) return old;
  const bool independent = expected.data.empty() && expected.pick.empty();
  const TermId fromRegister = independent ? success : terms_.both(success, terms_.choice());
  Binding result{old.value, {}, old.pick, old.origin};
  addDependencies(terms_, result.data, old.data, terms_.negation(fromRegister));
  addDependencies(terms_, result.data, expected.data, fromRegister);
  addDependencies(terms_, result.pick, old.data);
  addDependencies(terms_, result.pick, expected.pick, fromRegister);
  return result;
}

void ThreadUnfolder::execute(const Update& update) {
  const Place place = locate(update.address);
  Binding stored = *read(update.value);
  const BindingPtr expected = update.expected ? read(*update.expected) : nullptr;
  Tags atomic = program_.target == Target::Java ? 0 : tag::kAtomic;
  if (program_.target == Target::RiscV && !update.exclusive) atomic |= tag::kAmo;
  // A read-modify-write is at least opaque, and one that returns nothing acquires nothing.
  const Mode mode = update.mode == Mode::Plain ? Mode::Opaque : update.mode;
  const Tags readTags = update.old || program_.target != Target::Arm
                            ? tagsOf(tag::kRead, update.exclusive ? readingHalf(mode) : mode)
                            : tag::kRead | tag::kNoReturn;
  Binding old{isEpilogue() ? loadAlone(place) : kFalse};
  EventId readId = 0;
  if (!isEpilogue()) std::tie(readId, old) = addRead(place, readTags | atomic);
  // The branches of an exclusive loop are real ones, on which all that follows depends.
  if (update.exclusive) dependOn(old);
  if (update.exclusive && expected) dependOn(*expected);

  const TermId success = expected ? terms_.equal(old.value, expected->value) : kTrue;
  if (update.op != Op::Copy) {
    stored.value = terms_.operation(update.op, update.type, old.value, stored.value);
    stored.origin.clear();
  }
  if (expected) {
    addDependencies(terms_, stored.pick, expected->data);
    addDependencies(terms_, stored.pick, expected->pick);
  }
  if (isEpilogue()) {
    storeAlone(place, stored.value, success);
  } else if (success != kFalse) {
    // The comparison is a branch around the write alone.
    const BindingPtr control = paths_.read(controlVariable());
    if (expected) dependOn(*expected);
    const EventId writeId = addWrite(
        place, tagsOf(tag::kWrite, update.exclusive ? writingHalf(mode) : mode) | atomic, stored, success);
    paths_.assign(controlVariable(), control);
    if ((atomic & tag::kAmo) != 0) old.data[writeId] = kTrue;
    pairUp(readId, writeId, update.exclusive,
           expected                ? Base::AmoPick
           : update.op != Op::Copy ? std::optional(Base::AmoData)
                                   : std::nullopt);
    recordChange(place, terms_.both(success, terms_.negation(terms_.equal(old.value, stored.value))));
  }
  if (update.old) assign(*update.old, expected ? resultOfCompare(old, *expected, success) : old);
}

void ThreadUnfolder::execute(const Fence& fence) {
  if (!isEpilogue()) addFences({fence.kind});
}

void ThreadUnfolder::execute(const Freeze& freeze) {
  if (!isEpilogue())
    shared_.freezes.emplace_back(addEvent({.tags = tag::kFence | tag::kFreeze}), freeze.cells);
}

void ThreadUnfolder::execute(const Lock& lock) {
  if (isEpilogue()) return;
  const Place place = locate(lock.address);
  const auto& stuck = shared_.hints.stuckMonitors;
  if (!stuck || std::ranges::find_first_of(place.cells, *stuck) != place.cells.end()) {
    const TermId blocked = terms_.choice();
    const TermId held = terms_.nonZero(shared_.finalValue(place.address, place.cells));
    graph_.fairness.push_back(terms_.implies(terms_.both(paths_.current().guard, blocked), held));
    halt(blocked, place.cells);
  }

  const Tags shared = tag::kMonitor | (program_.target == Target::Java ? tag::kVolatile : tag::kAtomic);
  const EventId readId = addAccess(place, {.tags = tagsOf(tag::kRead, lock.mode) | shared, .mustRead = 0});
  if (lock.exclusive) dependOn({.data = {{readId, kTrue}}});
  const EventId writeId = addWrite(place, tag::kWrite | shared, {kTrue}, kTrue);
  pairUp(readId, writeId, lock.exclusive, Base::AmoPick);
  paths_.current().held.push_back(writeId);
}

void ThreadUnfolder::addUnlock(const Place& place, Mode mode, TermId condition) {
  addWrite(place, tagsOf(tag::kWrite, mode) | tag::kMonitor, {kFalse}, condition);
}

void ThreadUnfolder::execute(const Unlock& unlock) {
  if (isEpilogue()) return;
  const Place place = locate(unlock.address);
  addUnlock(place, unlock.mode, kTrue);
  std::erase_if(paths_.current().held,
                [&](EventId lock) { return graph_.events[lock].address == place.address; });
}

}  // namespace jmm::checker
