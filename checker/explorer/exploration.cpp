#include "checker/explorer/exploration.hpp"

#include <fmt/format.h>

namespace jmm::explorer {

Exploration::Exploration(Walk& walk, Findings& findings, Effort effort)
    : walk_(walk),
      findings_(findings),
      effort_(std::move(effort)),
      start_(walk.work()),
      last_(start_ + effort_.limit),
      hunt_(walk, findings) {}

std::uint64_t Exploration::endOf(std::uint64_t work) {
  if (!effort_.goesOn && !sawViolation_ && effort_.isViolated()) {
    sawViolation_ = true;
    last_ = std::min(last_, walk_.work() + Walk::kWorkInSecond);
  }
  return std::min(last_, walk_.work() + work);
}

void Exploration::beginSearch() {
  const vm::Runtime& vm = walk_.runtime();
  // Where a loop prints, what is listed depends on the path, so that one search has to come to every end.
  team_ = effort_.jobs > 1 && !vm.transcripts.hasFolded()
              ? std::make_unique<Team>(effort_.jobs, vm.settings.memoryBytes)
              : nullptr;
  search_ = std::make_unique<Search>(walk_, findings_, spins_, std::nullopt, team_.get());
  ++proofs_;
}

void Exploration::endSearches() {
  states_ = states();
  search_.reset();
  bounded_.reset();
  team_.reset();
}

void Exploration::manageTeam() {
  if (sawViolation_ || search_->bytes() > walk_.runtime().settings.memoryBytes / team_->size())
    return team_->dismiss();
  team_->fill([&] {
    search_.reset();
    Search(walk_, findings_, spins_, std::nullopt, team_.get()).run(last_);
  });
}

bool Exploration::learn() {
  findings_.settle();
  if (!walk_.hasNews()) return false;
  endSearches();
  preemptions_ = 0;
  spins_ = {};
  walk_.learn();
  return true;
}

void Exploration::huntFor(std::uint64_t work, bool untilQuiet) {
  constexpr int kQuietRuns = 7;
  const std::uint64_t end = endOf(work);
  for (int quiet = 0; walk_.work() < std::min(end, endOf(work)) && (!untilQuiet || quiet < kQuietRuns);) {
    hunt_.run(endOf(work));
    quiet = learn() ? 0 : quiet + 1;
    if (!hunt_.hasMoved()) return;
  }
}

void Exploration::boundFor(std::uint64_t work) {
  for (const std::uint64_t end = endOf(work); walk_.work() < end; learn()) {
    if (!bounded_) bounded_ = std::make_unique<Search>(walk_, findings_, spins_, preemptions_);
    if (bounded_->run(end) == Search::Status::Paused || walk_.hasNews()) continue;
    if (!bounded_->wasBounded()) return;
    bounded_.reset();
    ++preemptions_;
  }
}

bool Exploration::searchFor(std::uint64_t work) {
  // It comes up for air, to see whether it has found a violation and to show its progress.
  constexpr std::uint64_t kBreath = Walk::kWorkInSecond / 2;
  for (const std::uint64_t end = endOf(work); walk_.work() < std::min(end, endOf(work));) {
    if (!search_) beginSearch();
    findings_.setProof(proofs_);
    // Most searches end, or begin anew, before their first pause.
    if (team_ && search_->states() > 0) manageTeam();
    const bool isDone = search_->run(std::min(end, endOf(kBreath))) == Search::Status::Done;
    if (effort_.progress) effort_.progress(states());
    if (team_ && walk_.runtime().transcripts.hasFolded()) endSearches();
    if (learn() || !isDone || !search_) continue;
    if (spins_.noticed.empty()) {
      findings_.closeProof();
      return true;
    }
    spins_.known.insert(spins_.noticed.begin(), spins_.noticed.end());
    spins_.noticed.clear();
    search_.reset();
  }
  return false;
}

std::string Exploration::describeReach() const {
  std::string reach = fmt::format("it covered {} states", states());
  if (preemptions_ > 0) {
    reach += fmt::format(", every schedule with {} preemption{}",
                         preemptions_ == 1 ? "no" : fmt::format("up to {}", preemptions_ - 1),
                         preemptions_ > 2 ? "s" : "");
  }
  return hunt_.executions() == 0 ? reach
                                 : fmt::format("{} and {} random schedules", reach, hunt_.executions());
}

std::optional<std::string> Exploration::run() {
  std::string why;
  try {
    for (std::uint64_t round = Walk::kWorkInSecond / 64; walk_.work() < endOf(round); round *= 2) {
      const bool isFirst = round == Walk::kWorkInSecond / 64;
      // Bugs are shallow, so the longer it goes, the more of the time is the proof's.
      const std::uint64_t share = round / (round <= Walk::kWorkInSecond ? 2 : 8);
      findings_.setProof(0);
      if (!isFirst) boundFor(share / 2);
      huntFor(share, isFirst);
      if (searchFor(round)) return std::nullopt;
    }
    why = sawViolation_ && last_ < start_ + effort_.limit
              ? "the search stopped soon after its first violation; --all goes on"
              : "the search was given up; raise --timeout";
  } catch (const LimitReached& limit) {
    why = limit.what();
  } catch (const std::bad_alloc&) {
    why = "the memory ran out; allow more, or lower --memory or -j";
  }
  why = fmt::format("{} ({})", why, describeReach());
  endSearches();
  return why;
}

}  // namespace jmm::explorer
