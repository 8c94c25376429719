#include "checker/explorer/classes/reference.hpp"

#include <algorithm>

#include "checker/explorer/remarks.hpp"

namespace jmm::explorer::classes {
namespace {

/// The states within one call. It may block if it can come to one from which it cannot return.
class Ways {
 public:
  static constexpr std::size_t kReturned = 0;
  static constexpr std::size_t kFirst = 1;

  /// Returns the state's number, if it is new.
  std::optional<std::size_t> add(std::size_t from, Hash state) {
    const auto [place, isNew] = ids_.try_emplace(state, sources_.size());
    if (isNew) sources_.emplace_back();
    sources_[place->second].push_back(from);
    return isNew ? std::optional(place->second) : std::nullopt;
  }
  void addReturn(std::size_t from) { sources_[kReturned].push_back(from); }
  [[nodiscard]] std::size_t size() const { return sources_.size(); }

  [[nodiscard]] bool mayBlock() const {
    std::vector<bool> returns(sources_.size());
    std::vector<std::size_t> found{kReturned};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const std::size_t source : sources_[found[next]]) {
        if (!returns[source]) found.push_back(source);
        returns[source] = true;
      }
    }
    return found.size() < sources_.size();
  }

 private:
  std::unordered_map<Hash, std::size_t, HashOfHash> ids_;
  std::vector<std::vector<std::size_t>> sources_{2};
};

struct Node {
  Walk::Mark mark;
  std::size_t id;
  std::vector<vm::Move> moves;  ///< The last is the one that it is at.
  std::uint32_t option = 0;
  bool hasFairOption = false;
};

Node nodeAt(Walk& walk, std::size_t id) {
  Node node{walk.mark(), id};
  walk.machine().listMoves(false, node.moves);
  std::erase_if(node.moves, [](vm::Move move) { return move.kind == vm::Move::Kind::WakesSpuriously; });
  return node;
}

/// Takes the node's next choice. Nothing if that is a spurious failure: an unfair option beside a fair one.
std::optional<Choice> takeNext(Walk& walk, Node& node) {
  const Choice choice{node.moves.back(), node.option};
  walk.undo(node.mark);
  walk.step(choice, false);
  const vm::Turn& turn = walk.runtime().turn;
  if (choice.option == 0) node.hasFairOption = turn.isFair;
  node.option = (choice.option + 1) % turn.options;
  if (node.option == 0) node.moves.pop_back();
  return turn.isFair || !node.hasFairOption ? std::optional(choice) : std::nullopt;
}

}  // namespace

Reference::Reference(const Task& task, Shift shift) : task_(task), shift_(shift), stage_(task, *this) {}

// Hashes and wide draws come from a thread's counts of allocations.
void Reference::applyShift(const vm::Thread& thread) {
  constexpr vm::Slot kOffset = 7919;
  vm::Runtime& vm = stage_.runtime();
  for (vm::Cell i = 0; shift_ != Shift::Nothing && i < vm::kCounters; ++i)
    vm.heap.setUnhashed(thread.control + vm::kAllocations + i, kOffset);
  if (shift_ == Shift::SeedsAndClocks) vm.waits.setClock(thread, vm.waits.clockOf(thread) + kOffset);
}

std::optional<CallId> Reference::next(vm::Call& native, std::size_t actor) {
  if (stage_.get(Stage::kPhase) == 0) {
    if (native.needsOwnStep()) return std::nullopt;
    stage_.set(Stage::kPhase, 0, 1);
    stage_.startActors(kActors - 1);
    for (std::size_t other = 0; other < kActors; ++other) applyShift(stage_.threadOf(other));
  }
  const vm::Gate gate{vm::Gate::Opens::WhenSet, stage_.gateOf(actor, vm::Access::Role::Waits)};
  if (native.vm.waits.await(gate, {}) != vm::Wake::NotYet) return stage_.get(Stage::kGate, actor) - 1;
  native.stops();
  return std::nullopt;
}

// It has a step of its own, so that no access of the call stays open and tells states apart.
void Reference::finish(vm::Call& native, std::size_t actor, Answer answer, vm::Ref object) {
  if (native.needsOwnStep()) return;
  last_ = {std::move(answer)};
  if (object != 0) {
    while (stage_.get(Stage::kObject, last_.object) != 0 &&
           stage_.get(Stage::kObject, last_.object) != object)
      ++last_.object;
    stage_.set(Stage::kObject, last_.object, object);
  }
  stage_.set(Stage::kGate, actor, 0);
}

