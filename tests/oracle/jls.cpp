// First list every well-formed execution, by guessing what each plain read returns and trying every
// synchronization order. Then, for each, search for a sequence of commits (JLS 17.4.8, with Aspinall
// and Ševčík's repair) among all the others.
//
// Only reads that do not see a write that happens-before them are tracked, with the writes that they
// see. Everything else can wait for the last two steps, which the final execution justifies itself. So can a
// read that reuses an earlier one, as HotSpot lets it.

#include "jls.hpp"

#include <algorithm>
#include <bit>

namespace oracle {
namespace {

constexpr int kLargestValue = 3;
constexpr int kInitial = 63;  ///< Stands for the default value of any cell; it happens-before everything.

using Events = std::uint64_t;
constexpr Events bit(int event) { return Events{1} << event; }
constexpr bool has(Events set, int event) { return (set & bit(event)) != 0; }

struct Event {
  int thread;
  bool writes;
  bool isVolatile;
  int cell;
  Word value;
  Events before;       ///< What happens-before it.
  int acquires;        ///< How many its thread has made before it.
  Events visible = 0;  ///< For a plain read, the writes of its value that it may see.
};

struct Execution {
  std::vector<Event> events;
  Stepper::Threads threads{};
  End end = End::Normal;

  [[nodiscard]] int size() const { return static_cast<int>(events.size()); }
  [[nodiscard]] bool happensBefore(int a, int b) const { return b != kInitial && has(events[b].before, a); }

  /// The writes to a cell that are not hidden from a read with these predecessors.
  [[nodiscard]] Events unhidden(int cell, Events before) const {
    Events writes = bit(kInitial);
    Events hidden = 0;
    for (int w = 0; w < size(); ++w) {
      if (!events[w].writes || events[w].cell != cell) continue;
      writes |= bit(w);
      if (has(before, w)) hidden |= events[w].before;
    }
    return writes & ~hidden;
  }

