#include "frontend/litmus/writer/allocation.hpp"

#include <algorithm>

namespace jmm::litmus {
namespace {

/// Drops what follows an unconditional jump, and the labels that nothing names.
Code reachablePart(const Code& code) {
  Code kept;
  std::set<LabelId> targets;
  bool reachable = true;
  for (const Instruction& instruction : code) {
    if (const auto* label = std::get_if<Label>(&instruction.action)) {
      if (!targets.contains(label->id)) continue;
      reachable = true;
    }
    if (!reachable) continue;
    if (const auto* jump = std::get_if<Jump>(&instruction.action)) {
      const auto* known = std::get_if<Value>(&jump->condition);
      if (known != nullptr && (*known == 0) != jump->ifZero) continue;
      targets.insert(jump->target);
      reachable = known == nullptr;
    }
    kept.push_back(instruction);
  }
  return kept;
}

/// The first and the last instruction at which a register matters. Jumps go forward, so that is all of its
/// life.
struct Life {
  std::ptrdiff_t first;
  std::ptrdiff_t last;
};

}  // namespace

std::optional<Register> resultOf(const Action& action) {
  return std::visit(
      [](const auto& it) -> std::optional<Register> {
        if constexpr (requires { it.result; }) return it.result;
        if constexpr (requires { it.old; }) return it.old;
        if constexpr (requires { it.exclusiveStatus; }) return it.exclusiveStatus;
        return std::nullopt;
      },
      action);
}

std::vector<Operand> operandsOf(const Action& action) {
  using List = std::vector<Operand>;
  return std::visit(
      Overloaded{
          [](const Compute& it) {
            return List{it.left, it.right};
          },
          [](const Select& it) {
            return List{it.condition, it.ifTrue, it.ifFalse};
          },
          [](const Load& it) {
            return List{it.address.object, it.address.offset};
          },
          [](const Store& it) {
            return List{it.address.object, it.address.offset, it.value};
          },
          [](const Update& it) {
            return List{it.address.object, it.address.offset, it.value, it.expected.value_or(Value{0})};
          },
          [](const Jump& it) { return List{it.condition}; },
          [](const auto&) { return List(); },
      },
      action);
}

Allocation allocate(const Code& code, const std::set<Register>& observed) {
  const Code reachable = reachablePart(code);
  // Backwards, so places count down from 0 at the thread's end.
  Allocation allocation;
  std::map<Register, Life> lives;
  std::map<LabelId, std::set<Register>> liveAt;
  std::set<Register> live = observed;
  std::vector<std::size_t> branchConditions;
  Operand onlyBranchedOn;  // The condition of the Jump that follows, if nothing else reads it.
  const auto touch = [&](Register which) {
    const auto here = -static_cast<std::ptrdiff_t>(allocation.code.size());
    lives.try_emplace(which, Life{here, here}).first->second.first = here;
  };
  std::for_each(observed.begin(), observed.end(), touch);
  for (auto at = reachable.rbegin(); at != reachable.rend(); ++at) {
    const Action& action = at->action;
    const auto result = resultOf(action);
    const auto* compute = std::get_if<Compute>(&action);
    if ((compute != nullptr || std::holds_alternative<Select>(action)) && !live.contains(*result)) continue;
    allocation.code.push_back(*at);
    if (compute != nullptr && isComparison(compute->op) && Operand(compute->result) == onlyBranchedOn)
      branchConditions.push_back(allocation.code.size());
    onlyBranchedOn = Value{0};
    if (const auto* label = std::get_if<Label>(&action)) liveAt[label->id] = live;
    if (const auto* jump = std::get_if<Jump>(&action)) {
      const auto* condition = std::get_if<Register>(&jump->condition);
      if (condition == nullptr) live.clear();
      live.insert(liveAt.at(jump->target).begin(), liveAt.at(jump->target).end());
      if (condition != nullptr && !live.contains(*condition)) onlyBranchedOn = *condition;
    }
    if (result) {
      touch(*result);
      live.erase(*result);
    }
    for (const Operand& operand : operandsOf(action)) {
      if (const auto* source = std::get_if<Register>(&operand)) {
        touch(*source);
        live.insert(*source);
      }
    }
  }
  // What may be read before it is set needs a machine register that still holds its first 0.
  std::for_each(live.begin(), live.end(), touch);
  std::reverse(allocation.code.begin(), allocation.code.end());
  for (const std::size_t fromEnd : branchConditions)
    allocation.branchConditions.insert(allocation.code.size() - fromEnd);

  std::vector<std::pair<Register, Life>> order(lives.begin(), lives.end());
  std::stable_sort(order.begin(), order.end(),
                   [](const auto& a, const auto& b) { return a.second.first < b.second.first; });
  std::vector<std::ptrdiff_t> busyUntil;
  for (const auto& entry : order) {
    auto slot = std::find_if(busyUntil.begin(), busyUntil.end(),
                             [&](std::ptrdiff_t last) { return last < entry.second.first; });
    if (slot == busyUntil.end()) slot = busyUntil.insert(slot, 0);
    *slot = entry.second.last;
    allocation.numbers[entry.first] = slot - busyUntil.begin();
  }
  allocation.count = busyUntil.size();
  return allocation;
}

}  // namespace jmm::litmus
