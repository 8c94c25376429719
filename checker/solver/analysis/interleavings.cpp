#include "checker/solver/analysis/interleavings.hpp"

#include <tsl/robin_set.h>

#include <algorithm>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "checker/solver/analysis/numbering.hpp"
#include "checker/solver/analysis/thread_machine.hpp"

namespace jmm::checker {
namespace {

using Access = ThreadMachine::Access;

/// In units of about a nanosecond and a byte. The formula has a term for each read and two writes of its
/// cell.
std::int64_t budgetFor(const EventGraph& graph) {
  constexpr std::int64_t kLeast = 100'000;
  constexpr std::int64_t kPerTerm = 5'000;
  constexpr std::int64_t kMost = 400'000'000;
  std::int64_t terms = 0;
  for (const Event& event : graph.events) {
    if (!event.is(tag::kRead)) continue;
    const auto writes = static_cast<std::int64_t>(graph.writesOf.at(event.cells.front()).size());
    terms += writes * writes;
  }
  // Threads that never take turns have so many states that the visit seldom ends.
  constexpr std::int64_t kLessWithoutTurns = 16;
  if (graph.links[index(Base::Rmw)].empty() && graph.spins.empty()) terms /= kLessWithoutTurns;
  return std::min(kLeast + kPerTerm * terms, kMost);
}

class Explorer {
 public:
  Explorer(const Program& program, const EventGraph& graph)
      : graph_(graph),
        threads_(program.threads.size()),
        budget_(budgetFor(graph)),
        completes_(graph.size(), graph.size()),
        uses_(graph.writesOf.empty() ? 0 : index(graph.writesOf.rbegin()->first) + 1),
        seen_(graph.size()),
        passed_(graph.size(), std::vector<EventId>(threads_)) {
    for (const Link& link : graph.links[index(Base::OneStep)]) completes_[link.from] = link.to;
    machines_.reserve(threads_);
    for (std::size_t i = 0; i < threads_; ++i)
      machines_.emplace_back(program, graph, static_cast<ThreadId>(i), directions_, budget_);

    std::u32string start(threads_, 0);
    for (const auto& [cell, writes] : graph.writesOf) {
      uses_[index(cell)] = {start.size(), std::vector<EventId>(threads_), std::vector<EventId>(threads_)};
      const bool initialised = index(cell) < program.cells.size();
      start +=
          initialised ? writes_.numberOf({writes.front(), program.cells[index(cell)].initial}) : kUnwritten;
    }
    for (EventId id = 0; id < graph.size(); ++id) {
      const Event& event = graph.events[id];
      if (event.is(tag::kInitial)) continue;
      for (const CellId cell : event.cells) {
        Use& use = uses_[index(cell)];
        use.accessesEnd[index(event.thread())] = id + 1;
        if (event.is(tag::kWrite) || completes_[id] != graph.size())
          use.writesEnd[index(event.thread())] = id + 1;
      }
    }
    visit(start);
  }

  Interleavings run(const Deadline& deadline) {
    for (std::size_t count = 0; !pending_.empty(); ++count) {
      if (count % 1024 == 0) deadline.check();
      const State state = pending_.back();
      pending_.pop_back();
      expand(state);
    }
    return summary();
  }

 private:
  /// The state of each thread, and then for each cell the number of the write that it holds.
  using State = std::u32string_view;
  using Write = std::pair<EventId, Value>;

  static constexpr char32_t kUnwritten = ~char32_t{0};

  struct Use {
    std::size_t position;  ///< In a State.
    /// By thread: the event after its last access of the cell, and after its last write.
    std::vector<EventId> accessesEnd;
    std::vector<EventId> writesEnd;
  };

  [[nodiscard]] const ThreadMachine::State& threadIn(State state, std::size_t thread) const {
    return machines_[thread][state[thread]];
  }

  void visit(State state) {
    constexpr std::int64_t kVisitCost = 200;
    budget_ -= kVisitCost + static_cast<std::int64_t>(state.size() * sizeof(char32_t));
    if (budget_ < 0) throw ThreadMachine::TooLarge();
    if (spare_ == nullptr)
      spare_ = std::pmr::polymorphic_allocator<char32_t>(&memory_).allocate(state.size());
    std::ranges::copy(state, spare_);
    if (visited_.emplace(spare_, state.size()).second)
      pending_.emplace_back(std::exchange(spare_, nullptr), state.size());
  }

  [[nodiscard]] bool isEnabled(State state, const Access& access) const {
    const Event& event = graph_.events[access.event];
    if (event.is(tag::kWrite)) return true;
    const char32_t held = state[uses_[index(access.cell)].position];
    return held != kUnwritten && (!event.mustRead || event.mustRead == writes_[held].second);
  }

  /// Whether nothing that the other threads can still do conflicts with the access.
  [[nodiscard]] bool isPrivate(State state, std::size_t thread, const Access& access) const {
    const Event& event = graph_.events[access.event];
    // A start or an end is written once, and read only after that.
    if (event.is(tag::kStart | tag::kJoin)) return true;
    const Use& use = uses_[index(access.cell)];
    const bool writes = event.is(tag::kWrite) || completes_[access.event] != graph_.size();
    const std::vector<EventId>& ends = writes ? use.accessesEnd : use.writesEnd;
    for (std::size_t other = 0; other < threads_; ++other) {
      const ThreadMachine::State& there = threadIn(state, other);
      if (other != thread && !there.next.empty() && there.passed < ends[other]) return false;
    }
    return true;
  }

