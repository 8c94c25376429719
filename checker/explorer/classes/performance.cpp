#include "checker/explorer/classes/performance.hpp"

#include <fmt/format.h>

#include "checker/explorer/classes/telling.hpp"

// An actor's kProgress counts the beginnings and the ends of its calls in this phase. Its transcript has an
// observation for each, so the history is part of the state: the call with Made::ended, and then the answer.

namespace jmm::explorer::classes {

using Role = vm::Access::Role;

namespace {

vm::Access endOf(const vm::Thread& thread, Role role) {
  return vm::Access::toSignal(thread.control, vm::kEnded, role);
}

}  // namespace

Performance::Performance(const Task& task, Orders& orders)
    : task_(task), orders_(orders), stage_(task, *this) {}

void Performance::play(const Scenario& scenario, Rules rules) {
  scenario_ = scenario;
  rules_ = rules;
  isVoid_ = false;
  claimed_.clear();
  first_ = orders_.first();
}

void Performance::approve() {
  for (const auto& [state, claimant] : claimed_) approved_.insert(state);
}

void Performance::forget() { approved_.clear(); }

std::size_t Performance::doneBy(std::size_t actor) const {
  return static_cast<std::size_t>(stage_.get(Stage::kProgress, actor) / 2);
}

std::size_t Performance::slotOf(std::size_t actor, std::size_t index, Phase phase) const {
  if (actor == 0) return phase == kAfter ? task_.slots() - kMostAfter + index : index;
  for (std::size_t other = 1; other < actor; ++other) index += scenario_.threads[other - 1].size();
  return kMostBefore + index;
}

std::size_t Performance::firstWithObjectOf(std::size_t slot) const {
  std::size_t first = 0;
  while (stage_.get(Stage::kObject, first) != stage_.get(Stage::kObject, slot)) ++first;
  return first;
}

// The cell is 0 until a call has ended, and one more than the id from then on.
Orders::Id Performance::ordersLeft() const {
  const vm::Slot cell = stage_.get(Stage::kOrders);
  return cell == 0 ? first_ : static_cast<Orders::Id>(cell - 1);
}

template <class Work>
void Performance::narrow(Work work) {
  Orders::Id left = Orders::kNone;
  try {
    if (!isVoid_) left = work();
  } catch (const Reference::Forgot&) {
    isVoid_ = true;
  }
  stage_.set(Stage::kOrders, 0, vm::Slot{left} + 1);
}

CallId Performance::begin(std::size_t actor, CallId call) {
  std::string ended(kActors, 0);
  for (std::size_t other = 1; actor != 0 && rules_.isInRealTime && other <= scenario_.threads.size();
       ++other) {
    if (other == actor) continue;
    stage_.touch(Stage::kProgress, other, false);
    ended[other] = static_cast<char>(doneBy(other));
  }
  stage_.set(Stage::kProgress, actor, stage_.get(Stage::kProgress, actor) + 1);
  stage_.runtime().record({vm::Entry::Kind::Observed, std::string(kActorNames.at(actor)), std::move(ended),
                           static_cast<int>(call)});
  const subject::Invocation& invocation = task_.plan.calls[call];
  if (const auto& remark = stage_.walk().hooks().onRemark)
    remark(invocation.call.span, "calls " + invocation.text);
  return call;
}

// A call ends in the step of its last access and begins in that of its first, which is the hardest to
// explain.
void Performance::finish(vm::Call& native, std::size_t actor, Answer answer, vm::Ref object) {
  const auto call = static_cast<CallId>(stage_.get(Stage::kCalling, actor) - 1);
  const std::size_t slot = slotOf(actor, doneBy(actor), static_cast<Phase>(stage_.get(Stage::kPhase)));
  if (object != 0) stage_.set(Stage::kObject, slot, object);
  if (actor != 0 && rules_.isInRealTime) stage_.touch(Stage::kProgress, actor, true);
  stage_.set(Stage::kProgress, actor, stage_.get(Stage::kProgress, actor) + 1);
  native.vm.record({vm::Entry::Kind::Observed, std::string(kActorNames.at(actor)), answer.text,
                    static_cast<int>(answer.kind)});
  const subject::Invocation& invocation = task_.plan.calls[call];
  if (const auto& remark = stage_.walk().hooks().onRemark)
    remark({}, fmt::format("{} {}", invocation.text, describeEnd(answer)));
  if (actor != 0) return;
  narrow([&] {
    return orders_.after(ordersLeft(), {0, call, slot, {}, std::move(answer), firstWithObjectOf(slot)});
  });
}

std::optional<CallId> Performance::next(vm::Call& native, std::size_t actor) {
  return actor == 0 ? nextOfMain(native) : nextOfThread(native, actor);
}

std::optional<CallId> Performance::nextOfThread(vm::Call& native, std::size_t actor) {
  vm::Runtime& vm = native.vm;
  const Calls& calls = scenario_.threads[actor - 1];
  if (const std::size_t done = doneBy(actor); done < calls.size()) {
    if (done > 0 && rules_.isInRealTime && native.needsOwnStep()) return std::nullopt;
    if (done == 0 || rules_.isInRealTime) vm.turn.postponeHead();
    return begin(actor, calls[done]);
  }
  vm.memory.write(endOf(native.thread, Role::Frees), 1);
  for (std::size_t other = 1; other <= scenario_.threads.size(); ++other) {
    if (vm.heap[endOf(stage_.threadOf(other), Role::Data).cell] == 0) return std::nullopt;
  }
  vm.memory.write(stage_.gateOf(0, Role::Frees), 1);
  return std::nullopt;
}

std::optional<CallId> Performance::nextOfMain(vm::Call& native) {
  if (ordersLeft() == Orders::kNone) return std::nullopt;
  if (stage_.get(Stage::kPhase) == kAfter) return chooseAfter(native);
  if (stage_.get(Stage::kPhase) == kBefore) {
    if (doneBy(0) < scenario_.before.size()) return begin(0, scenario_.before[doneBy(0)]);
    if (native.needsOwnStep()) return std::nullopt;
    stage_.set(Stage::kPhase, 0, kConcurrent);
    stage_.startActors(scenario_.threads.size());
  }
  if (native.vm.waits.await({vm::Gate::Opens::WhenSet, stage_.gateOf(0, Role::Waits)}, {}) !=
      vm::Wake::NotYet)
    join(native);
  native.stops();
  return std::nullopt;
}

void Performance::join(vm::Call& native) {
  for (std::size_t actor = 1; actor <= scenario_.threads.size(); ++actor)
    native.vm.memory.read(endOf(stage_.threadOf(actor), Role::Waits));
  narrow([&] { return orders_.afterAny(ordersLeft(), madeConcurrently()); });
  for (std::size_t actor = 0; actor < kActors; ++actor) stage_.set(Stage::kProgress, actor, 0);
  stage_.set(Stage::kPhase, 0, kAfter);
}

std::optional<CallId> Performance::chooseAfter(vm::Call& native) {
  if (doneBy(0) >= rules_.after || native.needsOwnStep()) return std::nullopt;
  // A thread of the subject's own could still conflict with them, and the search has to see that.
  if (native.vm.threads.size() == 1 + scenario_.threads.size()) {
    const Walk::Fingerprint state = stage_.walk().fingerprint();
    const Hash key{state.silent.low + 2 * rules_.after + (stage_.walk().isWeak() ? 1 : 0), state.silent.high};
    if (approved_.contains(key)) return std::nullopt;
    if (claimed_.try_emplace(key, state.whole).first->second != state.whole && rules_.isOneSearch)
      return std::nullopt;
  }
  const auto count = static_cast<std::uint32_t>(task_.plan.calls.size());
  const std::optional<std::uint32_t> chosen = native.vm.turn.choose(count, count);
  ensure(chosen.has_value(), "a call after is chosen at the head of a step");
  return begin(0, *chosen);
}

std::vector<Made> Performance::madeBy(std::size_t actor) {
  const vm::Runtime& vm = stage_.runtime();
  std::vector<Made> calls;
  for (const vm::Entry* entry : vm.transcripts.entriesOf(vm.transcriptOf(stage_.threadOf(actor)))) {
    if (entry->kind != vm::Entry::Kind::Observed) continue;
    if (!calls.empty() && !calls.back().answer) {
      calls.back().answer = Answer{static_cast<Answer::Kind>(entry->column), entry->text};
      calls.back().sameAs = firstWithObjectOf(calls.back().slot);
      continue;
    }
    const bool isAfter = actor == 0 && calls.size() >= scenario_.before.size();
    const std::size_t slot = isAfter ? slotOf(0, calls.size() - scenario_.before.size(), kAfter)
                                     : slotOf(actor, calls.size(), kBefore);
    calls.push_back({actor, static_cast<CallId>(entry->column), slot});
    std::ranges::copy(entry->text, calls.back().ended.begin());
  }
  return calls;
}

std::vector<Made> Performance::madeConcurrently() {
  std::vector<Made> calls;
  for (std::size_t actor = 1; stage_.get(Stage::kPhase) != kBefore && actor <= scenario_.threads.size();
       ++actor)
    std::ranges::move(madeBy(actor), std::back_inserter(calls));
  return calls;
}

History Performance::history() {
  History made{{}, madeConcurrently(), {}};
  for (Made& call : madeBy(0))
    (call.slot < kMostBefore ? made.before : made.after).push_back(std::move(call));
  return made;
}

bool Performance::isExplained() {
  if (isVoid_) return true;
  if (stage_.walk().machine().hasStopped()) return ordersLeft() != Orders::kNone;
  try {
    if (stage_.get(Stage::kPhase) != kConcurrent) return orders_.explainBlocked(ordersLeft(), madeBy(0));
    const std::vector<Made> calls = madeConcurrently();
    return orders_.explainBlocked(orders_.afterAny(ordersLeft(), calls), calls);
  } catch (const Reference::Forgot&) {
    isVoid_ = true;
    return true;
  }
}

}  // namespace jmm::explorer::classes
