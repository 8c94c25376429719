#include "checker/explorer/weak/knowledge.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Cell;
using vm::Mode;
using vm::Thread;

std::uint64_t mix(std::uint64_t a, std::uint64_t b) { return scramble(scramble(a + 1) + b); }

}  // namespace

void KnowledgeHasher::addThreads() {
  bool hasIdlers = false;
  for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
    const Thread& thread = vm_.threads[i];
    hasIdlers |= vm_.heap[thread.control + kIsDaemon] != 0 || vm_.waits.poolOf(thread) != nullptr;
  }
  const bool mayBeInterrupted = vm_.memory.isWritten(vm_.waits.interruptFlagOf(vm_.threads[0]).variable);
  for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
    const Thread& thread = vm_.threads[i];
    const auto waiting = vm_.waits.waitingOf(thread);
    // One that waits for the end of all others will know everything.
    if (thread.frames.empty() || (waiting && waiting->opens >= Gate::Opens::WhenOthersEnded && !hasIdlers))
      continue;
    Holder holder{i, envelope_.knowledgeOf(i), log_.stateOf(i).aheadUntil, log_.stateOf(i).ahead};
    const bool joins = waiting && !waiting->isTimed && !mayBeInterrupted && waiting->isInterruptible &&
                       vm_.heap.classOf(waiting->object).findField("eetop") != nullptr && !waiting->isInSet;
    if (const auto other = joins ? vm_.holderOf(thread) : std::nullopt) {
      // What it will know once the other has ended, at the least. Its own accesses are behind it.
      holder.knowledge.loads =
          log_.views().join(holder.knowledge.loads, log_.stateOf(*other).view, *other, log_.now());
    }
    holders_.push_back(holder);
  }
  threads_ = holders_.size();
  for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
    const AccessLog::ThreadState& state = log_.stateOf(i);
    const auto thread = static_cast<std::uint16_t>(i);
    if (vm_.threads[i].frames.empty() || !log_.hasFences()) continue;
    holders_.push_back({mix(i, 1), {state.unfenced, thread, 0, state.unfencedLoads}});
    holders_.push_back({mix(i, 2), {state.fenced, thread, state.fencedAt}});
    holders_.push_back({mix(i, 3), {Views::kEmpty, thread, state.storeFenceAt}});
  }
}

void KnowledgeHasher::addRelease(Time time, std::uint64_t name) {
  const Event& write = log_[time];
  const AccessLog::ThreadState& writer = envelope_.history()[time].state;
  if (time == 0 || write.isPrivate) return;
  if (write.view != Views::kEmpty || write.released != 0) {
    holders_.push_back({name, {write.view, write.thread, write.released}, writer.aheadUntil, writer.ahead});
  }
  const bool passesOnMore = write.access.mode == Mode::Volatile || write.access.isUpdate;
  if (passesOnMore && !log_.isOnHardware() && envelope_.isWatched(write.access))
    holders_.push_back({mix(name, 2), {write.ownView, write.thread, write.released}});
  if (writer.storeFenceAt != 0)
    holders_.push_back({mix(name, 1), {Views::kEmpty, write.thread, writer.storeFenceAt}});
}

bool KnowledgeHasher::isKnownToAll(Time time) const {
  return std::all_of(holders_.begin(), holders_.begin() + std::ptrdiff_t(threads_),
                     [&](const Holder& holder) { return envelope_.history().knows(holder.knowledge, time); });
}

void KnowledgeHasher::addWord(Topic topic, std::uint64_t subject, std::uint64_t detail) {
  words_.push_back(mix(mix(static_cast<std::uint64_t>(topic), subject), detail));
}

std::uint64_t KnowledgeHasher::kindOf(const Fact& write) const {
  const Event& event = log_[write.time];
  return mix(write.name,
             event.thread << 4 | static_cast<int>(event.access.mode) << 1 | (event.access.isUpdate ? 1 : 0));
}

