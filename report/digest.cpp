#include "report/digest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/result/label.hpp"
#include "report/findings.hpp"
#include "report/layout.hpp"
#include "report/trace.hpp"

namespace jmm::report {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, index(Problem::NotChecked) + 1> kProblems{
    {
        {"assertion", "An assertion can fail."},
        {"exception", "An exception can end a thread."},
        {"exit", "The program can exit with a status other than 0."},
        {"hang", "A thread can loop for ever."},
        {"deadlock", "A thread can wait for ever."},
        {"wrong-outcome", "The test can end with a result that it forbids."},
        {"data-race", "Nothing orders two accesses to a variable, and one of them writes."},
        {"lost-update", "Another thread can write between a statement's read and its write."},
        {"unreached-assertion", "No execution reaches an assertion."},
        {"empty-filter", "No execution passes the test's filter."},
        {"refuted-model", "A real run showed an outcome that a model forbids."},
        {"incomplete", "The search was cut, so the test is not known to hold."},
        {"not-checked", "The test could not be checked."},
    }};

Problem problemOf(End end) {
  switch (end) {
    case End::Assertion: return Problem::Assertion;
    case End::Exception: return Problem::Exception;
    case End::Exit: return Problem::Exit;
    case End::Hang: return Problem::Hang;
    case End::Deadlock: return Problem::Deadlock;
    case End::Normal: break;
  }
  return Problem::WrongOutcome;
}

bool isUsers(const Span& span) { return span.file != nullptr && !span.file->builtIn && span.line > 0; }

class Digester {
 public:
  explicit Digester(const Report& report) : report_(report), result_(report.result) {}

  std::vector<Alert> take() {
    addViolations();
    addRuns();
    addFindings();
    // Whatever its cause, a violation must not look like a pass.
    const bool violated = report_.runWentWrong ||
                          std::ranges::count(result_.models, Verdict::Violated, &ModelResult::verdict) > 0;
    if (violated && std::ranges::none_of(alerts_, &Alert::fails))
      alerts_.insert(alerts_.begin(), {Problem::WrongOutcome, true, "The test is violated", {report_.file}});
    for (const std::string& gap : describeGaps(report_)) {
      const bool undecided =
          std::ranges::count(result_.models, Verdict::Incomplete, &ModelResult::verdict) > 0;
      if (undecided) alerts_.push_back({Problem::Incomplete, true, "Incomplete " + gap, {report_.file}});
    }
    if (report_.runGap) alerts_.push_back({Problem::Incomplete, true, *report_.runGap, {report_.file}});
    return std::move(alerts_);
  }

 private:
  /// The outcomes that go wrong in one way at one place.
  struct Violation {
    const Outcome* first;
    std::vector<std::string> models;
    const Witness* witness = nullptr;
  };

  [[nodiscard]] Place placeOf(const Span& span, std::string remark = "") const {
    if (!isUsers(span)) return {report_.file, 0, 0, std::move(remark)};
    return {span.file->path, span.line, span.column, std::move(remark)};
  }

  void addViolations() {
    const auto keyOf = [&](const Outcome& outcome) {
      const Place place = placeOf(outcome.place);
      return std::tuple(place.file, place.line, outcome.end, outcome.remark);
    };
    std::map<std::tuple<std::string, int, End, std::string>, Violation> violations;
    for (const ModelResult& model : result_.models) {
      if (model.verdict != Verdict::Violated || !result_.shrunk.empty()) continue;
      for (const Outcome& outcome : model.outcomes) {
        if (!outcome.violates) continue;
        auto& models = violations.try_emplace(keyOf(outcome), Violation{&outcome}).first->second.models;
        if (models.empty() || models.back() != model.model) models.push_back(model.model);
      }
      for (const Witness& witness : model.witnesses) {
        const auto found = violations.find(keyOf(witness.outcome));
        if (witness.outcome.violates && found != violations.end() && found->second.witness == nullptr)
          found->second.witness = &witness;
      }
    }
    for (const auto& [key, violation] : violations) alerts_.push_back(describe(violation));
  }