  /// Whether the thread, if all its next accesses are enabled, can go first without the loss of any
  /// execution.
  [[nodiscard]] bool goesAlone(State state, std::size_t thread) const {
    const ThreadMachine::State& own = threadIn(state, thread);
    return !own.mayEnd && !own.next.empty() && std::ranges::all_of(own.next, [&](const Access& access) {
      return isPrivate(state, thread, access);
    });
  }

  [[nodiscard]] bool mayEnd(State state, std::size_t thread) const {
    const ThreadMachine::State& own = threadIn(state, thread);
    const auto awaitsStart = [&](const Access& access) {
      return graph_.events[access.event].is(tag::kStart) && !isEnabled(state, access);
    };
    return own.mayEnd || std::ranges::any_of(own.next, awaitsStart);
  }

  void expand(State state) {
    bool ends = true;
    moves_.clear();
    for (std::size_t thread = 0; thread < threads_; ++thread) {
      const std::vector<Access>& next = threadIn(state, thread).next;
      const std::size_t first = moves_.size();
      for (const Access& access : next) {
        if (isEnabled(state, access)) moves_.emplace_back(thread, access);
      }
      if (moves_.size() - first == next.size() && goesAlone(state, thread)) return advance(state, first);
      ends = ends && mayEnd(state, thread);
    }
    for (std::size_t i = threads_; ends && i < state.size(); ++i) {
      if (state[i] != kUnwritten) last_[i].add(state[i]);
    }
    advance(state, 0);
  }

  void advance(State state, std::size_t firstMove) {
    for (const auto& [thread, access] : std::span(moves_).subspan(firstMove)) {
      next_ = state;
      if (graph_.events[access.event].is(tag::kWrite)) {
        write(thread, access);
      } else {
        read(thread, access);
      }
    }
  }

  void read(std::size_t thread, const Access& access) {
    const char32_t held = next_[uses_[index(access.cell)].position];
    seen_[access.event].add(held);
    next_[thread] = machines_[thread].after(access, writes_[held].second);
    const ThreadMachine::State& own = threadIn(next_, thread);
    if (own.mayEnd || own.next.size() != 1 || own.next[0].event != completes_[access.event])
      return visit(next_);
    write(thread, Access(own.next[0]));
  }

  void write(std::size_t thread, const Access& access) {
    std::vector<EventId>& passed = passed_[access.event];
    for (std::size_t other = 0; other < threads_; ++other)
      passed[other] = std::max(passed[other], threadIn(next_, other).passed);
    written_.add(access.event);

    char32_t& held = next_[uses_[index(access.cell)].position];
    const bool keepsValue = held != kUnwritten && writes_[held].second == access.written;
    held = writes_.numberOf({access.event, access.written});
    for (const Value silent : {0, 1}) {
      if (silent != 0 && !(keepsValue && machines_[thread].notesSilence(access))) break;
      next_[thread] = machines_[thread].after(access, silent);
      visit(next_);
    }
  }

  [[nodiscard]] ValueSet valuesOf(const BitSet& numbers) const {
    std::vector<Value> values;
    forEachBit(numbers.words(), [&](std::uint32_t number) { values.push_back(writes_[number].second); });
    return ValueSet(std::move(values));
  }

  Interleavings summary() {
    Interleavings result{Matrix(graph_.size()), Matrix(graph_.size()), {}, {}, directions_};
    for (EventId id = 0; id < graph_.size(); ++id) {
      forEachBit(seen_[id].words(), [&](std::uint32_t number) { result.rf.add(writes_[number].first, id); });
      result.values.push_back(valuesOf(seen_[id]));
      const Event& event = graph_.events[id];
      if (!event.is(tag::kInitial) && !written_.has(id)) continue;
      forEachBit(written_.words(), [&](EventId later) {
        if (event.is(tag::kInitial) || id < passed_[later][index(event.thread())]) result.co.add(id, later);
      });
    }
    for (const auto& [cell, writes] : graph_.writesOf)
      result.finalValues[cell] = valuesOf(last_[uses_[index(cell)].position]);
    return result;
  }

  const EventGraph& graph_;
  std::size_t threads_;
  std::int64_t budget_;
  std::vector<EventId> completes_;  ///< By read: the write of the same atomic instruction, if it has one.
  std::vector<Use> uses_;           ///< By cell.
  BitSet directions_;
  std::vector<ThreadMachine> machines_;

  Numbering<Write> writes_;
  std::pmr::monotonic_buffer_resource memory_;  ///< Of the visited states.
  char32_t* spare_ = nullptr;                   ///< Room there for the next one.
  tsl::robin_set<State, std::hash<State>, std::equal_to<>, std::allocator<State>, true> visited_;
  std::vector<State> pending_;
  std::vector<std::pair<std::size_t, Access>>
      moves_;  ///< What each thread can do in the state being expanded.
  std::u32string next_;

  std::vector<BitSet> seen_;            ///< By read.
  std::map<std::size_t, BitSet> last_;  ///< By position.
  BitSet written_;
  std::vector<std::vector<EventId>> passed_;  ///< By write and thread: the furthest that it was before.
};

}  // namespace

std::optional<Interleavings> exploreInterleavings(const Program& program, const EventGraph& graph,
                                                  const Deadline& deadline) {
  try {
    return Explorer(program, graph).run(deadline);
  } catch (const ThreadMachine::TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace jmm::checker
