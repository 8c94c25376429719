#include "checker/explorer/findings.hpp"

#include "core/result/label.hpp"
#include "core/result/outcome_limits.hpp"

namespace jmm::explorer {

void Findings::note(Table& table, const std::optional<Stuck>& stuck, const Scheduler& schedule) {
  if (walk_.owes()) return;
  const vm::Runtime& vm = walk_.runtime();
  std::vector<std::uint64_t> key{&table == &ends_ ? 0U : &table == &failures_ ? 1U : 2U};
  for (std::size_t i = 0; i < vm.threads.size(); ++i) key.push_back(vm.transcriptOf(vm.threads[i]));
  if (stuck) {
    const vm::Site site = vm.siteOf(vm.threads[stuck->thread]);
    key.insert(key.end(),
               {std::uint64_t{1} << 32 | index(stuck->end), stuck->thread,
                static_cast<std::uint64_t>(site.line), site.method != nullptr ? site.method->id : 0});
  }
  const auto [known, isNew] = judged_.try_emplace(std::move(key));
  if (!isNew && known->second != nullptr) {
    known->second->proof = std::max(known->second->proof, proof_);
    if (rules_.onPath && rules_.onPath(known->second->outcome, schedule)) ++keptPaths_;
  }
  if (!isNew) return;
  std::optional<Outcome> outcome = rules_.judge(stuck);
  if (!outcome) return;
  if (!table.contains(outcome->text)) {
    // What the other searches find is only a sample, which must not use up the exhaustive one's room.
    constexpr std::size_t kSampleBytes = std::size_t{1} << 20;
    if (proof_ == 0 && bytes_ > kSampleBytes && !outcome->violates && !outcome->satisfiesQuestion) {
      judged_.erase(known);
      return;
    }
    bytes_ += outcome->text.size();
    printed_ += outcome->output.empty() ? 0 : outcome->text.size();
    // The first violation is kept, however late it is.
    if (hasViolation_ || !outcome->violates)
      checkRoomForOutcome(table.size(), bytes_, printed_, walk_.deadline());
  }
  hasViolation_ |= outcome->violates && &table != &livelocks_;
  const auto [place, isFirst] = table.try_emplace(outcome->text);
  Found& found = place->second;
  known->second = &found;
  found.proof = std::max(found.proof, proof_);
  if (rules_.onPath) rules_.onPath(*outcome, schedule);
  if (!isFirst && (found.outcome.violates || !outcome->violates) &&
      (found.outcome.satisfiesQuestion || !outcome->satisfiesQuestion)) {
    return;
  }
  outcome->violates |= !isFirst && found.outcome.violates;
  outcome->satisfiesQuestion |= !isFirst && found.outcome.satisfiesQuestion;
  found.outcome = std::move(*outcome);
  if (rules_.wantsWitness(found.outcome) && explained_.emplace(headlineOf(found.outcome)).second) {
    found.schedule = schedule();
    unexplained_.push_back(&found);
  }
}

void Findings::noteEnd(const std::optional<Stuck>& stuck, const Scheduler& schedule) {
  canEnd_ |= walk_.machine().hasStopped() && !walk_.owes();
  note(ends_, stuck, schedule);
}

void Findings::noteLivelock(Stuck stuck, const Scheduler& schedule) {
  isEndless_ = true;
  note(livelocks_, stuck, schedule);
}

void Findings::noteStep(const Scheduler& schedule) {
  const vm::Runtime& vm = walk_.runtime();
  const vm::Transcripts::Id transcript = vm.transcriptOf(*vm.turn.thread);
  if (vm.transcripts.hasFailure(transcript) && !walk_.owes() && failed_.insert(transcript).second)
    note(failures_, std::nullopt, schedule);
}

std::optional<Stuck> Findings::findBlocked(const std::function<bool(std::size_t)>& isCandidate) const {
  const vm::Runtime& vm = walk_.runtime();
  const auto first = vm.waits.waitingOf(vm.threads[0]);
  const bool idlersMayStay = first && first->opens == vm::Gate::Opens::WhenOthersIdle;
  std::optional<Stuck> worker;
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    const vm::Thread& thread = vm.threads[i];
    const auto waiting = vm.waits.waitingOf(thread);
    if (!waiting || waiting->opens >= vm::Gate::Opens::WhenOthersEnded || !isCandidate(i) ||
        vm.heap[thread.control + vm::kIsDaemon] != 0) {
      continue;
    }
    if (vm.waits.poolOf(thread) == nullptr) return Stuck{End::Deadlock, i};
    if (!worker && !idlersMayStay) worker = Stuck{End::Deadlock, i};
  }
  return worker;
}

void Findings::settle() {
  if (rules_.onSettle) rules_.onSettle();
  for (Found* found : std::exchange(unexplained_, {})) {
    found->witness = rules_.explain(std::exchange(found->schedule, {}), found->outcome);
  }
}

std::vector<Outcome> Findings::outcomes() const {
  std::vector<Outcome> all;
  std::set<std::string_view> headlines;
  for (const Table* table : {&ends_, &livelocks_, &failures_}) {
    if (table == &livelocks_ && !canEnd_) continue;
    for (const auto& [text, found] : *table) {
      if (table != &failures_ && found.proof < completeProof_ && walk_.runtime().transcripts.hasFolded())
        continue;
      if (headlines.insert(headlineOf(found.outcome)).second || table != &failures_)
        all.push_back(found.outcome);
    }
  }
  sortAndMerge(all);
  return all;
}

std::vector<Witness> Findings::witnesses() const {
  std::vector<Witness> all;
  for (const Table* table : {&ends_, &livelocks_, &failures_}) {
    for (const auto& [text, found] : *table) {
      if (found.witness && (table != &livelocks_ || canEnd_)) all.push_back(*found.witness);
    }
  }
  std::ranges::stable_sort(all, precedes, &Witness::outcome);
  return all;
}

}  // namespace jmm::explorer
