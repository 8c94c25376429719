#include "cli/emission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/presenter.hpp"
#include "frontend/litmus/litmus.hpp"
#include "report/graph.hpp"
#include "report/listing.hpp"

namespace jmm::cli {
namespace {

/// That of --target, or else a litmus test's own, or else this one.
Target machineFor(const engine::Case& test, const Options& options) {
  const Target host = runner::hostTarget().value_or(Target::X86);
  return options.target.value_or(test.target != Target::Java ? test.target : host);
}

Answer emitAssembly(const EmitRequest& request) {
  const Test& test = request.test.forSolver();
  // Two rounds already hold every line of a loop.
  const Bounds bounds{std::min(request.options.unroll, 2), request.options.shrink, request.deadline};
  return {Status::Holds,
          fmt::format("{} ({})\n\n{}", test.name, test.source->path,
                      report::listInstructions(test.lower(bounds), request.models.machines()))};
}

Answer emitLitmus(const EmitRequest& request, Target machine) {
  const Test& test = request.test.forSolver();
  Answer answer;
  Program program = test.lower({1, request.options.shrink, request.deadline});
  if (hasAny<Cut>(program) || !program.shrunk.empty()) {
    // herd7 is slow, so loops get only the rounds that the search finds they need.
    const report::Report report = request.check(defaultModels(machine)).report;
    answer.errors = describeGapsApart(report);
    if (!answer.errors.empty()) answer.status = Status::Incomplete;
    program = test.lower({report.result.unroll, request.options.shrink, request.deadline});
  }
  answer.output = litmus::writeLitmus(program, test.name, machine, request.deadline);
  return answer;
}

/// Lower is more telling.
int interestOf(const report::Report& report, const Witness& witness) {
  if (witness.outcome.violates) return 0;
  if (witness.outcome.satisfiesQuestion) return 1;
  return witness.model != report.result.models.front().model ? 2 : 3;
}

/// For a class with no test in it, the smallest scenario that goes wrong. For any other test, its harness.
Answer emitJava(const EmitRequest& request) {
  const engine::Case& test = request.test;
  if (test.parsed && test.parsed->kind != Test::Kind::Class && test.parsed->kind != Test::Kind::Junit)
    return {Status::Holds, runner::emitJava(*test.parsed, request.running)};
  const subject::CompiledTest compiled = test.compiled();
  if (compiled.subject.kind != subject::Kind::Class)
    return {Status::Holds, runner::emitJava(compiled, request.running)};
  const Finding found = request.check(request.models.namesFor(test.target));
  if (!found.program.empty()) return {Status::Holds, found.program};
  const std::string gaps = describeGapsApart(found.report);
  return {gaps.empty() ? Status::Holds : Status::Incomplete, "",
          fmt::format("{}{}: no scenario was found to go wrong, so there is no program to print\n", gaps,
                      test.file)};
}

Answer emitGraph(const EmitRequest& request) {
  const report::Report report = request.check(request.models.namesFor(request.test.target)).report;
  Answer answer{Status::Holds, "", describeGapsApart(report)};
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

}  // namespace

Answer emit(const EmitRequest& request) {
  const engine::Case& test = request.test;
  const Target machine = machineFor(test, request.options);
  if (request.options.campaign) {
    Answer answer;
    answer.harness = std::make_shared<const runner::NativeHarness>(
        runner::harnessFor(test.forSolver(), machine, request.running.bounds));
    return answer;
  }
  const Emission what = request.options.emit.value();
  if (test.isLitmus && what != Emission::Cpp && what != Emission::Dot)
    throw InputError(test.file, "a litmus test can only be emitted as cpp or dot");
  switch (what) {
    case Emission::Cpp: return {Status::Holds, runner::emitCpp(test.forSolver(), machine, request.running)};
    case Emission::Java: return emitJava(request);
    case Emission::Litmus: return emitLitmus(request, machine);
    case Emission::Dot: return emitGraph(request);
    case Emission::Assembly: break;
  }
  return emitAssembly(request);
}

}  // namespace jmm::cli