void KnowledgeHasher::addWatched(Fingerprinter& fingerprint, const Event& last, std::uint64_t name) {
  const Access& access = last.access;
  Watched cell{access.cell, envelope_.finals().coverOf(access.object, access.cell), visible_.size(), 0};
  const auto first = [&] { return visible_.begin() + std::ptrdiff_t(cell.firstFact); };
  // At the end, the observer may see whatever nothing supersedes.
  for (std::size_t i = 0; i <= threads_; ++i) {
    Knowledge knowledge = i < threads_ ? holders_[i].knowledge : Knowledge{};
    knowledge.cover = i < threads_ ? cell.cover : log_.now();
    envelope_.history().scan(access.cell, knowledge, false, [&](Time write, Slot value, bool, bool isHidden) {
      if (!isHidden && std::find_if(first(), visible_.end(),
                                    [&](const Fact& one) { return one.time == write; }) == visible_.end()) {
        visible_.push_back({write, static_cast<std::uint64_t>(value)});
      }
    });
  }
  std::sort(first(), visible_.end(), [](const Fact& a, const Fact& b) { return a.time > b.time; });
  for (auto fact = first(); fact != visible_.end(); ++fact) {
    fact->name =
        mix(name, isReference(access.type) ? fingerprint.visit(static_cast<Ref>(fact->name)) : fact->name);
  }
  // Among a thread's writes of one value in one manner, the first and the last bound what a reader can
  // acquire.
  for (auto fact = first(); fact != visible_.end(); ++fact) {
    const std::uint64_t kind = kindOf(*fact);
    const auto isAlike = [&](const Fact& other) { return other.name == fact->name && kindOf(other) == kind; };
    const bool isLast = std::none_of(first(), fact, isAlike);
    if (isLast || std::none_of(fact + 1, visible_.end(), isAlike))
      addRelease(fact->time, mix(kind, isLast ? 0 : 1));
  }
  if (visible_.size() == cell.firstFact + 1) visible_.pop_back();
  cell.endFact = visible_.size();
  if (cell.endFact > cell.firstFact) watched_.push_back(cell);
}

void KnowledgeHasher::addCell(Fingerprinter& fingerprint, Ref object, Cell cell) {
  const Time latest = log_.latestOn(cell);
  if (latest == 0) return;
  const Event& last = log_[latest];
  const std::uint64_t name = mix(fingerprint.nameOf(object), cell - object);
  const bool isWatched = last.lastWrite != 0 && envelope_.isWatched(last.access);
  if (isWatched) {
    addWatched(fingerprint, last, name);
  } else {
    addRelease(last.lastWrite, name);
  }
  // With no loose read, a race that is matched away shows on another path as a conflict.
  if (!envelope_.isLoose() || last.access.variable == Access::kSignals) return;
  const Time cover = envelope_.finals().coverOf(object, cell);
  const Event& write = log_[last.lastWrite];
  if (!isWatched && last.lastWrite > cover && (!write.isTrusted || write.isPrivate) &&
      !isKnownToAll(last.lastWrite))
    unknown_.push_back({last.lastWrite, name});
  addReads(latest, name, isWatched);
}

void KnowledgeHasher::addReads(Time latest, std::uint64_t name, bool isWatched) {
  const bool takesOffers = isWatched && envelope_.readsEarly();
  std::uint64_t done = 0;
  for (Time time = latest; time != 0 && (isWatched || !log_[time].writes); time = log_[time].previous) {
    const Event& read = log_[time];
    const std::uint64_t reader = read.thread < 64 ? std::uint64_t{1} << read.thread : 0;
    if (read.writes || read.isTrusted || (done & reader) != 0 ||
        (!isWatched && read.access.mode == Mode::Volatile))
      continue;
    if (isKnownToAll(time)) {
      done |= reader;
    } else if (takesOffers) {
      racingReads_.push_back({time, mix(mix(name, read.thread), read.context)});
    } else {
      done |= reader;
      unknown_.push_back({time, mix(name, read.thread)});
    }
  }
}

void KnowledgeHasher::describeRead(const Fact& read) {
  const History& history = envelope_.history();
  const auto isAhead = [&](Views::Id ahead) {
    return log_.views().timeOf(ahead, log_[read.time].thread) >= read.time;
  };
  std::uint64_t holders = holdersOf(read.time);
  for (const Holder& holder : holders_) {
    if (isAhead(holder.ahead) && !history.knows(holder.knowledge, read.time)) holders += mix(holder.name, 2);
  }
  addWord(Topic::Read, read.name, holders);
  for (const std::vector<Fact>* writes : {&visible_, &unknown_}) {
    for (const Fact& write : *writes) {
      const AccessLog::ThreadState& writer = history[write.time].state;
      if (write.time > read.time && log_[write.time].writes &&
          (history.knows({writer.view, log_[write.time].thread, write.time}, read.time) ||
           isAhead(writer.ahead)))
        addWord(Topic::Carrier, mix(read.name, holders), write.name);
    }
    history.countLooks(writes->size());
  }
}

std::uint64_t KnowledgeHasher::holdersOf(Time time) const {
  std::uint64_t sum = 0;
  for (const Holder& holder : holders_) {
    if (envelope_.history().knows(holder.knowledge, time)) {
      sum += mix(holder.name, 0);
    } else if (time < holder.aheadUntil && log_[time].access.mode == Mode::Volatile) {
      sum += mix(holder.name, 1);
    }
  }
  return sum;
}

