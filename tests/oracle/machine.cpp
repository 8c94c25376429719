#include "machine.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace oracle {
namespace {

constexpr std::size_t kMaxStates = 60'000;
constexpr int kBufferSize = 8;

struct Buffer {
  struct Entry {
    Word cell = 0, value = 0, line = 0;
    bool operator==(const Entry&) const = default;
  };

  Word size = 0;
  Word fenced = 0;  ///< A volatile store's locked instruction holds the thread until the buffer is empty.
  std::array<Entry, kBufferSize> entries{};

  bool push(const Entry& entry) {
    // A spin that stores would fill any buffer. To tell a fourth copy from three, the other threads
    // would need more accesses to that cell than a generated program has.
    if (size >= 3 && std::count(&entries[size - 3], &entries[size - 1] + 1, entry) == 3) return false;
    if (size == kBufferSize) throw TooLarge("store buffer");
    entries[size++] = entry;
    return true;
  }

  /// The last exit from a monitor is a plain store, which is kept under a negative number.
  static Word cellOfMonitor(Word monitor) { return static_cast<Word>(-1 - monitor); }

  [[nodiscard]] bool unlocks(Word monitor) const {
    return std::ranges::count(entries, cellOfMonitor(monitor), &Entry::cell) > 0;
  }

  Entry pop() {
    const Entry oldest = entries[0];
    std::shift_left(entries.begin(), entries.end(), 1);
    entries.back() = {};
    if (--size == 0) fenced = 0;
    return oldest;
  }
};

struct State {
  Stepper::Threads threads{};
  Stepper::Memory memory{};
  std::array<Buffer, kMaxThreads> buffers{};
};

class Explorer {
 public:
  Explorer(const Program& program, Buffers buffers)
      : stepper_(program), buffered_(buffers != Buffers::None) {}

  StateGraph run() {
    number({});
    for (std::size_t i = 0; i < states_.size(); ++i) expand(*states_[i]);
    findEndlessRuns();
    graph_.outcomes.insert(graph_.outcomeAt.begin(), graph_.outcomeAt.end());
    graph_.outcomes.erase("");
    return std::move(graph_);
  }

 private:
  int number(State state) {
    for (int t = 0; t < stepper_.threadCount(); ++t) stepper_.advance(t, state.threads[t]);
    const auto [entry, isNew] = numbers_.try_emplace(state, static_cast<int>(states_.size()));
    if (isNew) states_.push_back(&entry->first);
    if (states_.size() > kMaxStates) throw TooLarge("states");
    return entry->second;
  }

  [[nodiscard]] Action actionOf(const State& state, int thread) const {
    ThreadState copy = state.threads[thread];
    return stepper_.advance(thread, copy);
  }

  [[nodiscard]] bool finished(const State& state, int thread) const {
    return state.buffers[thread].size == 0 && actionOf(state, thread).kind == Action::Kind::Done;
  }

  [[nodiscard]] bool enabled(const State& state, int thread, const Action& action) const {
    const bool drained = state.buffers[thread].size == 0;
    if (state.buffers[thread].fenced != 0) return false;
    switch (action.kind) {
      case Action::Kind::Done: return false;
      case Action::Kind::Read:
      case Action::Kind::Write:
      case Action::Kind::Unlock: return true;
      case Action::Kind::Fence: return drained || action.fence != Fence::Full;
      case Action::Kind::Join: return finished(state, action.subject);
      case Action::Kind::Lock:
        if (state.threads[thread].entries[action.subject] > 0) return true;
        for (int other = 0; other < kMaxThreads; ++other) {
          if (state.threads[other].entries[action.subject] > 0) return false;
          if (state.buffers[other].unlocks(action.subject)) return false;
        }
        return drained;
      default: return drained;
    }
  }

  void expand(const State& state) {
    graph_.transitions.emplace_back();
    bool allFinished = true;
    for (int t = 0; t < stepper_.threadCount(); ++t) {
      allFinished = allFinished && finished(state, t);
      const Action action = actionOf(state, t);
      if (enabled(state, t, action)) step(state, {.process = t, .action = action});
      // x86's instruction never fails spuriously, so such a failure is taken as its load alone.
      const bool weak =
          action.kind == Action::Kind::Update && action.update == Statement::Kind::WeakCompareAndSet;
      if (weak && state.buffers[t].fenced == 0)
        step(state, {.process = t, .action = action, .spurious = true});
      if (state.buffers[t].size > 0) flush(state, t);
    }
    const End end = allFinished ? End::Normal : End::Deadlock;
    graph_.outcomeAt.push_back(
        graph_.transitions.back().empty() ? stepper_.outcome(state.threads, state.memory, end) : "");
  }

  static void write(State& state, Transition& transition, Word value) {
    Word& cell = state.memory[transition.action.subject];
    transition.stored = true;
    transition.changed = cell != value;
    cell = value;
  }

