#include "repair/judge.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/result/verdict.hpp"

namespace jmm::repair {
namespace {

/// An edit can change the number in Class@id.
std::string withoutIdentities(std::string text) {
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
    text.erase(at + 1, text.find_first_not_of("0123456789abcdef", at + 1) - at - 1);
  }
  return text;
}

/// The outcome in the given columns alone, since a new local of a thread is a new column.
std::string project(const Outcome& outcome, const std::vector<std::string>& columns) {
  std::string text;
  for (std::size_t i = 0; i < outcome.values.size(); ++i) {
    if (std::find(columns.begin(), columns.end(), outcome.columns->at(i)) != columns.end())
      text += outcome.values[i] + '\n';
  }
  for (const auto& [thread, lines] : outcome.output) {
    for (const std::string& line : lines) text.append(thread).append(":").append(line).append("\n");
  }
  return withoutIdentities(text);
}

/// A reason why the search did not cover the program that it was given, shrunk or not.
const std::string* gapOf(const ModelResult& model) {
  const auto gap = std::ranges::find_if(model.gaps, [](const std::string& one) { return one != kShrunkGap; });
  return gap == model.gaps.end() ? nullptr : &*gap;
}

/// In a shrunk program an assertion may fail because of the cut alone, but no new way to fail may appear.
bool addsEnds(const ModelResult& before, const ModelResult& after) {
  return std::ranges::any_of(after.outcomes, [&](const Outcome& outcome) {
    return outcome.end != End::Normal &&
           std::ranges::find(before.outcomes, outcome.end, &Outcome::end) == before.outcomes.end();
  });
}

bool addsOutcomes(const ModelResult& before, const ModelResult& after) {
  if (gapOf(before) != nullptr) return false;
  std::vector<std::string> columns;
  std::set<std::string> outcomes;
  for (const Outcome& outcome : before.outcomes) {
    if (outcome.end != End::Normal) continue;
    if (outcomes.empty() && outcome.columns) columns = *outcome.columns;
    outcomes.insert(project(outcome, columns));
  }
  return std::any_of(after.outcomes.begin(), after.outcomes.end(), [&](const Outcome& outcome) {
    return outcome.end == End::Normal && !outcomes.contains(project(outcome, columns));
  });
}

}  // namespace

Judge::Judge(const TestResult& result, const Examiner& examiner, const Deadline& deadline,
             bool countsLostUpdates)
    : result_(result),
      examiner_(examiner),
      deadline_(deadline),
      countsLostUpdates_(countsLostUpdates),
      order_(result.models.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::stable_partition(order_.begin(), order_.end(),
                        [&](std::size_t m) { return result.models.at(m).verdict == Verdict::Violated; });
}

const Judgement& Judge::operator()(const ChangeSet& changes) {
  if (const auto found = known_.find(changes); found != known_.end()) return found->second;
  deadline_.check();
  const std::optional<std::vector<Edit>> edits = editsOf(changes);
  return known_.emplace(changes, edits && !edits->empty() ? judge(*edits) : Judgement{}).first->second;
}

Judgement Judge::judge(const ModelResult& before, const TestResult& checked) const {
  const ModelResult& after = checked.models.at(0);
  if (after.verdict == Verdict::Violated || (countsLostUpdates_ && !checked.lostUpdates.empty()) ||
      addsOutcomes(before, after) || (!checked.shrunk.empty() && addsEnds(before, after))) {
    return {};
  }
  if (const std::string* gap = gapOf(after)) return {Judgement::Grade::Undecided, *gap};
  if (result_.shrunk.empty() && !checked.shrunk.empty())
    return {Judgement::Grade::Undecided, std::string(kShrunkGap)};
  return {Judgement::Grade::Holds, {}};
}

Judgement Judge::judge(const std::vector<Edit>& edits) {
  Judgement worst{Judgement::Grade::Holds, {}};
  try {
    // One slow candidate must leave time for the others.
    const Check check = examiner_.load(applyEdits(edits), deadline_.atMost(deadline_.secondsLeft() / 2));
    for (auto m = order_.begin(); m != order_.end(); ++m) {
      const ModelResult& before = result_.models[*m];
      Judgement judgement = judge(before, check(before.model));
      if (judgement.grade == Judgement::Grade::Fails) {
        std::rotate(order_.begin(), m, m + 1);
        return judgement;
      }
      if (judgement.grade == Judgement::Grade::Undecided) worst = std::move(judgement);
    }
  } catch (const InputError&) {
    return {};  // The edits do not make a program that the front end accepts.
  }
  return worst;
}

}  // namespace jmm::repair
