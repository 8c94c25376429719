#include "checker/explorer/search.hpp"

#include <fmt/format.h>

namespace jmm::explorer {

using vm::Move;

Search::Search(Walk& walk, Findings& findings, Spins& spins, std::optional<int> maxPreemptions, Team* team)
    : walk_(walk),
      findings_(findings),
      spins_(spins),
      maxPreemptions_(maxPreemptions),
      team_(team),
      scheduler_([this] { return schedule(); }) {
  seen_.max_load_factor(0.75F);
  if (!maxPreemptions && walk.allowsStubbornSets() && spins.known.empty()) {
    stubborn_.emplace(walk.mostThreads());
  }
}

Schedule Search::schedule() const {
  Schedule made;
  for (std::size_t i = 0; i < stepsTaken_; ++i) made.choices.push_back(path_[i].edge.choice);
  return made;
}

std::size_t Search::discoveries() const {
  return walk_.discoveries() + findings_.discoveries() + spins_.noticed.size();
}

bool Search::hasOutrun() const {
  return team_ != nullptr && team_->helper() != 0 && (walk_.hasNews() || discoveries() != firstDiscoveries_);
}

void Search::collect() {
  team_->collect([&](Hash state, Team::Future future) {
    const auto [place, isNew] = seen_.try_emplace(state, static_cast<StateId>(seen_.size()));
    if (place->second == 0) path_.clear();
    if (!isNew || !stubborn_) return;
    futures_.resize(seen_.size());
    futures_.back() = stubborn_->idOf(future);
  });
}

std::size_t Search::bytes() const {
  // The table is about to double when it is three quarters full, and is then held twice.
  constexpr std::size_t kBucket = 32;
  const bool grows = seen_.size() + 4096 > seen_.bucket_count() / 4 * 3;
  return seen_.bucket_count() * kBucket * (grows ? 3 : 1) +
         2 * (path_.size() * sizeof(Node) + cycles_.bytes() + walk_.bytes() +
              (stubborn_ ? stubborn_->bytes() : 0));
}

void Search::checkMemory() const {
  const std::size_t limit = walk_.runtime().settings.memoryBytes;
  if (bytes() > limit) {
    throw LimitReached(
        fmt::format("the memory limit of {:g} GB was reached; raise --memory", double(limit) / (1 << 30)));
  }
}

// A loop that prints would never come back to a state, so what it printed on its way round is folded.
Walk::Fingerprint Search::fingerprintAfterFolding() {
  const Walk::Fingerprint fingerprint = walk_.fingerprint();
  const auto earlier = printed_.empty() ? printedOnPath_.end() : printedOnPath_.find(fingerprint.silent);
  if (earlier == printedOnPath_.end()) return fingerprint;
  walk_.foldTranscripts(printed_[earlier->second].transcripts);
  return walk_.withTranscripts(fingerprint.silent);
}

void Search::arrive(int preemptions) {
  if (walk_.machine().hasStopped()) return findings_.noteEnd(std::nullopt, scheduler_);
  Walk::Fingerprint fingerprint = fingerprintAfterFolding();
  if (maxPreemptions_ && !path_.empty()) {
    fingerprint.whole.low += vm::scramble(1 + preemptions * 1024 + path_.back().edge.choice.move.thread);
  }
  const auto [known, isNew] = seen_.try_emplace(fingerprint.whole, static_cast<StateId>(seen_.size()));
  if (!path_.empty()) path_.back().edge.to = known->second;
  if (isNew) {
    push(known->second, fingerprint, preemptions);
  } else {
    follow();
  }
}

void Search::follow() {
  if (maxPreemptions_) return;
  const Node& node = path_.back();
  const bool isOnCycle = cycles_.follow(node.edge);
  if (!stubborn_) return;
  if (!isOnCycle) {
    stubborn_->addFuture(node.edge.choice.move.thread, futures_[node.edge.to], node.isProgress);
  } else if (node.edge.to != node.id) {
    stubborn_->needAll();
  } else if (node.edge.isFair) {
    stubborn_->addIdleStep(node.edge.choice.move.thread);
  }
}

void Search::push(StateId id, const Walk::Fingerprint& fingerprint, int preemptions) {
  if (id % 1024 == 1023) checkMemory();
  Node node{walk_.mark(), id, static_cast<std::uint32_t>(moves_.size())};
  node.preemptions = preemptions;
  const bool isSpinning = !spins_.known.empty() && spins_.known.contains(fingerprint.whole);
  walk_.machine().listMoves(isSpinning, moves_);
  node.endMove = static_cast<std::uint32_t>(moves_.size());
  const auto first = moves_.begin() + node.nextMove;
  ThreadSet enabled;
  for (auto move = first; move != moves_.end(); ++move) {
    enabled[move->thread] = move->kind != Move::Kind::WakesSpuriously;
    // The thread that came here goes first, since any other preempts it.
    if (maxPreemptions_ && !path_.empty() && move->thread == path_.back().edge.choice.move.thread &&
        move->kind == Move::Kind::Runs) {
      std::rotate(first, move, move + 1);
      node.mayContinue = true;
    }
  }
  if (team_ != nullptr && team_->helper() != 0 && first != moves_.end()) {
    const std::uint64_t lot = vm::scramble(fingerprint.whole.high + team_->helper());
    std::rotate(first, first + static_cast<std::ptrdiff_t>(lot % (node.endMove - node.nextMove)),
                moves_.end());
  }
  if (stubborn_) stubborn_->enter(walk_, {first, moves_.end()});
  if (enabled.none()) findings_.noteEnd(findings_.findBlocked([](std::size_t) { return true; }), scheduler_);
  if (fingerprint.hasTranscripts) {
    node.printed = printed_.size();
    const auto [place, isNew] = printedOnPath_.try_emplace(fingerprint.silent, printed_.size());
    printed_.push_back(
        {fingerprint.silent, walk_.transcripts(), isNew ? std::nullopt : std::optional(place->second)});
    place.value() = *node.printed;
  }
  if (!maxPreemptions_) cycles_.enter(id, fingerprint.whole, enabled, walk_.runtime().waits.hasLongTimer());
  path_.push_back(node);
}

bool Search::advance(Node& node) {
  if (node.edge.choice.option + 1 < node.options) {
    ++node.edge.choice.option;
    return true;
  }
  if (node.nextMove == node.endMove) return false;
  if (node.options > 0 && std::exchange(node.mayContinue, false) &&
      ++node.preemptions > maxPreemptions_.value_or(1 << 30)) {
    wasBounded_ = true;
    return false;
  }
  if (const auto needed = stubborn_ ? stubborn_->needed() : std::nullopt) {
    const auto next = std::find_if(moves_.begin() + node.nextMove, moves_.begin() + node.endMove,
                                   [&](Move move) { return (*needed >> move.thread & 1) != 0; });
    if (next == moves_.begin() + node.endMove) return false;
    std::swap(*next, moves_[node.nextMove]);
  }
  node.edge = {node.id, 0, {moves_[node.nextMove++]}};
  return true;
}

void Search::judge(const FairCycle& cycle) {
  vm::Runtime& vm = walk_.runtime();
  if (cycle.readsClock && !vm.habits.has(vm::Habit::SpinsOnClock))
    return walk_.notice(vm::Habit::SpinsOnClock);
  if (cycle.hasLongTimer && !spins_.known.contains(cycle.states[0])) {
    spins_.noticed.insert(spins_.noticed.end(), cycle.states.begin(), cycle.states.end());
    return;
  }
  walk_.undo(path_.back().mark);
  stepsTaken_ = path_.size() - 1;
  for (const Choice choice : cycle.stem) walk_.step(choice, false);
  const auto scheduler = [&] {
    Schedule made = schedule();
    made.choices.insert(made.choices.end(), cycle.stem.begin(), cycle.stem.end());
    made.cycleFrom = made.choices.size() + 1;
    made.choices.insert(made.choices.end(), cycle.loop.begin(), cycle.loop.end());
    return made;
  };
  const auto firstOf = [&](const ThreadSet& threads) -> std::optional<Stuck> {
    for (std::size_t i = 0; i < vm.threads.size(); ++i) {
      if (threads[i] && vm.heap[vm.threads[i].control + vm::kIsDaemon] == 0) return Stuck{End::Hang, i};
    }
    return std::nullopt;
  };
  // To wait for the end of threads that work for ever is part of never ending.
  const auto worker = firstOf(cycle.movers);
  const auto isBlocked = [&](std::size_t i) {
    return !cycle.movers[i] && !(worker && walk_.awaitsThreads(i));
  };
  if (const auto stuck = firstOf(cycle.idlers) ? firstOf(cycle.idlers) : findings_.findBlocked(isBlocked)) {
    findings_.noteEnd(stuck, scheduler);
  } else if (worker) {
    findings_.noteLivelock(*worker, scheduler);
  }
  stepsTaken_ = path_.size();
}

void Search::leave() {
  if (!maxPreemptions_) {
    const auto& finished = cycles_.componentOf(path_.back().id);
    const Stubborn::FutureId future = finished.empty() || !stubborn_ ? 0 : stubborn_->finish();
    if (stubborn_) {
      futures_.resize(seen_.size());
      for (const auto& [id, state] : finished) futures_[id] = future;
      stubborn_->leave(!finished.empty());
    }
    for (const FairCycle& cycle : cycles_.leave(path_.back().id)) {
      if (!walk_.isSpoilt()) judge(cycle);
    }
    if (team_ != nullptr && !hasOutrun()) {
      for (const auto& [id, state] : finished)
        team_->announce(state, future, stubborn_ ? (*stubborn_)[future] : Team::Future());
    }
  }
  if (path_.back().printed) {
    const Printed& last = printed_.back();
    if (last.shadowed) {
      printedOnPath_[last.silent] = *last.shadowed;
    } else {
      printedOnPath_.erase(last.silent);
    }
    printed_.pop_back();
  }
  path_.pop_back();
  moves_.resize(path_.empty() ? 0 : path_.back().endMove);
  stepsTaken_ = path_.size();
  if (!path_.empty()) follow();
}

void Search::resume() {
  walk_.rewind();
  stepsTaken_ = 0;
  if (!std::exchange(hasBegun_, true)) return arrive(0);
  for (Node& node : path_) {
    if (node.printed) walk_.setTranscripts(printed_[*node.printed].transcripts);
    node.mark = walk_.mark();
    if (&node == &path_.back()) break;
    walk_.step(node.edge.choice, false);
    ++stepsTaken_;
  }
}

void Search::step(Node& node) {
  if (stepsTaken_ == path_.size()) walk_.undo(node.mark);
  walk_.step(node.edge.choice, false);
  stepsTaken_ = path_.size();
  if (walk_.isSpoilt()) return;
  const vm::Runtime& vm = walk_.runtime();
  const Move move = node.edge.choice.move;
  node.options = node.edge.choice.option == 0 ? vm.turn.options : std::max(node.options, vm.turn.options);
  node.edge.isFair = vm.turn.isFair;
  node.edge.works = vm.turn.works;
  node.edge.readsClock = vm.turn.readsClock;
  node.isProgress = move.kind != Move::Kind::WakesSpuriously && vm.heap[vm.world + vm::kHalted] == 0;
  if (stubborn_) stubborn_->addStep(walk_, move.thread);
  findings_.noteStep(scheduler_);
  arrive(node.preemptions);
}

Search::Status Search::run(std::uint64_t until) {
  const std::uint64_t start = walk_.work();
  resume();
  until += walk_.work() - start;
  for (bool hadNews = false; !path_.empty() && !walk_.isSpoilt();) {
    if (!hadNews && walk_.hasNews()) {
      // More news is likely to be near, and a restart for each would cost more.
      hadNews = true;
      until = std::min(until, walk_.work() + (walk_.work() - start) / 4 + 2000);
    }
    if (walk_.work() >= until || hasOutrun()) break;
    if (team_ != nullptr) collect();
    if (path_.empty()) break;
    Node& node = path_.back();
    if (!advance(node)) {
      leave();
      continue;
    }
    step(node);
  }
  return path_.empty() && !walk_.isSpoilt() ? Status::Done : Status::Paused;
}

}  // namespace jmm::explorer