bool Reference::isBetweenCalls() {
  for (std::size_t actor = 0; actor < kActors; ++actor) {
    const auto waiting = stage_.runtime().waits.waitingOf(stage_.threadOf(actor));
    if (!waiting || !waiting->isShut || waiting->gate != stage_.gateOf(actor, vm::Access::Role::Waits).cell)
      return false;
  }
  return true;
}

void Reference::prepare(const State& way) {
  if (!way.from) {
    path_.clear();
    return stage_.walk().rewind();
  }
  goTo(*way.from);
  stage_.set(Stage::kGate, way.actor, static_cast<vm::Slot>(way.call) + 1);
}

void Reference::goTo(StateId state) {
  Walk& walk = stage_.walk();
  const auto passed = std::ranges::find(path_, state, [](const auto& entry) { return entry.first; });
  if (passed != path_.end()) {
    path_.erase(passed + 1, path_.end());
    return walk.undo(path_.back().second);
  }
  prepare(states_[state]);
  for (const Choice choice : states_[state].choices) walk.step(choice, false);
  path_.emplace_back(state, walk.mark());
}

// Where the actors are the only threads, one runs at a time, and it does not matter where steps end.
void Reference::forgetIfLearnt() {
  Walk& walk = stage_.walk();
  const vm::Runtime& vm = walk.runtime();
  const bool matters = walk.isSpoilt() || walk.mostThreads() > kActors || vm.tallies.hasNews() ||
                       !vm.habits.lateClasses.empty();
  if (!matters || !walk.hasNews()) return;
  walk.learn();
  forget();
}

void Reference::forget() {
  states_.clear();
  ids_.clear();
  starts_.reset();
  effects_.clear();
  path_.clear();
  throw Forgot{};
}

Reference::Effect Reference::explore(State way) {
  constexpr std::size_t kBytesInState = 512;
  Walk& walk = stage_.walk();
  prepare(way);
  Effect effect;
  Ways ways;
  bool readsClock = false;
  for (std::vector<Node> path{nodeAt(walk, Ways::kFirst)}; !path.empty() && !walk.isSpoilt();) {
    if (path.back().moves.empty()) {
      path.pop_back();
      continue;
    }
    const std::optional<Choice> choice = takeNext(walk, path.back());
    if (!choice) continue;
    if (walk.machine().hasStopped()) throw vm::Unsupported{"a method that ends the program"};
    if ((ways.size() + states_.size()) * kBytesInState > walk.runtime().settings.memoryBytes)
      throw LimitReached("the calls have too many states even one at a time; raise --memory");
    readsClock |= walk.runtime().turn.readsClock;
    way.choices.resize(path.size() - 1);
    way.choices.push_back(*choice);
    const Hash state = walk.fingerprint().silent;
    if (!isBetweenCalls()) {
      if (const auto id = ways.add(path.back().id, state)) path.push_back(nodeAt(walk, *id));
      continue;
    }
    ways.addReturn(path.back().id);
    const auto [place, isNew] = ids_.try_emplace(state, static_cast<StateId>(states_.size()));
    if (isNew) states_.push_back(way);
    last_.to = place->second;
    const auto isLast = [&](const Return& one) {
      return one.to == last_.to && one.object == last_.object && one.answer == last_.answer;
    };
    if (std::ranges::none_of(effect.returns, isLast)) effect.returns.push_back(last_);
  }
  effect.mayBlock = ways.mayBlock();
  if (effect.mayBlock && readsClock) walk.notice(vm::Habit::SpinsOnClock);
  forgetIfLearnt();
  return effect;
}

Reference::Effect Reference::exploreLocated(const State& way) {
  Effect effect;
  locatingErrors(stage_.runtime(), stage_.places(), [&] { effect = explore(way); });
  return effect;
}

const Reference::Effect& Reference::starts() {
  if (!starts_) starts_ = exploreLocated({});
  if (starts_->returns.empty()) subject::cannotConstruct(task_.outline, task_.plan, "making one never ends");
  return *starts_;
}

const Reference::Effect& Reference::effectOf(StateId state, std::size_t actor, CallId call) {
  const std::uint64_t key = std::uint64_t{state} << 32 | (call * kActors + actor);
  if (const auto known = effects_.find(key); known != effects_.end()) return known->second;
  Effect effect = exploreLocated({state, actor, call});
  return effects_[key] = std::move(effect);
}

}  // namespace jmm::explorer::classes
