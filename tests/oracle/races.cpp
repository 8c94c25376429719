// Vector clocks would grow in a spin. So each place that accesses a cell has one bit, which stands for
// its latest access: if that one happens-before something, all its earlier ones do too.

#include "races.hpp"

#include <algorithm>
#include <unordered_set>

namespace oracle {
namespace {

using Accesses = std::uint64_t;

struct Site {
  int thread, line, cell;
  bool writes, plain;

  bool operator==(const Site&) const = default;
};

/// A state of the machine, and which accesses happen-before each thing that passes them on.
struct Knowledge {
  Accesses state = 0;
  Accesses executed = 0;
  std::uint64_t lastWriteIsWeak = 0;  ///< A bit for each cell.
  std::array<Accesses, kMaxThreads> thread{};
  std::array<Accesses, kMaxThreads> atReleaseFence{};
  std::array<Accesses, kMaxThreads> forAcquireFence{};
  std::array<Accesses, kMonitors> monitor{};
  std::array<Accesses, kCells> lastWrite{};
  std::array<Accesses, kCells> volatileWrites{};

  void forget(Accesses bit) {
    const auto clear = [&](auto&... tables) {
      (std::for_each(tables.begin(), tables.end(), [&](Accesses& each) { each &= ~bit; }), ...);
    };
    clear(thread, atReleaseFence, forAcquireFence, monitor, lastWrite, volatileWrites);
  }
};

class Detector {
 public:
  explicit Detector(Reading reading) : strongest_(reading == Reading::Strongest) {}

  std::set<Race> run(const StateGraph& graph) {
    std::unordered_set<Knowledge, ByBytes, ByBytes> seen;
    for (std::vector<Knowledge> pending(1); !pending.empty();) {
      const Knowledge before = pending.back();
      pending.pop_back();
      for (const Transition& transition : graph.transitions[before.state]) {
        Knowledge after = before;
        after.state = transition.to;
        follow(transition, after);
        if (seen.insert(after).second) pending.push_back(after);
      }
      if (seen.size() > 100'000) throw TooLarge("happens-before states");
    }
    return races_;
  }

 private:
  void follow(const Transition& transition, Knowledge& now) {
    const Action& action = transition.action;
    const int t = transition.thread();
    switch (action.kind) {
      case Action::Kind::Lock: now.thread[t] |= now.monitor[action.subject]; break;
      case Action::Kind::Unlock: now.monitor[action.subject] = now.thread[t]; break;
      case Action::Kind::Join: now.thread[t] |= now.thread[action.subject]; break;
      case Action::Kind::Fence:
        if (is(action.fence, Fence::Acquire, Fence::LoadLoad)) now.thread[t] |= now.forAcquireFence[t];
        if (is(action.fence, Fence::Release, Fence::StoreStore)) now.atReleaseFence[t] = now.thread[t];
        break;
      default: access(transition, now);
    }
  }

  [[nodiscard]] bool is(Fence fence, Fence whole, Fence half) const {
    return fence == Fence::Full || fence == whole || (strongest_ && fence == half);
  }

  void access(const Transition& transition, Knowledge& now) {
    const Action& action = transition.action;
    const int t = transition.thread();
    const int cell = action.subject;
    const bool update = action.kind == Action::Kind::Update;
    const bool isVolatile = action.mode == Mode::Volatile;
    const std::uint64_t cellBit = std::uint64_t{1} << cell;
    if (action.kind != Action::Kind::Write) {
      now.forAcquireFence[t] |= now.lastWrite[cell];
      if (isVolatile || action.mode == Mode::Acquire) now.thread[t] |= now.lastWrite[cell];
      if (isVolatile && (now.lastWriteIsWeak & cellBit) == 0) now.thread[t] |= now.volatileWrites[cell];
    }
    record({t, action.line, cell, transition.stored, action.mode == Mode::Plain && !update}, now);
    if (!transition.stored) return;
    // An update continues the release sequence of the write that it read.
    if (!update) now.lastWrite[cell] = 0;
    now.lastWrite[cell] |= isVolatile || action.mode == Mode::Release ? now.thread[t] : now.atReleaseFence[t];
    if (isVolatile) now.volatileWrites[cell] |= now.thread[t];
    now.lastWriteIsWeak =
        isVolatile || strongest_ ? now.lastWriteIsWeak & ~cellBit : now.lastWriteIsWeak | cellBit;
  }

  void record(const Site& site, Knowledge& now) {
    for (std::size_t i = 0; i < sites_.size(); ++i) {
      const Site& other = sites_[i];
      const bool unordered = ((now.executed & ~now.thread[site.thread]) >> i & 1U) != 0;
      if (unordered && other.cell == site.cell && (other.writes || site.writes) &&
          (other.plain || site.plain)) {
        races_.insert({site.cell, std::min(site.line, other.line), std::max(site.line, other.line)});
      }
    }
    const auto number =
        static_cast<std::size_t>(std::find(sites_.begin(), sites_.end(), site) - sites_.begin());
    if (number == 64) throw TooLarge("accesses");
    if (number == sites_.size()) sites_.push_back(site);
    const Accesses bit = Accesses{1} << number;
    now.forget(bit);
    now.executed |= bit;
    now.thread[site.thread] |= bit;
  }

  bool strongest_;
  std::vector<Site> sites_;
  std::set<Race> races_;
};

}  // namespace

std::set<Race> findRaces(const StateGraph& graph, Reading reading) { return Detector(reading).run(graph); }

}  // namespace oracle