  void step(State state, Transition transition) {
    const Action action = transition.action;
    Buffer& buffer = state.buffers[transition.process];
    if (action.kind == Action::Kind::Read || action.kind == Action::Kind::Update) {
      transition.seen = state.memory[action.subject];
      for (int i = 0; i < buffer.size; ++i) {
        if (buffer.entries[i].cell == action.subject) transition.seen = buffer.entries[i].value;
      }
    }
    if (action.kind == Action::Kind::Update && action.succeeds(transition.seen) && !transition.spurious) {
      write(state, transition, action.stored(transition.seen));
    } else if (action.kind == Action::Kind::Write && buffered_) {
      if (!buffer.push({action.subject, action.value, action.line})) graph_.droppedStores = true;
      buffer.fenced = action.mode == Mode::Volatile ? 1 : 0;
      transition.action = {};
    } else if (action.kind == Action::Kind::Write) {
      write(state, transition, action.value);
    } else if (action.kind == Action::Kind::Unlock && buffered_ &&
               state.threads[transition.process].entries[action.subject] == 1) {
      buffer.push({Buffer::cellOfMonitor(action.subject)});
    }
    stepper_.complete(transition.process, state.threads[transition.process], action, transition.seen,
                      transition.stored);
    add(state, transition);
  }

  void flush(State state, int thread) {
    const Buffer::Entry entry = state.buffers[thread].pop();
    Transition transition{.process = kMaxThreads + thread};
    if (entry.cell < 0) return add(state, transition);
    transition.action = {
        .kind = Action::Kind::Write, .subject = entry.cell, .value = entry.value, .line = entry.line};
    write(state, transition, entry.value);
    add(state, transition);
  }

  void add(const State& state, Transition transition) {
    transition.to = number(state);
    graph_.transitions.back().push_back(transition);
  }

  using Component = std::vector<int>;

  /// The strongly connected components among `members`, by Kosaraju's two passes.
  template <class Usable>
  [[nodiscard]] std::vector<Component> components(const Component& members, const Usable& usable) const {
    std::unordered_map<int, std::vector<int>> predecessors;
    std::unordered_map<int, std::size_t> progress;
    for (const int member : members) predecessors[member];
    std::vector<int> finishOrder;
    for (const int root : members) {
      if (!progress.emplace(root, 0).second) continue;
      for (std::vector<int> path{root}; !path.empty();) {
        const int state = path.back();
        if (progress[state] == graph_.transitions[state].size()) {
          finishOrder.push_back(state);
          path.pop_back();
          continue;
        }
        const Transition& transition = graph_.transitions[state][progress[state]++];
        if (!usable(transition) || !predecessors.contains(transition.to)) continue;
        predecessors[transition.to].push_back(state);
        if (progress.emplace(transition.to, 0).second) path.push_back(transition.to);
      }
    }
    std::vector<Component> result;
    for (auto root = finishOrder.rbegin(); root != finishOrder.rend(); ++root) {
      if (progress.erase(*root) == 0) continue;
      Component component{*root};
      for (std::size_t i = 0; i < component.size(); ++i) {
        for (const int earlier : predecessors[component[i]]) {
          if (progress.erase(earlier) != 0) component.push_back(earlier);
        }
      }
      std::sort(component.begin(), component.end());
      result.push_back(std::move(component));
    }
    return result;
  }

  /// A bit for each process with a `usable` transition that stays in the component.
  template <class Usable>
  [[nodiscard]] unsigned movers(const Component& component, const Usable& usable) const {
    unsigned processes = 0;
    for (const int state : component) {
      for (const Transition& transition : graph_.transitions[state]) {
        if (usable(transition) && std::binary_search(component.begin(), component.end(), transition.to)) {
          processes |= 1U << transition.process;
        }
      }
    }
    return processes;
  }

  void findEndlessRuns() {
    Component all(states_.size());
    std::iota(all.begin(), all.end(), 0);
    const auto any = [](const Transition&) { return true; };
    for (const Component& component : components(all, any)) {
      if (movers(component, any) == 0) continue;
      graph_.unbounded |= movers(component, [](const Transition& t) { return t.changed; }) != 0;
      findHangs(component);
    }
  }

  /// A hang is a cycle of idle steps on which every process that could ever move does move.
  void findHangs(const Component& members) {
    const auto idle = [](const Transition& transition) {
      return !transition.changed && !transition.spurious;
    };
    for (Component& component : components(members, idle)) {
      const unsigned moving = movers(component, idle);
      if (moving == 0) continue;
      const auto starved = [&](const Transition& transition) {
        return (moving >> transition.process & 1U) == 0;
      };
      const auto unfair = [&](int state) {
        return std::any_of(graph_.transitions[state].begin(), graph_.transitions[state].end(), starved);
      };
      if (std::erase_if(component, unfair) > 0) {
        findHangs(component);
        continue;
      }
      for (const int state : component) {
        graph_.outcomeAt[state] = stepper_.outcome(states_[state]->threads, {}, End::Hang);
      }
    }
  }

  Stepper stepper_;
  bool buffered_;
  std::unordered_map<State, int, ByBytes, ByBytes> numbers_;
  std::vector<const State*> states_;
  StateGraph graph_;
};

}  // namespace

StateGraph explore(const Program& program, Buffers buffers) { return Explorer(program, buffers).run(); }

}  // namespace oracle
