#include "checker/explorer/weak/confirmation.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <utility>

#include "checker/explorer/weak/replay.hpp"
#include "core/result/label.hpp"

namespace jmm::explorer {
namespace {

constexpr std::size_t kPathsAtOnce = 6;
constexpr int kPathsAlike = 2;
constexpr Time kShortPath = 128;
/// The solver's time grows with the cube of a program's accesses. All programs with more than the usual
/// number share the time of so many usual ones.
constexpr double kUsualAccesses = 64;
constexpr double kLargeQuestions = 300;
constexpr int kMostTries = 30;
constexpr int kMostRefusals = 300;

}  // namespace

Confirmation::Confirmation(Walk& walk, const Allows& allows, std::string model, ModelResult& result,
                           Explain explain)
    : walk_(walk),
      allows_(allows),
      model_(std::move(model)),
      result_(result),
      explain_(std::move(explain)),
      questionsLeft_(kMostRefusals) {
  for (const Outcome& outcome : result.outcomes) {
    Candidate& known = candidates_[outcome.text];
    known.outcome = outcome;
    known.isKnown = known.isConfirmed = true;
    if (outcome.violates) explained_.emplace(headlineOf(outcome));
    hasViolation_ |= outcome.violates;
  }
}

bool Confirmation::consider(const Outcome& outcome, const Findings::Scheduler& schedule) {
  Candidate& candidate = candidates_[outcome.text];
  if (candidate.isConfirmed && outcome.violates && !candidate.outcome.violates) candidate = {};
  if (candidate.isConfirmed || candidate.tries >= kMostTries || questionsLeft_ <= 0) return false;
  candidate.outcome = outcome;
  // The fewer reads are stale, the likelier it is that a real machine does it. The rounds of a spin only make
  // a path longer.
  const Cost cost{std::bit_width(walk_.accesses() / kShortPath), std::popcount(walk_.staleReads())};
  const auto place = std::ranges::upper_bound(candidate.paths, cost, {}, &Path::cost);
  if (static_cast<std::size_t>(place - candidate.paths.begin()) >= kPathsAtOnce) return false;
  if (++candidate.kinds[{cost.first, walk_.staleReads()}] > kPathsAlike) return false;
  candidate.paths.insert(place, {cost, schedule()});
  if (candidate.paths.size() > kPathsAtOnce) candidate.paths.pop_back();
  return true;
}

bool Confirmation::confirms(const Schedule& schedule) {
  const std::optional<Program> program = allows_ ? programOf(walk_, schedule) : std::nullopt;
  if (!program) return false;
  if (const double cost = std::pow(static_cast<double>(countAccesses(*program)) / kUsualAccesses, 3);
      cost > 1) {
    if (largeQuestions_ + cost > kLargeQuestions) return false;
    largeQuestions_ += cost;
  }
  return allows_(*program, model_);
}

void Confirmation::settle() {
  // Violations first, in case the time runs out.
  for (const bool violates : {true, false}) {
    for (auto& [text, candidate] : candidates_) {
      if (candidate.outcome.violates != violates) continue;
      for (const Path& path : std::exchange(candidate.paths, {})) {
        if (candidate.isConfirmed || questionsLeft_ <= 0) break;
        ++candidate.tries;
        candidate.isConfirmed = confirms(path.schedule);
        questionsLeft_ -= candidate.isConfirmed ? 0 : 1;
        if (!candidate.isConfirmed) continue;
        hasViolation_ |= violates;
        if (explained_.emplace(headlineOf(candidate.outcome)).second)
          candidate.witness = explain_(path.schedule, candidate.outcome);
      }
    }
  }
}

bool Confirmation::hasDoubt() const {
  return questionsLeft_ > 0 && std::ranges::any_of(candidates_, [](const auto& one) {
           return !one.second.isConfirmed && one.second.tries < kMostTries;
         });
}

void Confirmation::finish(const std::vector<Outcome>& all) {
  std::vector<const Outcome*> doubtful;
  for (const Outcome& outcome : all) {
    if (!candidates_[outcome.text].isConfirmed) doubtful.push_back(&outcome);
  }
  for (auto& [text, candidate] : candidates_) {
    // A livelock in a program that cannot end is not among `all`.
    const bool counts =
        candidate.outcome.end != End::Hang || std::ranges::count(all, text, &Outcome::text) > 0;
    if (!candidate.isConfirmed || candidate.isKnown || !counts) continue;
    result_.outcomes.push_back(candidate.outcome);
    if (!candidate.witness) continue;
    candidate.witness->model = model_;
    result_.witnesses.push_back(std::move(*candidate.witness));
  }
  sortAndMerge(result_.outcomes);
  if (doubtful.empty()) return;
  const Outcome& worst = **std::ranges::max_element(doubtful, {}, &Outcome::violates);
  result_.gaps.push_back(
      fmt::format("\"{}\"{} could be neither confirmed nor ruled out", headlineOf(worst),
                  doubtful.size() > 1 ? fmt::format(" and {} more", doubtful.size() - 1) : ""));
}

}  // namespace jmm::explorer
