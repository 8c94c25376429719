#include "repair/judge.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "frontend/java/frontend.hpp"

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

bool addsOutcomes(const ModelResult& before, const ModelResult& after) {
  if (!before.complete()) return false;
  std::map<std::size_t, std::pair<std::vector<std::string>, std::set<std::string>>> byScenario;
  for (const Outcome& outcome : before.outcomes) {
    if (outcome.end != End::Normal) continue;
    auto& [columns, outcomes] = byScenario[outcome.scenario];
    if (outcomes.empty() && outcome.columns) columns = *outcome.columns;
    outcomes.insert(project(outcome, columns));
  }
  return std::any_of(after.outcomes.begin(), after.outcomes.end(), [&](const Outcome& outcome) {
    const auto& [columns, outcomes] = byScenario[outcome.scenario];
    return outcome.end == End::Normal && !outcomes.contains(project(outcome, columns));
  });
}

}  // namespace

Judge::Judge(const Test& test, const TestResult& result, const LoadOptions& load,
             const std::vector<checker::ModelPtr>& models, const checker::CheckOptions& options)
    : test_(test), result_(result), load_(load), models_(models), options_(options), order_(models.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::stable_partition(order_.begin(), order_.end(),
                        [&](std::size_t m) { return result.models.at(m).verdict == Verdict::Violated; });
}

const Judgement& Judge::operator()(const ChangeSet& changes) {
  if (const auto found = known_.find(changes); found != known_.end()) return found->second;
  options_.bounds.deadline.check();
  const std::optional<std::vector<Edit>> edits = editsOf(changes);
  return known_.emplace(changes, edits && !edits->empty() ? judge(*edits) : Judgement{}).first->second;
}

std::optional<Test> Judge::reload(const std::vector<Edit>& edits, const Deadline& deadline) const {
  LoadOptions load = load_;
  load.deadline = deadline;
  load.edited = applyEdits(edits);
  SourcePtr home = test_.source;
  for (const SourcePtr& file : load.edited) {
    if (file->path == home->path) home = file;
  }
  for (Test& test : frontend::loadJava(home, load)) {
    if (test.name == test_.name) return std::move(test);
  }
  return std::nullopt;
}

Judgement Judge::judge(const std::vector<Edit>& edits) {
  checker::CheckOptions options = options_;
  options.witnesses = checker::Witnesses::None;
  options.addJavaVerdict = false;
  // One slow candidate must leave time for the others.
  const Deadline& deadline = options_.bounds.deadline;
  options.bounds.deadline = deadline.atMost(deadline.secondsLeft() / 2);
  Judgement judgement{Judgement::Grade::Holds, {}};
  try {
    const std::optional<Test> test = reload(edits, options.bounds.deadline);
    if (!test) return {};
    for (auto m = order_.begin(); m != order_.end(); ++m) {
      const TestResult checked = checker::check(*test, {models_[*m]}, options);
      const ModelResult& result = checked.models.at(0);
      if (result.verdict == Verdict::Violated || addsOutcomes(result_.models[*m], result)) {
        std::rotate(order_.begin(), m, m + 1);
        return {};
      }
      if (result.verdict != Verdict::Holds) {
        judgement = {Judgement::Grade::Undecided, result.gaps.empty() ? "" : result.gaps.front()};
      }
    }
  } catch (const InputError&) {
    return {};  // The edits do not make a program that the front end accepts.
  }
  return judgement;
}

}  // namespace jmm::repair
