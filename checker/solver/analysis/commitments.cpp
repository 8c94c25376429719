#include "checker/solver/analysis/commitments.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <string>

#include "checker/solver/analysis/numbering.hpp"
#include "checker/solver/analysis/thread_machine.hpp"

namespace jmm::checker {
namespace {

/// A value in a cell.
using Content = std::pair<CellId, Value>;

/// What the threads of one exploration share.
struct Ledger {
  Matrix sources;  ///< By read: the writes that it may see.
  Matrix racing;   ///< By read: those of them that need a commitment.
  Numbering<Content> contents;
  std::vector<std::set<Value>> seen;  ///< By read.
  BitSet directions;
  /// In units of about a nanosecond.
  std::int64_t budget = 400'000'000;

  void spend(std::int64_t cost) {
    if ((budget -= cost) < 0) throw ThreadMachine::TooLarge();
  }
};

/// The runs of one thread under each set of commitments. The empty set has the number 0.
class CommittedThread {
 public:
  using SetId = char32_t;
  static constexpr SetId kNone = ~SetId{0};

  CommittedThread(const Analysis& analysis, ThreadId thread, Ledger& ledger)
      : analysis_(analysis),
        ledger_(ledger),
        machine_(analysis.program(), analysis.graph(), thread, ledger.directions, ledger.budget) {
    for (EventId read = 0; read < analysis.graph().size(); ++read) {
      const Event& event = analysis.graph().events[read];
      if (!event.is(tag::kRead) || event.thread() != thread) continue;
      for (const CellId cell : event.cells)
        cells_[cell].racingReads += ledger.racing.rowCount(read) > 0 ? 1 : 0;
      forEachBit(ledger.sources.row(read), [&](EventId write) { noteSource(write, read); });
    }
    numberOf({});
  }

  /// The contents that the thread may write in a run that reads each of the set once.
  [[nodiscard]] const BitSet& writes(SetId set) const { return sets_[set].writes; }

  /// The set with one commitment more, or kNone if the thread has no read left for it.
  SetId with(SetId id, std::uint32_t content) {
    std::vector<std::optional<SetId>>& larger = sets_[id].larger;
    if (larger.size() <= content) larger.resize(content + 1);
    std::optional<SetId>& known = larger[content];
    if (!known) known = grown(sets_[id].members, content);
    return *known;
  }

 private:
  /// Numbers of contents, sorted and with repeats.
  using Members = std::vector<std::uint32_t>;

  struct Set {
    Members members;
    BitSet writes;
    std::vector<std::optional<SetId>> larger;  ///< By content.
  };

  struct ReadCell {
    std::ptrdiff_t racingReads = 0;
    /// What other threads write there, and this one may see with no commitment.
    ValueSet ordered;
  };

  struct Point {
    ThreadMachine::StateId state = 0;
    Members unread;
    std::map<CellId, Value> own;  ///< The thread's last write to each cell that it reads.

    auto operator<=>(const Point&) const = default;
  };

  void noteSource(EventId write, EventId read) {
    const Event& source = analysis_.graph().events[write];
    const Event& event = analysis_.graph().events[read];
    if (source.is(tag::kInitial) || source.thread() == event.thread()) return;
    if (!analysis_.relations()[analysis_.model().causalOrder.value()].may.has(write, read) &&
        !(source.is(tag::kRelease) && event.is(tag::kAcquire)))
      return;
    for (const CellId cell : source.cells) {
      if (!std::ranges::binary_search(event.cells, cell)) continue;
      if (!(cells_[cell].ordered |= analysis_.values()[index(source.value)]).listed())
        throw ThreadMachine::TooLarge();
    }
  }

  SetId grown(Members members, std::uint32_t content) {
    const auto cellOf = [&](std::uint32_t member) { return ledger_.contents[member].first; };
    const auto cell = cells_.find(cellOf(content));
    if (cell == cells_.end() || std::ranges::count(members, cell->first, cellOf) == cell->second.racingReads)
      return kNone;
    members.insert(std::ranges::upper_bound(members, content), content);
    return numberOf(members);
  }

  SetId numberOf(const Members& members) {
    const auto [entry, isNew] = numbers_.try_emplace(members, static_cast<SetId>(sets_.size()));
    if (isNew) {
      sets_.push_back({members});
      visited_.clear();
      readsAll({.unread = members}, sets_.back());
    }
    return entry->second;
  }

  /// Whether some run from here reads what is left of the set. Notes what such runs read and write.
  bool readsAll(const Point& point, Set& set) {
    constexpr std::int64_t kPointCost = 400;
    constexpr std::int64_t kCellCost = 100;
    ledger_.spend(kPointCost + kCellCost * std::ssize(point.own));
    const auto [entry, isNew] = visited_.try_emplace(point, point.unread.empty());
    for (std::size_t i = 0; isNew && i < machine_[point.state].next.size(); ++i) {
      const ThreadMachine::Access access = machine_[point.state].next[i];
      const bool writes = analysis_.graph().events[access.event].is(tag::kWrite);
      entry->second |= writes ? write(point, access, set) : read(point, access, set);
    }
    return entry->second;
  }

