#include "checker/explorer/hunt.hpp"

namespace jmm::explorer {

using vm::Move;

Move Hunt::choose() {
  // A spurious wake-up is rare, and no way out of a deadlock.
  const Move any = moves_[below(moves_.size())];
  if (strategy_ == Strategy::Uniform || (any.kind == Move::Kind::WakesSpuriously && below(8) == 0))
    return any;
  std::erase_if(moves_, [](Move move) { return move.kind == Move::Kind::WakesSpuriously; });
  while (priorities_.size() < walk_.runtime().threads.size()) {
    priorities_.push_back(static_cast<std::int64_t>(random_() >> 1));
  }
  const auto highest = [&] {
    return std::ranges::max(moves_, {}, [&](Move move) { return priorities_[move.thread]; });
  };
  const Move chosen = highest();
  const bool goesOn = !schedule_.choices.empty() && schedule_.choices.back().move.thread == chosen.thread;
  streak_ = goesOn && !walk_.runtime().turn.works ? streak_ + 1 : 0;
  // A thread that only looks, again and again, is waiting for another.
  constexpr std::uint64_t kSpin = 64;
  const bool yields = streak_ > kSpin || below(patience_) == 0;
  if (strategy_ == Strategy::PartialOrder) {
    priorities_[chosen.thread] = static_cast<std::int64_t>(random_() >> 1);
  } else if (yields) {
    priorities_[chosen.thread] = --lowest_;
    if (strategy_ == Strategy::Sticky)
      priorities_[moves_[below(moves_.size())].thread] = (std::int64_t{1} << 62) - lowest_;
  }
  return chosen;
}

void Hunt::run(std::uint64_t until) {
  constexpr std::array kTurns{Strategy::Priorities, Strategy::PartialOrder, Strategy::Sticky,
                              Strategy::Priorities, Strategy::Uniform,      Strategy::PartialOrder,
                              Strategy::Sticky};
  strategy_ = kTurns.at(runs_++ % kTurns.size());
  patience_ = 1 + (strategy_ == Strategy::Sticky ? 1 << below(6) : longest_ / (1 + below(4)));
  priorities_.clear();
  lowest_ = 0;
  schedule_ = {{}, true};
  const auto scheduler = [&] { return schedule_; };
  walk_.rewind();
  vm::Machine& machine = walk_.machine();
  while (!machine.hasStopped()) {
    if (walk_.work() >= until || walk_.bytes() > walk_.runtime().settings.memoryBytes / 8) return;
    moves_.clear();
    machine.listMoves(false, moves_);
    if (std::ranges::all_of(moves_, [](Move move) { return move.kind == Move::Kind::WakesSpuriously; }))
      break;
    schedule_.choices.push_back({choose(), static_cast<std::uint32_t>(random_())});
    walk_.step(schedule_.choices.back(), true);
    if (walk_.isSpoilt()) return;
    findings_.noteStep(scheduler);
  }
  ++executions_;
  longest_ = std::max<std::uint64_t>(longest_ - longest_ / 8, schedule_.choices.size());
  findings_.noteEnd(
      machine.hasStopped() ? std::nullopt : findings_.findBlocked([](std::size_t) { return true; }),
      scheduler);
}

}  // namespace jmm::explorer
