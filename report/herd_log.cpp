// The logs of herd7 and litmus7, as mcompare7 and users' own scripts read them.

#include <fmt/format.h>

#include <algorithm>

#include "core/result/herd_state.hpp"
#include "report/layout.hpp"

namespace jmm::report {
namespace {

using Quantifier = HerdCondition::Quantifier;

/// Sets outcomes against a test's final condition. A Java test that asks no question requires that
/// nothing is violated.
class Tally {
 public:
  explicit Tally(const Report& report) : asks_(report.result.question.has_value() || report.herd) {
    const auto& question = report.result.question;
    condition_ = report.herd ? *report.herd
                 : question
                     ? HerdCondition{Quantifier::Exists, fmt::format("exists ({})", printable(*question))}
                     : HerdCondition{Quantifier::Forall, "forall (no violation)"};
  }

  /// Returns whether the outcome is one that litmus7 would star.
  bool add(const Outcome& outcome, std::uint64_t count) {
    const bool satisfies = asks_ ? outcome.satisfiesQuestion : !outcome.violates;
    (satisfies ? satisfying_ : others_) += count;
    return satisfies != (condition_.quantifier == Quantifier::Forall);
  }

  [[nodiscard]] const std::string& condition() const { return condition_.text; }
  [[nodiscard]] std::uint64_t positive() const { return is(Quantifier::NotExists) ? others_ : satisfying_; }
  [[nodiscard]] std::uint64_t negative() const { return is(Quantifier::NotExists) ? satisfying_ : others_; }
  [[nodiscard]] bool ok() const { return is(Quantifier::Exists) ? positive() > 0 : negative() == 0; }

  [[nodiscard]] std::string_view kind() const {
    return is(Quantifier::Exists) ? "Allowed" : is(Quantifier::Forall) ? "Required" : "Forbidden";
  }

  [[nodiscard]] std::string ending(const std::string& name, double seconds) const {
    const std::string_view word = satisfying_ == 0 ? "Never" : others_ == 0 ? "Always" : "Sometimes";
    return fmt::format("Observation {0} {1} {2} {3}\nTime {0} {4:.2f}\n\n", name, word, satisfying_, others_,
                       seconds);
  }

 private:
  [[nodiscard]] bool is(Quantifier quantifier) const { return condition_.quantifier == quantifier; }

  bool asks_;
  HerdCondition condition_;
  std::uint64_t satisfying_ = 0;
  std::uint64_t others_ = 0;
};

std::string nameIn(const Report& report) { return report.herd ? report.test : herdNameOf(report.test); }

/// A litmus test that hangs has no final state; herd7 sees only that it reaches the unrolling bound.
bool isState(const Report& report, const Outcome& outcome) {
  return !report.herd || outcome.end == End::Normal;
}

void appendState(std::string& log, const Report& report, const HerdStates& spelling, const Outcome& outcome) {
  const std::string state = report.herd ? outcome.text : spelling.spell(outcome);
  log += state;
  if (!report.herd && state.find('$') != std::string::npos) log += " # " + printable(outcome.text);
  log += '\n';
}

void appendModel(std::string& log, const Report& report, const ModelResult& model) {
  Tally tally(report);
  const HerdStates spelling(report.result);
  const auto states = static_cast<std::size_t>(std::ranges::count_if(
      model.outcomes, [&](const Outcome& outcome) { return isState(report, outcome); }));
  log += fmt::format("Test {} {}\nStates {}\n", nameIn(report), tally.kind(), states);
  for (const Outcome& outcome : model.outcomes) {
    if (!isState(report, outcome)) continue;
    appendState(log, report, spelling, outcome);
    tally.add(outcome, 1);
  }
  const bool undefined = std::ranges::find(model.flags, kUndefinedFlag) != model.flags.end();
  // "Loop" is herd7's word for a search that may have missed states.
  log += fmt::format("{}{}\nWitnesses\nPositive: {} Negative: {}\n",
                     model.complete() && states == model.outcomes.size() ? "" : "Loop ",
                     undefined    ? "Undef"
                     : tally.ok() ? "Ok"
                                  : "No",
                     tally.positive(), tally.negative());
  for (const std::string& flag : model.flags) log += fmt::format("Flag {}\n", flag);
  if (!model.complete()) log += "Flag incomplete\n";
  log += fmt::format("Condition {}\n{}", tally.condition(), tally.ending(nameIn(report), report.seconds));
}

void appendRun(std::string& log, const Report& report, const Run& run) {
  Tally tally(report);
  const HerdStates spelling(report.result);
  log += fmt::format("Test {} {}\nHistogram ({} states)\n", nameIn(report), tally.kind(),
                     std::ranges::count_if(
                         run.histogram, [&](const Count& count) { return isState(report, count.outcome); }));
  for (const Count& count : run.histogram) {
    if (!isState(report, count.outcome)) continue;
    log += fmt::format("{:<6}{}>", count.count, tally.add(count.outcome, count.count) ? '*' : ':');
    appendState(log, report, spelling, count.outcome);
  }
  // A Java test does not say what it ran on, which --compare needs to know.
  const std::string machine = report.herd ? "" : fmt::format("Machine={}\n", nameOf(run.machine));
  log += fmt::format("{}\n\nWitnesses\nPositive: {}, Negative: {}\nCondition {} is {}validated\n{}{}",
                     tally.ok() ? "Ok" : "No", tally.positive(), tally.negative(), tally.condition(),
                     tally.ok() ? "" : "NOT ", machine, tally.ending(nameIn(report), run.seconds));
}

}  // namespace

std::string asHerdLog(const Report& report) {
  std::string log;
  for (const Run& run : report.runs) appendRun(log, report, run);
  if (report.runs.empty()) {
    for (const ModelResult& model : report.result.models) appendModel(log, report, model);
  }
  return log;
}

}  // namespace jmm::report
