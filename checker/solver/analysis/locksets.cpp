#include "checker/solver/analysis/locksets.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace jmm::checker {
namespace {

std::vector<BitSet> findHeldMonitors(const Code& code) {
  using Held = std::set<CellId>;
  std::vector<BitSet> result(code.size());
  std::map<LabelId, Held> atLabels;
  std::optional<Held> held = Held();  // Nothing where no path leads.
  const auto meetAt = [&](LabelId label) -> Held& {
    Held& known = atLabels.try_emplace(label, *held).first->second;
    std::erase_if(known, [&](CellId cell) { return !held->contains(cell); });
    return known;
  };

  for (std::size_t i = 0; i < code.size(); ++i) {
    const Action& action = code[i].action;
    if (const auto* label = std::get_if<Label>(&action)) {
      if (held) meetAt(label->id);
      if (atLabels.contains(label->id)) held = atLabels[label->id];
    }
    if (!held) continue;
    for (const CellId cell : *held) result[i].add(index(cell));

    if (const auto* lock = std::get_if<Lock>(&action)) {
      if (lock->address.candidates.size() == 1) held->insert(lock->address.candidates.front());
    } else if (const auto* unlock = std::get_if<Unlock>(&action)) {
      for (const CellId cell : unlock->address.candidates) held->erase(cell);
    } else if (const auto* start = std::get_if<RoundStart>(&action)) {
      meetAt(start->id);
    } else if (const auto* end = std::get_if<RoundEnd>(&action)) {
      // A round that ends with less than it began with would repeat with less.
      if (!std::ranges::includes(*held, atLabels.at(end->id))) return std::vector<BitSet>(code.size());
    } else if (const auto* jump = std::get_if<Jump>(&action)) {
      meetAt(jump->target);
      const auto* constant = std::get_if<Value>(&jump->condition);
      if (constant != nullptr && (*constant == 0) == jump->ifZero) held.reset();
    } else if (std::holds_alternative<Fail>(action) || std::holds_alternative<Cut>(action)) {
      held.reset();
    }
  }
  return result;
}

}  // namespace

Locksets::Locksets(const Program& program) {
  held_.reserve(program.threads.size());
  for (const Thread& thread : program.threads) held_.push_back(findHeldMonitors(thread.code));
}

bool Locksets::shareMonitor(Stop a, Stop b) const {
  BitSet common = held_[index(a.thread)][a.instruction];
  common &= held_[index(b.thread)][b.instruction];
  return std::ranges::any_of(common.words(), [](Word word) { return word != 0; });
}

}  // namespace jmm::checker
