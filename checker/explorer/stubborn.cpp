#include "checker/explorer/stubborn.hpp"

#include <bit>

namespace jmm::explorer {
namespace {

constexpr std::int8_t kNobody = -1;
constexpr std::int8_t kEverybody = -2;

}  // namespace

void Stubborn::enter(Walk& walk, std::span<const vm::Move> moves) {
  Level& level = levels_.emplace_back();
  stack_.resize(stack_.size() + 2 * threads_);
  Threads able = 0;
  for (const vm::Move move : moves) {
    if (move.kind != vm::Move::Kind::WakesSpuriously) able |= 1U << move.thread;
  }
  const bool addsUpTime = walk.runtime().habits.has(vm::Habit::WaitsLong);
  for (std::size_t i = 0; i < threads_; ++i) {
    const Walk::Waking waking = walk.wakingOf(i);
    const bool isBlocked = (able >> i & 1) == 0;
    const bool hasHolder = isBlocked && waking.holder.has_value();
    level.holders[i] = hasHolder                      ? static_cast<std::int8_t>(*waking.holder)
                       : isBlocked && waking.needsAll ? kEverybody
                                                      : kNobody;
    const auto addTo = [&](Footprint& footprint, Bit gate) {
      waking.isForLock ? footprint.addAddition(gate) : footprint.add(gate, false);
      footprint.add(waking.interrupt, false);
    };
    addTo(future()[i], waking.gate);
    addTo(future()[threads_ + i], hasHolder ? kNoBit : waking.gate);
  }
  // Whether time passes for all depends on what all are doing.
  for (const vm::Move move : moves) {
    if (addsUpTime && move.kind == vm::Move::Kind::TimesOut) level.holders[move.thread] = kEverybody;
  }
}

void Stubborn::addStep(const Walk& walk, std::size_t thread) {
  future()[thread].add(walk.touched());
  future()[threads_ + thread].add(walk.touched());
  future()[threads_ + thread].add(walk.closed());
}

void Stubborn::addFuture(std::size_t thread, std::optional<FutureId> known, bool isProgress) {
  for (std::size_t i = 0; known && i < threads_; ++i) future()[i].add(futures_[*known * threads_ + i]);
  Level& level = levels_.back();
  if (isProgress && level.seed == 0) level.seed = 1U << thread & ~level.idlers;
}

void Stubborn::addIdleStep(std::size_t thread) {
  Level& level = levels_.back();
  level.idlers |= 1U << thread;
  level.seed &= ~level.idlers;
}

std::optional<Stubborn::Threads> Stubborn::needed() const {
  const Level& level = levels_.back();
  if (level.needsAll) return ~Threads{0};
  if (level.seed == 0) return std::nullopt;
  Threads all = level.seed;
  for (Threads open = all; open != 0;) {
    const int thread = std::countr_zero(open);
    if (level.holders[thread] == kEverybody) return ~Threads{0};
    Threads more = level.holders[thread] != kNobody ? 1U << level.holders[thread] : 0;
    for (std::size_t other = 0; other < threads_; ++other) {
      if ((all >> other & 1) == 0 && future()[threads_ + thread].conflictsWith(future()[other]))
        more |= 1U << other;
    }
    open = (open & (open - 1)) | (more & ~all);
    all |= more;
  }
  return all;
}

Stubborn::FutureId Stubborn::idOf(std::span<const Footprint> future) {
  const Hash hash =
      vm::hashOf({reinterpret_cast<const vm::Slot*>(future.data()), future.size_bytes() / sizeof(vm::Slot)});
  const auto [place, isNew] = ids_.try_emplace(hash, static_cast<FutureId>(ids_.size()));
  if (isNew) futures_.insert(futures_.end(), future.begin(), future.end());
  return place->second;
}

void Stubborn::leave(bool isFinished) {
  for (std::size_t i = 0; !isFinished && i < threads_; ++i) futureOf(levels_.size() - 2)[i].add(future()[i]);
  levels_.pop_back();
  stack_.resize(stack_.size() - 2 * threads_);
}

}  // namespace jmm::explorer