  [[nodiscard]] Alert describe(const Violation& violation) const {
    const Outcome& outcome = violation.witness != nullptr ? violation.witness->outcome : *violation.first;
    Alert alert{problemOf(outcome.end), true,
                fmt::format("Under {}: {}{}{}", listed(violation.models), headlineOf(outcome),
                            outcome.remark.empty() ? "" : ": ", outcome.remark),
                placeOf(outcome.place)};
    if (violation.witness == nullptr) return alert;
    for (const TraceLine& line : traceOf(*violation.witness)) {
      const Span& span = violation.witness->steps[line.step].span;
      alert.trace.push_back({line.thread, placeOf(span, line.action)});
      // A wrong result has no line of its own, so it stands where the execution ends.
      if (!isUsers(outcome.place) && isUsers(span)) alert.place = placeOf(span);
    }
    return alert;
  }

  void addRuns() {
    for (const Run& run : report_.runs) {
      const auto wrong =
          std::ranges::find_if(run.histogram, [](const Count& one) { return one.outcome.violates; });
      if (report_.runWentWrong && alerts_.empty() && run.backend == "jvm" && wrong != run.histogram.end()) {
        alerts_.push_back({problemOf(wrong->outcome.end), true,
                           fmt::format("On the JVM: {}", headlineOf(wrong->outcome)),
                           placeOf(wrong->outcome.place)});
      }
      if (!run.refutes.empty()) {
        alerts_.push_back({Problem::RefutedModel,
                           run.refutesItsModel() && !report_.compared,
                           "A run of " + describeRun(report_, run),
                           {report_.file}});
      }
    }
  }

  void addFindings() {
    const bool racesFail = report_.racesViolate && result_.shrunk.empty();
    for (const Race& race : result_.races.value_or(std::vector<Race>())) {
      alerts_.push_back({Problem::Race,
                         racesFail,
                         "Data race on " + describeRace(report_, race),
                         placeOf(race.first),
                         {placeOf(race.second, "the other access")}});
    }
    for (const Race& update : result_.lostUpdates) {
      alerts_.push_back({Problem::LostUpdate,
                         false,
                         "Lost update of " + describeLostUpdate(report_, update),
                         placeOf(update.first),
                         {placeOf(update.second, "the other thread's write")}});
    }
    for (const Span& span : result_.unreachedAssertions)
      alerts_.push_back(
          {Problem::UnreachedAssertion, false, "No execution reaches this assert", placeOf(span)});
    for (const ModelResult& model : result_.models) {
      if (!model.emptyFilter) continue;
      alerts_.push_back({Problem::EmptyFilter,
                         false,
                         "The filter leaves no execution under " + model.model,
                         {report_.file}});
    }
  }

  const Report& report_;
  const TestResult& result_;
  std::vector<Alert> alerts_;
};

}  // namespace

std::string_view nameOf(Problem problem) { return kProblems.at(index(problem)).first; }
std::string_view meaningOf(Problem problem) { return kProblems.at(index(problem)).second; }

Digest digestOf(const Report& report, const Style& style) {
  return {report.file, report.test, report.seconds, asText(report, style), Digester(report).take()};
}

Digest digestOf(const Comparison& comparison) {
  Digest digest{comparison.log, "comparison", 0, asText(comparison, false)};
  for (const Judged& judged : comparison.judged) {
    const Agreement* own = agreementOf(judged.match, judged.match.judge);
    if (own == nullptr || own->forbidden.empty()) continue;
    digest.alerts.push_back({Problem::RefutedModel,
                             true,
                             fmt::format("{} refutes {}", judged.entry.name, own->model),
                             {comparison.log, judged.entry.line}});
  }
  for (const Judged& judged : comparison.unjudged) {
    digest.alerts.push_back({Problem::Incomplete,
                             true,
                             fmt::format("{} was not judged: {}", judged.entry.name, judged.match.misfit),
                             {comparison.log, judged.entry.line}});
  }
  return digest;
}

Digest digestOfError(const std::string& file, const std::string& test, const std::string& diagnostic,
                     const InputError::Parts& parts) {
  const Place place = parts.line > 0 && !parts.where.starts_with("--")
                          ? Place{parts.where, parts.line, parts.column}
                          : Place{file};
  return {file, test, 0, diagnostic + '\n', {{Problem::NotChecked, true, parts.message, place}}};
}

}  // namespace jmm::report
