#include "report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <tuple>

namespace jmm::report {
namespace {

using Candidate = std::pair<const ComparedTest*, const Match*>;

std::size_t refutedBy(const Match& match) {
  return static_cast<std::size_t>(
      std::ranges::count_if(match.models, [](const Agreement& one) { return !one.forbidden.empty(); }));
}

/// Lower is likelier to be the test that ran.
auto rankOf(const Candidate& candidate) {
  const Match& match = *candidate.second;
  std::size_t forbidden = 0;
  for (const Agreement& one : match.models) forbidden += one.forbidden.size();
  return std::tuple(!match.misfit.empty(), !match.doubt.empty(), refutedBy(match), forbidden);
}

Judged choose(const EntryName& entry, const std::vector<Candidate>& candidates) {
  const auto& [test, match] = *std::ranges::min_element(candidates, {}, rankOf);
  Judged judged{entry, test->file, *match};
  const std::size_t refuted = refutedBy(*match);
  const auto other = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
    return candidate.second->misfit.empty() && refutedBy(*candidate.second) > refuted;
  });
  if (other != candidates.end()) {
    judged.caveat =
        fmt::format("{} has the same name and forbids more of what was seen; {} is taken to be what ran",
                    other->first->file, test->file);
  } else if (refuted > 0 && !match->doubt.empty()) {
    judged.caveat = "the entry is probably from another version of the test: " + match->doubt;
  } else if (const Agreement* own = agreementOf(*match, match->judge);
             own != nullptr && !own->forbidden.empty() && !entry.hash.empty()) {
    judged.caveat = fmt::format(
        "the entry may be from another version of the test: compare its Hash={} with the one that herd7 "
        "prints",
        entry.hash);
  }
  return judged;
}

void addToTotals(Comparison& comparison) {
  const Match& match = comparison.judged.back().match;
  for (const Agreement& one : match.models) {
    auto totals = std::ranges::find(comparison.models, one.model, &ModelTotals::model);
    if (totals == comparison.models.end()) totals = comparison.models.insert(totals, {one.model});
    if (!one.forbidden.empty()) totals->refuting.push_back(comparison.judged.size() - 1);
    totals->allowed += one.allowed;
    totals->unseen += one.unseen.size();
    totals->incomplete += one.complete ? 0 : 1;
    comparison.refutesJudge |= one.model == match.judge && !one.forbidden.empty();
  }
}

}  // namespace

void describeMatch(const Run& run, const TestResult& result, Match& match) {
  match.judge = run.model;
  match.iterations = run.iterations;
  std::set<std::string_view> seen;
  bool conditionSeen = false;
  for (const Count& count : run.histogram) seen.insert(count.outcome.text);
  for (const ModelResult& model : result.models) {
    for (const Outcome& outcome : model.outcomes)
      conditionSeen |= outcome.satisfiesQuestion && seen.contains(outcome.text);
  }
  for (const ModelResult& model : result.models) {
    Agreement& one =
        match.models.emplace_back(Agreement{model.model, model.complete(), model.outcomes.size()});
    for (const Count& count : run.histogram) {
      if (std::ranges::count(count.refutes, model.model) > 0) one.forbidden.push_back(count.outcome.text);
    }
    for (const Outcome& outcome : model.outcomes) {
      if (!seen.contains(outcome.text)) one.unseen.push_back(outcome.text);
    }
    one.conditionUnseen = model.exists() == true && !conditionSeen;
  }
}

bool refutesAny(const ComparedTest& test) {
  return std::ranges::any_of(test.matches, [](const Match& match) { return refutedBy(match) > 0; });
}

const Agreement* agreementOf(const Match& match, const std::string& model) {
  const auto found = std::ranges::find(match.models, model, &Agreement::model);
  return found == match.models.end() ? nullptr : &*found;
}

Comparison compare(const std::string& log, const std::vector<EntryName>& entries,
                   const std::vector<ComparedTest>& tests) {
  Comparison comparison{log, entries.size()};
  std::vector<std::vector<Candidate>> candidates(entries.size());
  for (const ComparedTest& test : tests) {
    for (const Match& match : test.matches) candidates.at(match.entry).emplace_back(&test, &match);
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (candidates[i].empty()) {
      comparison.withoutTest.push_back(entries[i]);
    } else if (Judged judged = choose(entries[i], candidates[i]); !judged.match.misfit.empty()) {
      comparison.unjudged.push_back(std::move(judged));
    } else {
      comparison.judged.push_back(std::move(judged));
      addToTotals(comparison);
    }
  }
  // An entry that fits another file of the same name is that file's.
  const auto isOwn = [&](const Match& match) {
    return match.misfit.empty() ||
           std::ranges::none_of(candidates[match.entry],
                                [](const Candidate& candidate) { return candidate.second->misfit.empty(); });
  };
  for (const ComparedTest& test : tests) {
    if (std::ranges::none_of(test.matches, isOwn)) comparison.withoutEntry.push_back(test);
  }
  return comparison;
}

}  // namespace jmm::report
