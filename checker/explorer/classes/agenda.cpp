#include "checker/explorer/classes/agenda.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace jmm::explorer::classes {

std::vector<std::vector<Calls>> findSetUps(Reference& reference, std::size_t calls) {
  using States = std::set<Reference::StateId>;
  States first;
  for (const Reference::Return& start : reference.starts().returns) first.insert(start.to);
  std::map<Calls, States> reached{{{}, first}};
  std::set<States> seen{first};
  std::vector<std::vector<Calls>> setUps(kMostBefore + 1);
  setUps[0].emplace_back();
  for (std::size_t length = 1; length <= kMostBefore; ++length) {
    for (const Calls& shorter : setUps[length - 1]) {
      for (CallId call = 0; call < calls; ++call) {
        States states;
        bool mayBlock = false;
        for (const Reference::StateId from : reached[shorter]) {
          const Reference::Effect& effect = reference.effectOf(from, 0, call);
          mayBlock |= effect.mayBlock;
          for (const Reference::Return& way : effect.returns) states.insert(way.to);
        }
        if (mayBlock || !seen.insert(states).second) continue;
        Calls& longer = setUps[length].emplace_back(shorter);
        longer.push_back(call);
        reached[longer] = std::move(states);
      }
    }
  }
  return setUps;
}

Agenda::Agenda(const Task& task, std::vector<std::vector<Calls>> setUps)
    : task_(task), setUps_(std::move(setUps)) {
  const auto most = static_cast<std::size_t>(task.options.calls);
  for (std::size_t size = 2; size <= most + kMostBefore; ++size) {
    for (std::size_t calls = 2; calls <= std::min(size, most); ++calls) {
      const std::size_t before = size - calls;
      if (before > kMostBefore || setUps_[before].empty()) continue;
      for (std::size_t a = 1; 2 * a <= calls; ++a) shapes_.push_back({before, {a, calls - a}});
      for (std::size_t a = 1; 3 * a <= calls; ++a) {
        for (std::size_t b = a; a + 2 * b <= calls; ++b) shapes_.push_back({before, {a, b, calls - a - b}});
      }
    }
  }
  enterShape();
}

void Agenda::enterShape() {
  setUp_ = 0;
  if (shape_ < shapes_.size())
    calls_.assign(std::reduce(shapes_[shape_].threads.begin(), shapes_[shape_].threads.end()), 0);
}

void Agenda::advance() {
  for (auto call = calls_.rbegin(); call != calls_.rend(); ++call) {
    if (++*call < task_.plan.calls.size()) return;
    *call = 0;
  }
  if (++setUp_ < setUps_[shapes_[shape_].before].size()) return;
  ++shape_;
  enterShape();
}

Scenario Agenda::current() const {
  const Shape& shape = shapes_[shape_];
  Scenario scenario{setUps_[shape.before][setUp_]};
  auto first = calls_.begin();
  for (const std::size_t length : shape.threads) {
    const auto last = first + static_cast<std::ptrdiff_t>(length);
    scenario.threads.emplace_back(first, last);
    first = last;
  }
  return scenario;
}

bool Agenda::isWanted(const Scenario& scenario) const {
  std::map<std::size_t, std::size_t> callers;
  for (std::size_t i = 0; i < scenario.threads.size(); ++i) {
    const Calls& thread = scenario.threads[i];
    if (i > 0 && thread.size() == scenario.threads[i - 1].size() && thread < scenario.threads[i - 1])
      return false;
    for (const CallId call : thread) {
      const auto group = task_.plan.calls[call].group;
      if (group && callers.try_emplace(*group, i).first->second != i) return false;
    }
  }
  return true;
}

std::optional<Scenario> Agenda::next() {
  while (shape_ < shapes_.size()) {
    task_.options.deadline.check();
    Scenario scenario = current();
    advance();
    if (isWanted(scenario)) return scenario;
  }
  return std::nullopt;
}

}  // namespace jmm::explorer::classes
