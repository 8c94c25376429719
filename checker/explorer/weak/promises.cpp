#include "checker/explorer/weak/promises.hpp"

#include <utility>

namespace jmm::explorer {

std::uint64_t Promises::keyOf(const Event& read) const {
  const vm::Access& access = read.access;
  const std::uint64_t place = access.cell - (heap_.isYoung(access.object) ? access.object : 0);
  return vm::scramble(vm::scramble(read.context) + (place << 16 | read.thread));
}

const std::set<vm::Slot>* Promises::offersTo(const Event& read) const {
  const auto found = offers_.empty() ? offers_.end() : offers_.find(keyOf(read));
  return found == offers_.end() ? nullptr : &found->second;
}

void Promises::owe(vm::Slot value) {
  ledgers_.push_back(ledger());
  ledgers_.back().debts.push_back({log_.now() + 1, value});
}

void Promises::offer(const Offer& offer) {
  const auto known = offers_.find(offer.first);
  if (known != offers_.end() && known->second.contains(offer.second)) return;
  if (ledger().debts.empty()) {
    noticed_.insert(offer);
  } else if (!ledger().pending.contains(offer)) {
    ledgers_.push_back(ledger());
    ledgers_.back().pending.insert(offer);
  }
}

void Promises::write(const Event& write, vm::Slot value) {
  // An acquire that sees a release comes after it.
  const auto maySee = [&](Time time) {
    const Event& read = log_[time];
    return read.access.cell == write.access.cell && !log_.knows(write.thread, time) &&
           !(acquires(read.access.mode) && releases(write.access.mode));
  };
  const auto isPaid = [&](const Debt& debt) { return debt.value == value && maySee(debt.read); };
  if (std::ranges::any_of(ledger().debts, isPaid)) {
    ledgers_.push_back(ledger());
    std::erase_if(ledgers_.back().debts, isPaid);
    if (ledger().debts.empty()) {
      for (const Offer& one : std::exchange(ledgers_.back().pending, {})) offer(one);
    }
  }
  const Views::Id ahead = log_.stateOf(write.thread).ahead;
  for (Time time = log_.latestOn(write.access.cell); time != 0 && ahead != Views::kEmpty;
       time = log_[time].previous) {
    ++looks_;
    const Event& read = log_[time];
    if (read.writes || read.isTrusted || log_.views().timeOf(ahead, read.thread) < time || !maySee(time))
      continue;
    offer(read, value);
  }
}

void Promises::offer(const Event& read, vm::Slot value) {
  if (vm::isReference(read.access.type) && heap_.isYoung(static_cast<vm::Ref>(value))) {
    hasMissedReference_ = true;
  } else {
    offer({keyOf(read), value});
  }
}

void Promises::learn() {
  for (const auto& [key, value] : std::exchange(noticed_, {})) offers_[key].insert(value);
}

}  // namespace jmm::explorer
