// The JSON line of a test. docs/usage.md lists its members.

#include "core/result/grading.hpp"
#include "report/json_writer.hpp"
#include "report/trace.hpp"

namespace jmm::report {
namespace {

void writeOutcomeMembers(JsonWriter& json, const Outcome& outcome) {
  json.key("end").text(nameOf(outcome.end)).key("text").text(outcome.text).key("values").open('{');
  for (std::size_t i = 0; i < outcome.values.size(); ++i)
    json.key(outcome.columns->at(i)).text(outcome.values[i]);
  json.close('}').key("output").open('{');
  for (const auto& [thread, lines] : outcome.output) json.key(thread).texts(lines);
  json.close('}');
  if (outcome.violates) json.key("violates").boolean(true);
  if (outcome.satisfiesQuestion) json.key("satisfies").boolean(true);
  if (outcome.grade) json.key("grade").text(nameOf(*outcome.grade));
}

void writeStep(JsonWriter& json, const Step& step, const std::vector<std::string>& threads) {
  json.open('{').key("kind").text(nameOfKind(step));
  if (step.kind != Step::Kind::Initial) {
    json.key("thread").text(threads.at(step.thread)).key("position").number(step.position);
  }
  if (step.span.file != nullptr)
    json.key("file").text(step.span.file->path).key("line").number(step.span.line);
  if (!step.variable.empty()) json.key("variable").text(step.variable);
  if (!step.value.empty()) json.key("value").text(step.value);
  if (!step.how.empty()) json.key("how").text(step.how);
  if (step.readsFrom) json.key("reads_from").number(*step.readsFrom);
  if (step.atomic) json.key("atomic").boolean(true);
  if (step.repeats) json.key("repeats").boolean(true);
  if (step.internal) json.key("internal").boolean(true);
  json.close('}');
}

void writeExplanations(JsonWriter& json, const ModelResult& model) {
  if (!model.witnesses.empty()) {
    json.key("witnesses").array(model.witnesses, [&](const Witness& witness) {
      json.open('{').key("text").text(witness.outcome.text).key("remarks").texts(witness.remarks);
      json.key("steps").array(witness.steps,
                              [&](const Step& step) { writeStep(json, step, witness.threads); });
      json.close('}');
    });
  }
  if (model.refutation) {
    json.key("refutation").open('{').key("remark").text(model.refutation->remark);
    json.key("cycles").array(model.refutation->cycles, [&](const Cycle& cycle) {
      json.open('{').key("axiom").text(cycle.axiom).key("edges").texts(cycle.edges);
      json.key("steps").array(cycle.steps, [&](const Step& step) { writeStep(json, step, cycle.threads); });
      json.close('}');
    });
    json.close('}');
  }
}

void writeModel(JsonWriter& json, const ModelResult& model, bool asksQuestion) {
  json.key(model.model).open('{');
  json.key("verdict").text(nameOf(model.verdict)).key("complete").boolean(model.complete());
  json.key("engine").text(nameOf(model.engine));
  if (model.states) json.key("states").number(*model.states);
  if (model.emptyFilter) json.key("empty_filter").boolean(true);
  if (model.seenViolated) json.key("seen_violated").boolean(true);
  if (asksQuestion) {
    const std::optional<bool> exists = model.exists();
    exists ? json.key("exists").boolean(*exists) : json.key("exists").null();
  }
  if (!model.gaps.empty()) json.key("gaps").texts(model.gaps);
  if (!model.flags.empty()) json.key("flags").texts(model.flags);
  json.key("outcomes").array(model.outcomes, [&](const Outcome& outcome) {
    writeOutcomeMembers(json.open('{'), outcome);
    json.close('}');
  });
  writeExplanations(json, model);
  json.close('}');
}

void writeRace(JsonWriter& json, const Race& race) {
  json.open('{').key("variable").text(race.variable);
  json.key("lines").open('[').number(race.first.line).number(race.second.line).close(']');
  if (race.first.file != nullptr && race.second.file != nullptr) {
    json.key("files").open('[').text(race.first.file->path).text(race.second.file->path).close(']');
  }
  json.close('}');
}

void writeRun(JsonWriter& json, const Run& run) {
  json.open('{').key("backend").text(run.backend).key("model").text(run.model);
  json.key("iterations").number(run.iterations).key("seconds").real(run.seconds).key("cut").number(run.cut);
  json.key("cpu").text(run.cpu).key("compiler").text(run.compiler).key("refutes").texts(run.refutes);
  if (!run.notes.empty()) json.key("notes").texts(run.notes);
  json.key("histogram").array(run.histogram, [&](const Count& count) {
    writeOutcomeMembers(json.open('{'), count.outcome);
    json.key("count").number(count.count).key("allowed");
    count.standing == Standing::NotCovered ? json.null() : json.boolean(count.standing == Standing::Allowed);
    if (!count.refutes.empty()) json.key("refutes").texts(count.refutes);
    json.close('}');
  });
  json.close('}');
}

/// Enough for most reports, so that a large one is not copied as it grows.
std::size_t estimateSize(const TestResult& result) {
  constexpr std::size_t kPerOutcome = 96;
  std::size_t bytes = 0;
  for (const ModelResult& model : result.models) {
    for (const Outcome& outcome : model.outcomes) bytes += kPerOutcome + 3 * outcome.text.size();
  }
  return bytes;
}

}  // namespace

std::string asJson(const Report& report) {
  const TestResult& result = report.result;
  JsonWriter json;
  json.reserve(estimateSize(result));
  json.open('{').key("schema").number(kSchema).key("file").text(report.file).key("test").text(report.test);
  if (result.races) {
    json.key("races").array(*result.races, [&](const Race& race) { writeRace(json, race); });
    json.key("races_complete").boolean(result.racesComplete);
  }
  json.key("lost_updates").array(result.lostUpdates, [&](const Race& race) { writeRace(json, race); });
  if (!result.unreachedAssertions.empty()) {
    json.key("unreached_assertions").array(result.unreachedAssertions, [&](const Span& span) {
      json.open('{').key("line").number(span.line);
      if (span.file != nullptr) json.key("file").text(span.file->path);
      json.close('}');
    });
  }
  json.key("assumptions").texts(result.assumptions);
  if (!result.scope.empty()) json.key("scope").text(result.scope);
  if (result.javaVerdict) json.key("jmm_verdict").text(nameOf(*result.javaVerdict));
  if (!result.shrunk.empty()) json.key("shrunk").texts(result.shrunk);
  if (!result.notes.empty()) json.key("notes").texts(result.notes);
  json.key("models").open('{');
  for (const ModelResult& model : result.models) writeModel(json, model, result.question.has_value());
  json.close('}');
  if (report.advice) {
    json.key("repairs").array(report.advice->repairs, [&](const Repair& repair) {
      json.open('{').key("description").text(repair.description).key("diff").text(repair.diff).close('}');
    });
    json.key("repair_remarks").texts(report.advice->remarks);
  }
  if (!report.runs.empty()) json.key("runs").array(report.runs, [&](const Run& run) { writeRun(json, run); });
  return json.close('}').take() + '\n';
}

std::string errorAsJson(std::string_view file, std::string_view test, std::string_view error) {
  JsonWriter json;
  json.open('{').key("schema").number(kSchema).key("file").text(file);
  if (!test.empty()) json.key("test").text(test);
  return json.key("error").text(error).close('}').take() + '\n';
}

}  // namespace jmm::report