void KnowledgeHasher::describe(const Watched& cell) {
  const auto first = visible_.begin() + std::ptrdiff_t(cell.firstFact);
  const auto end = visible_.begin() + std::ptrdiff_t(cell.endFact);
  const auto scanFor = [&](std::uint64_t name, Knowledge knowledge, Time aheadUntil) {
    knowledge.cover = std::max(knowledge.cover, cell.cover);
    for (const bool isCoherent : {false, true}) {
      auto fact = first;
      envelope_.history().scan(
          cell.cell, knowledge, isCoherent, [&](Time write, Slot, bool isKnown, bool isHidden) {
            while (fact != end && fact->time > write) ++fact;
            if (isHidden || fact == end || fact->time != write) return;
            const bool isPast = !isKnown && write < aheadUntil && log_[write].access.mode == Mode::Volatile;
            fact->holders += mix(name, (isCoherent ? 4 : 0) + (isKnown ? 2 : 0) + (isPast ? 1 : 0));
          });
    }
  };
  for (const Holder& holder : holders_) scanFor(holder.name, holder.knowledge, holder.aheadUntil);
  scanFor(mix(0, 4), {.volatileFrom = 0}, 0);
  scanFor(mix(0, 5), {.cover = log_.now()}, 0);
  const History& history = envelope_.history();
  for (auto fact = first; fact != end; ++fact)
    fact->name = mix(mix(kindOf(*fact), fact->holders), history.updateOf(cell.cell, fact->time) != 0 ? 1 : 0);
  // Each is also told by the kinds of write that it supersedes. Bits, unlike a sum, stop changing in a loop.
  for (auto fact = first; fact != end; ++fact) {
    std::uint64_t below = 0;
    for (auto earlier = fact + 1; earlier != end; ++earlier) {
      for (const bool isCoherent : {false, true}) {
        if (!history.supersedes(fact->time, earlier->time, isCoherent)) continue;
        const std::uint64_t bits = mix(earlier->name, isCoherent ? 1 : 0);
        below |= std::uint64_t{1} << bits % 64 | std::uint64_t{1} << (bits >> 32) % 64;
      }
    }
    history.countLooks(static_cast<std::uint64_t>(end - fact));
    addWord(Topic::Visible, fact->name, below);
  }
}

void KnowledgeHasher::addTo(Fingerprinter& fingerprint) {
  holders_.clear();
  visible_.clear();
  unknown_.clear();
  racingReads_.clear();
  watched_.clear();
  words_.clear();
  const std::size_t views = log_.views().size();
  addThreads();
  oldCells_ = envelope_.oldCells();
  std::ranges::sort(oldCells_, {}, &Access::cell);
  for (const Access& access : oldCells_) addCell(fingerprint, access.object, access.cell);
  fingerprint.addObjects();
  for (std::size_t next = 0; next < fingerprint.objects().size(); ++next) {
    const Ref object = fingerprint.objects()[next];
    const Class& type = vm_.heap.classOf(object);
    const std::size_t cells =
        kHeaderCells + (type.elementType != 0 ? vm_.heap.lengthOf(object) : type.layout.size());
    for (Cell cell = object + kMonitor; cell < object + cells; ++cell) addCell(fingerprint, object, cell);
    fingerprint.addObjects();
  }
  for (const Watched& cell : watched_) describe(cell);
  for (const Fact& fact : unknown_) addWord(Topic::Unknown, fact.name, holdersOf(fact.time));
  for (const Fact& read : racingReads_) describeRead(read);
  for (const auto& [earlier, later] : envelope_.orders()) {
    const auto first = std::ranges::find(visible_, earlier, &Fact::time);
    const auto second = std::ranges::find(visible_, later, &Fact::time);
    if (first != visible_.end() && second != visible_.end()) addWord(Topic::Order, first->name, second->name);
  }
  const Promises::Ledger& ledger = envelope_.promises().ledger();
  for (const Promises::Debt& debt : ledger.debts) {
    const Access& access = log_[debt.read].access;
    addWord(Topic::Debt, mix(mix(fingerprint.nameOf(access.object), access.cell - access.object), debt.value),
            holdersOf(debt.read));
  }
  for (const auto& [read, value] : ledger.pending) addWord(Topic::Offer, read, value);
  // Writes that nothing tells apart count once, or a loop that stores would never come round.
  std::ranges::sort(words_);
  words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
  for (const std::uint64_t word : words_) fingerprint.add(static_cast<Slot>(word));
  log_.views().cutTo(views);
}

}  // namespace jmm::explorer
