// The parts of a Session that print something other than a report: --emit.

#include <fmt/format.h>

#include <algorithm>

#include "cli/session.hpp"
#include "frontend/litmus/litmus.hpp"
#include "report/findings.hpp"
#include "report/graph.hpp"
#include "report/listing.hpp"

namespace jmm::cli {
namespace {

/// Lower is more telling.
int interestOf(const report::Report& report, const Witness& witness) {
  if (witness.outcome.violates) return 0;
  if (witness.outcome.satisfiesQuestion) return 1;
  return witness.model != report.result.models.front().model ? 2 : 3;
}

std::string gapsOf(const report::Report& report) {
  std::string text;
  for (const std::string& gap : report::describeGaps(report))
    text += fmt::format("{}: incomplete {}\n", report.file, gap);
  return text;
}

}  // namespace

Answer Session::emit(const Test& test, const Deadline& deadline) {
  const Target host = runner::hostTarget().value_or(Target::X86);
  const Target machine = options_.target.value_or(test.target != Target::Java ? test.target : host);
  if (test.kind == Test::Kind::Litmus && options_.emit != Emission::Cpp && options_.emit != Emission::Dot) {
    throw InputError(test.source->path, "a litmus test can only be emitted as cpp or dot");
  }
  switch (*options_.emit) {
    case Emission::Cpp:
      return {Status::Holds, runner::emitCpp(test, machine, runOptions(test, options_.unroll))};
    case Emission::Java: return {Status::Holds, runner::emitJava(test, runOptions(test, options_.unroll))};
    case Emission::Litmus: return emitLitmus(test, machine, deadline);
    case Emission::Dot: return emitGraph(test, deadline);
    case Emission::Assembly: break;
  }
  std::vector<Program> programs;
  programs.reserve(test.scenarios.size());
  // Two rounds already hold every line of a loop.
  for (const Scenario& scenario : test.scenarios) {
    programs.push_back(scenario.lower({std::min(options_.unroll, 2), options_.shrink, deadline}));
  }
  return {Status::Holds, fmt::format("{} ({})\n\n{}", test.name, test.source->path,
                                     report::listInstructions(programs, models_.machines()))};
}

Answer Session::emitLitmus(const Test& test, Target machine, const Deadline& deadline) {
  if (test.scenarios.size() != 1) {
    throw InputError(
        test.source->path,
        "a class gives one test for each pair of its methods; write the pair you want as a .mj file");
  }
  Answer answer;
  Program program = test.scenarios[0].lower({1, options_.shrink, deadline});
  if (hasAny<Cut>(program) || !program.shrunk.empty()) {
    // herd7 is slow, so loops get only the rounds that the search finds they need.
    report::Report report{test.source->path};
    report.result = checker::check(test, models_.load(defaultModels(machine)), checkOptions(deadline));
    answer.errors = gapsOf(report);
    if (!answer.errors.empty()) answer.status = Status::Incomplete;
    program = test.scenarios[0].lower({report.result.unroll, options_.shrink, deadline});
  }
  answer.output = litmus::writeLitmus(program, test.name, machine, deadline);
  return answer;
}

Answer Session::emitGraph(const Test& test, const Deadline& deadline) {
  const report::Report report = check(test, deadline);
  Answer answer{Status::Holds, "", gapsOf(report)};
  const Witness* best = nullptr;
  for (const ModelResult& model : report.result.models) {
    for (const Witness& witness : model.witnesses) {
      if (best == nullptr || interestOf(report, witness) < interestOf(report, *best)) best = &witness;
    }
  }
  const ModelResult& last = report.result.models.back();
  if (best != nullptr) {
    answer.output = report::asDot(*best);
  } else if (last.refutation && last.complete()) {
    answer.output = report::asDot(
        *last.refutation, fmt::format("{} forbids {}", last.model, report.result.question.value_or("it")));
  } else {
    answer.status = Status::Incomplete;
    answer.errors += report.file + ": no execution was found to draw\n";
  }
  return answer;
}

}  // namespace jmm::cli
