#include "checker/explorer/weak/envelope.hpp"

namespace jmm::explorer {

using namespace vm;
using vm::Fence;
using vm::Mode;

Envelope::Envelope(Runtime& runtime, AccessLog& log, Races& races, Guarantee guarantee)
    : vm_(runtime),
      log_(log),
      races_(races),
      guarantee_(guarantee),
      history_(log),
      finals_(runtime.heap),
      promises_(runtime.heap, log) {
  learn();
}

Envelope::~Envelope() { vm_.memory.followAll(false); }

Mode Envelope::modeOf(const Event& event) const {
  const Mode mode = event.access.mode;
  if (guarantee_ == Guarantee::Causal)
    return mode == Mode::Volatile ? mode : event.writes ? Mode::Release : Mode::Acquire;
  return guarantee_ == Guarantee::Coherent && mode == Mode::Plain ? Mode::Opaque : mode;
}

Knowledge Envelope::knowledgeOf(std::size_t thread) const {
  const AccessLog::ThreadState& state = log_.stateOf(thread);
  return {state.view, static_cast<std::uint16_t>(thread), log_.now(), state.loads};
}

Knowledge Envelope::knowledgeFor(const Event& event) const {
  Knowledge knowledge = knowledgeOf(event.thread);
  if (!event.writes) knowledge.cover = finals_.coverOf(event.access.object, event.access.cell);
  if (event.access.mode == Mode::Volatile) knowledge.volatileFrom = log_.stateOf(event.thread).aheadUntil;
  return knowledge;
}

// A reader is as far ahead as the writer that it hears from.
bool Envelope::binds(Time known, Time source, const Event& read) const {
  return known >= history_[source].state.aheadUntil || log_.knows(read.thread, known);
}

void Envelope::addTornValues(const Event& read) {
  constexpr Slot kLow = 0xFFFF'FFFF;
  const std::size_t whole = options_.size();
  for (std::size_t i = 0; i < whole * whole; ++i) {
    const Option high = options_[i / whole];
    const Option low = options_[i % whole];
    const auto mayBePlain = [&](Option one) {
      return one.isEarly || (one.source != 0 && log_[one.source].access.mode == Mode::Plain);
    };
    const Slot value = (high.value & ~kLow) | (low.value & kLow);
    const auto servesAsWell = [&](const Option& one) {
      return one.value == value && !one.isEarly && !history_.passesOn(one.source);
    };
    if ((read.access.mode == Mode::Plain || mayBePlain(high) || mayBePlain(low)) && value != high.value &&
        value != low.value && std::ranges::none_of(options_, servesAsWell)) {
      options_.push_back({std::min(high.source, low.source), value, std::max(high.newest, low.newest), false,
                          high.isEarly || low.isEarly, std::pair(i / whole, i % whole)});
    }
  }
}

void Envelope::keepPiecesTogether(const Event& read) {
  const Access& access = read.access;
  if (access.isUpdate) throw Unsupported{"a racing update of part of an array through another type"};
  const bool mayTear = guarantee_ == Guarantee::None && access.mode == Mode::Plain;
  if (access.piece % (mayTear ? 4 : 8) == 0) return;
  // A narrower write changes only some of the bytes, so it may be mixed with any other.
  const auto isWhole = [&](Time write) {
    return write == 0 || log_[write].isPrivate || log_[write].access.pieces >= access.pieces;
  };
  const auto isShared = [&](Time write) { return write != 0 && !log_[write].isPrivate; };
  const Time before = log_[log_.now()].source;
  std::erase_if(options_, [&](const Option& one) {
    return isWhole(before) && isWhole(one.source) &&
           (isShared(before) ? one.source != before + 1 : isShared(one.source));
  });
}

void Envelope::offerWhatRacesGave(std::size_t thread, const std::function<bool(Time)>& isWanted) {
  for (Time time = log_.now(); time != 0; --time) {
    const Event& read = log_[time];
    if (read.writes || read.isTrusted || read.access.variable == Access::kSignals ||
        !log_.knows(thread, time))
      continue;
    for (const Time source : {read.source, read.otherSource}) {
      const std::size_t writer = log_[source].thread;
      if (source != 0 && writer != read.thread &&
          log_.views().timeOf(history_[time].state.view, writer) < source && isWanted(time))
        promises_.offer(read, history_[source].value);
    }
  }
  history_.countLooks(log_.now());
}

bool Envelope::outrunsItsView(std::size_t thread) const {
  const AccessLog::ThreadState& state = log_.stateOf(thread);
  for (std::size_t other = 0; other < vm_.threads.size(); ++other) {
    if (other != thread && log_.views().timeOf(state.ahead, other) > log_.views().timeOf(state.view, other))
      return true;
  }
  return false;
}

// A racing read cannot see a write that it happens before, so the value has to pass through a third thread.
void Envelope::offerToOvertake(const Event& release) {
  const Views::Id ahead = log_.stateOf(release.thread).ahead;
  std::set<std::size_t> overtaken;
  for (Time time = log_.latestOn(release.access.cell); time != 0; time = log_[time].previous) {
    history_.countLooks(1);
    const Event& acquire = log_[time];
    if (acquire.writes || !acquires(acquire.access.mode) || acquire.thread == release.thread ||
        log_.views().timeOf(ahead, acquire.thread) < time || !overtaken.insert(acquire.thread).second)
      continue;
    mayOvertake_ = true;
    if (relays_.empty()) return;
    offerWhatRacesGave(release.thread, [&](Time racing) {
      const Event& read = log_[racing];
      const std::uint64_t key = Races::keyOf(vm_.heap, read.access);
      return read.thread != acquire.thread &&
             log_.views().timeOf(history_[racing].state.view, acquire.thread) < time &&
             std::any_of(
                 relays_.lower_bound({key, 0}), relays_.lower_bound({key + 1, 0}),
                 [&](const Relay& one) { return one.second != read.thread && one.second != acquire.thread; });
    });
  }
}

void Envelope::listPastValues(const Event& read) {
  const Access& access = read.access;
  const auto wouldWrite = [&](Slot value) {
    return access.isUpdate && vm_.turn.expected.value_or(value) == value;
  };
  visible_.clear();
  history_.scan(access.cell, knowledgeFor(read), read.isCoherent(),
                [&](Time write, Slot value, bool isKnown, bool isHidden) {
                  if (isKnown && !isHidden && write != 0 && read.isCoherent()) known_.push_back(write);
                  if (isHidden) return;
                  const Time rival = wouldWrite(value) ? history_.updateOf(access.cell, write) : 0;
                  if (rival == 0) return visible_.push_back({write, value, write});
                  // This update may yet be the first of the two, if its thread can get here with values from
                  // the future.
                  if (rival < log_.stateOf(read.thread).aheadUntil &&
                      !(releases(access.mode) && acquires(log_[rival].access.mode)))
                    offerWhatRacesGave(read.thread, [](Time) { return true; });
                });
  options_.clear();
  for (const Option& one : visible_) {
    // A spin cannot read the earlier write for ever, and so comes to learn what the last one passes on.
    const auto same = std::ranges::find_if(options_, [&](const Option& later) {
      return later.value == one.value && history_.leavesFreer(one.source, later.source) &&
             !(read.isCoherent() && history_.passesOn(later.newest) &&
               history_.mayBeLast(access.cell, later.newest));
    });
    if (same != options_.end() && !wouldWrite(one.value) && access.pieces == 1) {
      same->source = one.source;
    } else {
      options_.push_back(one);
    }
  }
  const auto isSuperseded = [&](const Option& one) {
    return !one.standsForMore() && std::ranges::any_of(known_, [&](Time known) {
      return binds(known, one.source, read) && std::ranges::count(orders_, std::pair(one.source, known)) > 0;
    });
  };
  if (!std::ranges::all_of(options_, isSuperseded)) std::erase_if(options_, isSuperseded);
  if (access.pieces > 1) keepPiecesTogether(read);
}

void Envelope::addFutureValues(const Event& read) {
  const auto add = [&](Slot value, bool isPromise) {
    const auto servesAsWell = [&](const Option& one) {
      return one.value == value && (one.isEarly || (!history_.passesOn(one.source) && !read.access.isUpdate));
    };
    if (std::ranges::none_of(options_, servesAsWell)) options_.push_back({0, value, 0, isPromise, true});
  };
  // A compiler may reuse an earlier read, also one from the future.
  for (const Promises::Debt& debt : promises_.ledger().debts) {
    const Event& earlier = log_[debt.read];
    if (earlier.thread == read.thread && earlier.access.cell == read.access.cell) add(debt.value, false);
  }
  if (const auto* offers = promises_.offersTo(read)) {
    for (const Slot value : *offers) add(value, true);
  }
}

// The first is the latest value, if it is among them.
void Envelope::listOptions(const Event& read) {
  const Access& access = read.access;
  const Time latest = log_[log_.latestOn(access.cell)].lastWrite;
  options_.assign(1, {latest, vm_.heap[access.cell], latest});
  known_.clear();
  if (!isWatched(access) || !vm_.heap.isShared(access.object)) return;
  // The JDK's classes are trusted with their own fields, unless they were published through a race.
  const bool isSafe =
      read.isTrusted && (!log_[latest].isPrivate || latest >= log_.stateOf(read.thread).aheadUntil);
  const bool hasHistory = latest != 0 && history_[latest].value == vm_.heap[access.cell] && !isSafe;
  const bool hasHalted = vm_.heap[vm_.world + kHalted] != 0;
  if (const Event& last = log_[log_.latestOn(access.cell)]; hasHalted && last.isFinal && !last.writes) {
    options_[0] = {last.source, history_[log_.latestOn(access.cell)].value, last.source};
    return;
  }
  if (hasHistory) listPastValues(read);
  if (options_.empty()) options_.push_back({latest, vm_.heap[access.cell], latest});
  if (!readsEarly() || isSafe || hasHalted) return;
  addFutureValues(read);
  if (guarantee_ == Guarantee::None && isWide(access.type) && !access.isUpdate) addTornValues(read);
}

bool Envelope::hasChoice(const Event& read) {
  listOptions(read);
  return options_.size() > 1;
}

Slot Envelope::read(Event& read, Slot latest) {
  // Java's order of full fences is no happens-before: a write after one hides nothing from a plain read.
  read.bindsLoadsOnly = guarantee_ == Guarantee::None && read.access.cell == vm_.world + kFullFence;
  listOptions(read);
  const auto count = static_cast<std::uint32_t>(options_.size());
  const auto chosen = vm_.turn.choose(count, count);
  // Only an access that spans several cells can come here without having stopped.
  if (!chosen) throw Unsupported{"a racing access to part of an array through another type"};
  const Option option = options_[*chosen];
  read.source = option.source;
  read.isEarly = option.isEarly;
  if (option.isPromise) promises_.owe(option.value);
  if (option.halves) {
    for (const Option& half : {options_[option.halves->first], options_[option.halves->second]}) {
      if (half.isPromise) promises_.owe(half.value);
      if (half.source != option.source) read.otherSource = half.source;
    }
  }
  for (const Time known : known_) {
    // The source may stand for a later write of the same value, of which this read says nothing.
    if (option.source == 0 || option.standsForMore() || known == option.source ||
        !binds(known, option.source, read))
      continue;
    if (std::ranges::count(orders_, std::pair(known, option.source)) == 0)
      orders_.emplace_back(known, option.source);
  }
  if (option.value != latest) staleReads_ |= std::uint64_t{1} << scramble(read.context + read.thread) % 64;
  // In the end a coherent read sees the last write.
  if (count > 1 && read.isCoherent())
    vm_.turn.isFair &= !option.isEarly && history_.mayBeLast(read.access.cell, option.newest);
  return option.value;
}

void Envelope::check(const Event& event) {
  const Time latest = log_[log_.latestOn(event.access.cell)].lastWrite;
  const bool isSignal = event.access.variable == Access::kSignals;
  if (latest == 0 || (isSignal && (event.writes || event.access.role != Access::Role::Data ||
                                   event.access.object == vm_.world)))
    return;
  const Event& write = log_[latest];
  const Knowledge knowledge = knowledgeFor(event);
  if (history_.knows(knowledge, latest)) return;
  const bool isPast = latest < log_.stateOf(event.thread).aheadUntil;
  const bool areVolatile = write.access.mode == Mode::Volatile && event.access.mode == Mode::Volatile;
  if (isSignal || (event.isTrusted && write.isTrusted && !write.isPrivate)) {
    if (isPast) races_.noteTrust();
  } else if (event.isTrusted && write.isTrusted ? isPast : !areVolatile || latest < knowledge.volatileFrom) {
    races_.noteWeak(event.access);
  }
}

void Envelope::beforeAdding(const Event& event, Slot value) {
  const Access& access = event.access;
  if (!vm_.heap.isYoung(access.object) && log_.latestOn(access.cell) == 0) oldCells_.push_back(access);
  if (event.writes && isLoose_ && !event.isPrivate) {
    if (isReference(access.type)) finals_.publish(static_cast<Ref>(value), event.thread);
    if (!event.isTrusted) promises_.write(event, value);
    if (guarantee_ == Guarantee::None && log_.stateOf(event.thread).aheadUntil != 0) {
      if (isWatched(access) && outrunsItsView(event.thread))
        noticedRelays_.emplace(Races::keyOf(vm_.heap, access), event.thread);
      if (releases(access.mode)) offerToOvertake(event);
    }
  }
  history_.add(event, value, vm_.heap[access.cell], knowledgeFor(event), isWatched(access));
}

void Envelope::passOn(Time from, std::size_t thread) {
  const AccessLog::ThreadState& other = history_[from].state;
  if (other.aheadUntil == 0) return;
  AccessLog::ThreadState& own = log_.change(thread);
  own.ahead = log_.views().join(own.ahead, other.ahead);
  own.aheadUntil = std::max(own.aheadUntil, other.aheadUntil);
}

void Envelope::afterAdding() {
  const Event& event = log_[log_.now()];
  if (!event.writes) {
    hearFrom(event, event.source);
    hearFrom(event, event.otherSource);
    return;
  }
  // It follows the volatile reads that missed it.
  for (Time read = event.previous;
       isLoose_ && event.access.mode == Mode::Volatile && read != 0 && !log_[read].writes;
       read = log_[read].previous) {
    if (log_[read].access.mode == Mode::Volatile) passOn(read, event.thread);
  }
}

void Envelope::hearFrom(const Event& read, Time source) {
  const Event& write = log_[source];
  if (source == 0 || write.thread == read.thread) return;
  passOn(source, read.thread);
  const AccessLog::ThreadState& writer = history_[source].state;
  if (writer.storeFenceAt != 0 && !read.bindsLoadsOnly) {
    AccessLog::ThreadState& own = log_.change(read.thread);
    Views::Id& loads = acquires(read.access.mode) ? own.loads : own.unfencedLoads;
    loads = log_.views().join(loads, Views::kEmpty, write.thread, writer.storeFenceAt);
  }
  if (log_.knows(read.thread, source) || (read.isTrusted && write.isTrusted) ||
      read.access.variable == Access::kSignals)
    return;
  sawLooseRead_ = true;
  AccessLog::ThreadState& own = log_.change(read.thread);
  own.ahead = log_.views().join(own.ahead, writer.view, write.thread, source);
  own.aheadUntil = std::max(own.aheadUntil, source + 1);
}

void Envelope::fence(std::size_t thread, Fence kind) {
  if (kind == Fence::StoreStore) {
    log_.change(thread).storeFenceAt = log_.now();
    return;
  }
  if (kind != Fence::Release) {
    AccessLog::ThreadState& own = log_.change(thread);
    own.loads = log_.views().join(log_.views().join(own.loads, own.unfencedLoads),
                                  kind == Fence::LoadLoad ? own.unfenced : Views::kEmpty);
  }
  if (kind != Fence::LoadLoad) log_.fence(thread, kind);
}

void Envelope::freeze(Ref object, const Class& holder) {
  if (isLoose_) finals_.freeze(object, holder, log_.now());
}

void Envelope::undo(const Mark& mark) {
  history_.cutTo(log_.now() + 1);
  finals_.undo(mark.finals);
  promises_.undo(mark.promises);
  oldCells_.resize(mark.oldCells);
  orders_.resize(mark.orders);
  staleReads_ = mark.staleReads;
}

bool Envelope::hasNews() const {
  return sawLooseRead_ != isLoose_ || promises_.hasNews() || races_.weakCells().size() != watched_.size() ||
         (mayOvertake_ && noticedRelays_.size() != relays_.size());
}

void Envelope::learn() {
  watched_ = races_.weakCells();
  for (const std::uint64_t key : watched_) vm_.memory.watch(Races::variableOf(key), Memory::Watch::Always);
  isLoose_ = sawLooseRead_;
  vm_.memory.followAll(isLoose_);
  promises_.learn();
  relays_ = noticedRelays_;
}

}  // namespace jmm::explorer