  [[nodiscard]] Word valueOf(int write) const { return write == kInitial ? Word{0} : events[write].value; }
  [[nodiscard]] bool isPlainRead(int e) const { return !events[e].writes && !events[e].isVolatile; }
  /// Whether the read may see a write that comes before it. JLS 17.5.1 counts a final field's write as one.
  [[nodiscard]] bool needsNoCommit(int e) const {
    return !isPlainRead(e) || isFinalCell(events[e].cell) || (events[e].visible & events[e].before) != 0;
  }
  /// For two plain reads of one cell.
  [[nodiscard]] bool mayReuse(int later, int earlier) const {
    return earlier < later && events[earlier].thread == events[later].thread &&
           events[earlier].acquires == events[later].acquires;
  }
};

template <class Visit>
void forEach(Events set, const Visit& visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

class Enumerator {
 public:
  explicit Enumerator(const Stepper& stepper) : stepper_(stepper) {}

  std::vector<Execution> run() {
    Partial start;
    start.known.fill(bit(kInitial));
    extend(start);
    return std::move(found_);
  }

 private:
  struct Partial {
    Execution execution;
    std::array<Events, kMaxThreads> known{};
    std::array<int, kMaxThreads> acquires{};
    std::array<Events, kMonitors> unlocked{};
    std::array<Events, kCells> written{};
    Stepper::Memory volatiles{};
  };

  void extend(Partial now) {
    if (++work_ > 100'000) throw TooLarge("executions");
    std::array<Action, kMaxThreads> actions;
    for (int t = 0; t < stepper_.threadCount(); ++t) {
      const Action& action = actions[t] = stepper_.advance(t, now.execution.threads[t]);
      // Plain accesses have no place in the synchronization order, so one order of them is enough.
      const bool access = action.kind == Action::Kind::Read || action.kind == Action::Kind::Write;
      if (!access || action.mode != Mode::Plain) continue;
      if (action.kind == Action::Kind::Write) return perform(now, t, action, action.value);
      const int largest = action.subject == kBoxCell ? stepper_.objectCount() : kLargestValue;
      for (int guess = 0; guess <= largest; ++guess) perform(now, t, action, guess);
      return;
    }
    bool moved = false;
    for (int t = 0; t < stepper_.threadCount(); ++t) {
      const Action& action = actions[t];
      if (action.kind == Action::Kind::Done) continue;
      if (blocked(now, actions, t)) continue;
      moved = true;
      perform(now, t, action,
              action.kind == Action::Kind::Read ? now.volatiles[action.subject] : action.value);
    }
    if (moved) return;
    const auto done = [](const Action& action) { return action.kind == Action::Kind::Done; };
    now.execution.end = std::all_of(actions.begin(), actions.end(), done) ? End::Normal : End::Deadlock;
    keepIfConsistent(now.execution);
  }

  static bool blocked(const Partial& now, const std::array<Action, kMaxThreads>& actions, int t) {
    const int subject = actions[t].subject;
    if (actions[t].kind == Action::Kind::Join) return actions[subject].kind != Action::Kind::Done;
    for (int other = 0; other < kMaxThreads && actions[t].kind == Action::Kind::Lock; ++other) {
      if (other != t && now.execution.threads[other].entries[subject] > 0) return true;
    }
    return false;
  }

  void perform(Partial now, int t, const Action& action, Word value) {
    Events& known = now.known[t];
    const int subject = action.subject;
    if (action.kind == Action::Kind::Lock) {
      known |= now.unlocked[subject];
      if (now.execution.threads[t].entries[subject] == 0) ++now.acquires[t];
    } else if (action.kind == Action::Kind::Unlock) {
      now.unlocked[subject] |= known;
    } else if (action.kind == Action::Kind::Join) {
      known |= now.known[subject];
      ++now.acquires[t];
    } else {
      const bool writes = action.kind == Action::Kind::Write;
      const bool isVolatile = action.mode == Mode::Volatile;
      if (isVolatile && !writes) {
        known |= now.written[subject];
        ++now.acquires[t];
      }
      now.execution.events.push_back({t, writes, isVolatile, subject, value, known, now.acquires[t]});
      known |= bit(now.execution.size() - 1);
      if (isVolatile && writes) {
        now.written[subject] |= known;
        now.volatiles[subject] = value;
      }
    }
    stepper_.complete(t, now.execution.threads[t], action, value);
    extend(std::move(now));
  }

  void keepIfConsistent(Execution& execution) {
    for (int r = 0; r < execution.size(); ++r) {
      if (!execution.isPlainRead(r)) continue;
      Event& read = execution.events[r];
      forEach(execution.unhidden(read.cell, read.before), [&](int w) {
        if (execution.valueOf(w) == read.value && !execution.happensBefore(r, w)) read.visible |= bit(w);
      });
      if (read.visible == 0) return;
    }
    found_.push_back(std::move(execution));
  }

  const Stepper& stepper_;
  std::vector<Execution> found_;
  int work_ = 0;
};

/// A read of the final execution, and the write that it sees in a race.
struct Commit {
  int read, write;
};

/// One step of a commit sequence: whether `candidate` justifies committing `fresh` after `old`.
class Justifier {
 public:
  Justifier(const Execution& target, const Execution& candidate, const std::vector<Commit>& commits,
            unsigned old, unsigned fresh)
      : target_(target), candidate_(candidate), commits_(commits), old_(old), all_(old | fresh) {
    forEach(all_, [&](int i) { unmatched_ |= bit(commits[i].read) | bit(commits[i].write); });
  }

  bool justified() { return match(unmatched_, 0); }

 private:
  /// Tries every one-to-one matching of the committed actions with like actions of the candidate.
  bool match(Events remaining, Events taken) {
    if (remaining == 0) return obeysTheRules();
    const int e = std::countr_zero(remaining);
    const Event& event = target_.events[e];
    for (image_[e] = 0; image_[e] < candidate_.size(); ++image_[e]) {
      const Event& other = candidate_.events[image_[e]];
      const bool alike = other.thread == event.thread && other.writes == event.writes &&
                         other.cell == event.cell && (!event.writes || other.value == event.value);
      if (alike && !has(taken, image_[e]) && match(remaining & ~bit(e), taken | bit(image_[e]))) return true;
    }
    return false;
  }

  [[nodiscard]] bool obeysTheRules() const {
    Events racing = 0;
    bool obeys = true;
    forEach(all_, [&](int i) {
      const int read = image_[commits_[i].read];
      const int write = image_[commits_[i].write];
      obeys = obeys && !candidate_.happensBefore(write, read) && !candidate_.happensBefore(read, write);
      if (!has(old_, i)) return;
      obeys = obeys && has(candidate_.events[read].visible, write);
      racing |= bit(read);
      for (int later = read + 1; later < candidate_.size(); ++later) {
        if (has(candidate_.events[later].visible, write) && candidate_.mayReuse(later, read))
          racing |= bit(later);
      }
    });
    for (int r = 0; r < candidate_.size() && obeys; ++r)
      obeys = has(racing, r) || candidate_.needsNoCommit(r);
    return obeys;
  }

  const Execution& target_;
  const Execution& candidate_;
  const std::vector<Commit>& commits_;
  unsigned old_, all_;
  Events unmatched_ = 0;
  std::array<int, 64> image_{};
};

bool canCommit(const Execution& target, const std::vector<Commit>& commits,
               const std::vector<Execution>& all) {
  const unsigned everything = (1U << commits.size()) - 1;
  std::vector<bool> reached(everything + 1);
  reached[0] = true;
  for (unsigned old = 0; old < everything && !reached[everything]; ++old) {
    for (unsigned next = old + 1; next <= everything && reached[old]; ++next) {
      if ((next & old) != old || reached[next]) continue;
      reached[next] = std::any_of(all.begin(), all.end(), [&](const Execution& candidate) {
        return Justifier(target, candidate, commits, old, next & ~old).justified();
      });
    }
  }
  return reached[everything];
}

/// Tries each write that the reads from `r` on may see.
bool isLegal(const Execution& target, const std::vector<Execution>& all, int r,
             const std::vector<Commit>& commits) {
  if (r == target.size()) return canCommit(target, commits, all);
  const Event& read = target.events[r];
  bool legal = target.needsNoCommit(r) && isLegal(target, all, r + 1, commits);
  forEach(read.visible & ~read.before, [&](int w) {
    std::vector<Commit> more = commits;
    const auto isReused = [&](const Commit& commit) {
      return commit.write == w && target.mayReuse(r, commit.read);
    };
    if (std::ranges::none_of(commits, isReused)) more.push_back({r, w});
    legal = legal || isLegal(target, all, r + 1, more);
  });
  return legal;
}

/// JLS 17.5: no object here escapes its constructor, so a final field is never seen with its default.
bool respectsFinalFields(Execution& execution) {
  for (Event& event : execution.events) {
    if (event.writes || !isFinalCell(event.cell)) continue;
    event.visible &= ~bit(kInitial);
    if (event.visible == 0) return false;
  }
  return true;
}

/// The final reads come after every thread, and each sees any write that no other hides.
void addOutcomes(const Stepper& stepper, const Execution& execution, Stepper::Memory memory, int cell,
                 Outcomes& to) {
  if (cell == kBoxCell) {
    to.insert(stepper.outcome(execution.threads, memory, execution.end));
    return;
  }
  Events last = execution.unhidden(cell, ~Events{0});
  for (int e = 0; e < execution.size(); ++e) {
    const Event& event = execution.events[e];
    if (event.writes && event.isVolatile && event.cell == cell) last = bit(e);
  }
  forEach(last, [&](int w) {
    memory[cell] = execution.valueOf(w);
    addOutcomes(stepper, execution, memory, cell + 1, to);
  });
}

}  // namespace

JlsOutcomes readTheJls(const Program& program) {
  const Stepper stepper(program);
  std::vector<Execution> all;
  for (Execution& execution : Enumerator(stepper).run()) {
    if (respectsFinalFields(execution)) all.push_back(std::move(execution));
  }
  if (all.size() > 2'000) throw TooLarge("executions");
  JlsOutcomes result;
  for (const Execution& execution : all) {
    Outcomes outcomes;
    addOutcomes(stepper, execution, {}, 0, outcomes);
    result.wellFormed.insert(outcomes.begin(), outcomes.end());
    if (std::includes(result.legal.begin(), result.legal.end(), outcomes.begin(), outcomes.end())) continue;
    if (isLegal(execution, all, 0, {})) result.legal.merge(outcomes);
  }
  return result;
}

}  // namespace oracle
