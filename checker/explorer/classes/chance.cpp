#include "checker/explorer/classes/chance.hpp"

namespace jmm::explorer::classes {
namespace {

void compareAlong(Reference& usual, Reference& shifted, const std::vector<Made>& sequence,
                  std::set<CallId>& found) {
  Reference::StateId here = usual.starts().returns[0].to;
  Reference::StateId there = shifted.starts().returns[0].to;
  for (const Made& made : sequence) {
    const auto& ours = usual.effectOf(here, made.actor, made.call).returns;
    const auto& theirs = shifted.effectOf(there, made.actor, made.call).returns;
    if (ours.empty() || theirs.empty()) return;
    const Answer& answer = ours[0].answer;
    if (answer.kind != Answer::Kind::Thrown && answer.kind == theirs[0].answer.kind &&
        answer != theirs[0].answer)
      found.insert(made.call);
    here = ours[0].to;
    there = theirs[0].to;
  }
}

}  // namespace

bool involvesChance(const vm::Runtime& vm) {
  return vm.reliances.contains(vm::Reliance::Draws) || vm.reliances.contains(vm::Reliance::Hashes) ||
         vm.reliances.contains(vm::Reliance::Clock);
}

std::set<CallId> findCallsOfChance(Reference& usual, Reference& shifted, const History& history) {
  std::set<CallId> found;
  for (const std::vector<Made>& sequence : history.sequences()) compareAlong(usual, shifted, sequence, found);
  return found;
}

}  // namespace jmm::explorer::classes