  bool write(Point point, const ThreadMachine::Access& access, Set& set) {
    if (cells_.contains(access.cell)) point.own[access.cell] = access.written;
    bool succeeds = false;
    for (Value silent = 0; silent <= (machine_.notesSilence(access) ? 1 : 0); ++silent) {
      point.state = machine_.after(access, silent);
      succeeds |= readsAll(point, set);
    }
    if (succeeds) set.writes.add(ledger_.contents.numberOf({access.cell, access.written}));
    return succeeds;
  }

  bool read(const Point& point, const ThreadMachine::Access& access, Set& set) {
    bool succeeds = false;
    const auto see = [&](Value value, Point next) {
      if (!analysis_.values()[index(analysis_.graph().events[access.event].value)].has(value)) return;
      next.state = machine_.after(access, value);
      if (!readsAll(next, set)) return;
      succeeds = true;
      ledger_.seen[access.event].insert(value);
    };
    if (const auto own = point.own.find(access.cell); own != point.own.end()) {
      see(own->second, point);
    } else if (index(access.cell) < analysis_.program().cells.size()) {
      see(analysis_.program().cells[index(access.cell)].initial, point);
    }
    for (const Value value : cells_.at(access.cell).ordered.values()) see(value, point);
    for (const std::uint32_t member : set.members) {
      const auto [cell, value] = ledger_.contents[member];
      if (cell != access.cell) continue;
      // A read may reuse an earlier one, and then needs no commitment of its own.
      if (std::ranges::count(point.unread, member) < std::ranges::count(set.members, member))
        see(value, point);
      Point next = point;
      if (const auto unread = std::ranges::find(next.unread, member); unread != next.unread.end()) {
        next.unread.erase(unread);
        see(value, std::move(next));
      }
    }
    return succeeds;
  }

  const Analysis& analysis_;
  Ledger& ledger_;
  ThreadMachine machine_;
  std::map<CellId, ReadCell> cells_;
  std::map<Members, SetId> numbers_;
  std::deque<Set> sets_;
  std::map<Point, bool> visited_;
};

/// For each thread's set of commitments, what each thread wrote under those that lead there.
using Level = tsl::robin_map<std::u32string, std::vector<BitSet>>;

/// The sets that have one commitment more.
Level commitOneMore(const Level& level, std::deque<CommittedThread>& threads, Ledger& ledger) {
  constexpr std::int64_t kCostPerThread = 30;
  Level next;
  for (auto [sets, written] : level) {
    for (std::size_t i = 0; i < threads.size(); ++i) written[i] |= threads[i].writes(sets[i]);
    for (std::size_t reader = 0; reader < threads.size(); ++reader) {
      BitSet offered;
      for (std::size_t writer = 0; writer < threads.size(); ++writer) {
        if (writer != reader) offered |= written[writer];
      }
      std::u32string larger = sets;
      forEachBit(offered.words(), [&, &from = sets, &earlier = written](std::uint32_t content) {
        larger[reader] = threads[reader].with(from[reader], content);
        ledger.spend(larger[reader] == CommittedThread::kNone ? 1 : kCostPerThread * std::ssize(threads));
        if (larger[reader] == CommittedThread::kNone) return;
        std::vector<BitSet>& inherited = next.try_emplace(larger, threads.size()).first.value();
        for (std::size_t i = 0; i < threads.size(); ++i) inherited[i] |= earlier[i];
      });
    }
  }
  return next;
}

}  // namespace

std::optional<std::vector<ValueSet>> exploreCommitments(const Analysis& analysis) {
  Ledger ledger{.sources = analysis.relations()[Base::Rf].may.inverse(),
                .racing = analysis.relations()[analysis.model().needsCommit.value()].may.inverse(),
                .seen = std::vector<std::set<Value>>(analysis.graph().size())};
  try {
    std::deque<CommittedThread> threads;
    for (std::size_t i = 0; i < analysis.program().threads.size(); ++i)
      threads.emplace_back(analysis, static_cast<ThreadId>(i), ledger);
    Level level{{std::u32string(threads.size(), 0), std::vector<BitSet>(threads.size())}};
    for (; !level.empty(); level = commitOneMore(level, threads, ledger)) analysis.options().deadline.check();
  } catch (const ThreadMachine::TooLarge&) {
    return std::nullopt;
  }
  std::vector<ValueSet> values;
  values.reserve(ledger.seen.size());
  for (const std::set<Value>& seen : ledger.seen) values.emplace_back(std::vector(seen.begin(), seen.end()));
  return values;
}

}  // namespace jmm::checker
