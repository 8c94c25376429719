#include "checker/explorer/trace_shape.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::explorer {
namespace {

constexpr std::size_t kLongestRound = 12;
constexpr std::size_t kFewestRounds = 4;

bool isAlike(const Step& a, const Step& b) {
  return a.kind == b.kind && a.thread == b.thread && a.span == b.span && a.repeats == b.repeats &&
         a.kind != Step::Kind::Start;
}

/// The length of a round that the steps from `first` on repeat, and how many times. No round gives (1, 1).
std::pair<std::size_t, std::size_t> findRounds(const std::vector<Step>& steps,
                                               const std::vector<std::size_t>& order, std::size_t first) {
  for (std::size_t length = 1; length <= kLongestRound; ++length) {
    std::size_t end = first + length;
    while (end < order.size() && isAlike(steps[order[end]], steps[order[end - length]])) ++end;
    if ((end - first) / length >= kFewestRounds) return {length, (end - first) / length};
  }
  return {1, 1};
}

}  // namespace

void finishSteps(Witness& witness, bool folds) {
  const std::vector<Step> old = std::move(witness.steps);
  std::vector<Step>& steps = witness.steps = {};
  std::vector<std::optional<std::size_t>> places(old.size());
  std::vector<std::size_t> order;
  const auto keep = [&](std::size_t index) {
    places[index] = steps.size();
    steps.push_back(old[index]);
  };
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i].kind == Step::Kind::Initial) {
      keep(i);
    } else if (!old[i].internal) {
      order.push_back(i);
    }
  }
  for (std::size_t at = 0; at < order.size();) {
    const auto [length, rounds] =
        folds ? findRounds(old, order, at) : std::pair<std::size_t, std::size_t>(1, 1);
    for (std::size_t i = 0; i < length; ++i) keep(order[at + i]);
    if (rounds > 1) {
      Step& gap = steps.emplace_back(Step{Step::Kind::Call, old[order[at]].thread, old[order[at]].span});
      gap.value = fmt::format("does that {} more times", rounds - 2);
      for (std::size_t i = 0; i < length; ++i) keep(order[at + (rounds - 1) * length + i]);
    }
    at += length * rounds;
  }
  std::vector<std::size_t> positions(witness.threads.size());
  for (Step& step : steps) {
    if (step.kind != Step::Kind::Initial) step.position = positions[step.thread]++;
    for (auto* link : {&step.readsFrom, &step.overwrites}) *link = *link ? places[**link] : std::nullopt;
  }
}

}  // namespace jmm::explorer
