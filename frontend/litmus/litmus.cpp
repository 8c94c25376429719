#include "frontend/litmus/litmus.hpp"

#include <fmt/format.h>

#include <memory>

#include "frontend/litmus/final_state.hpp"

namespace jmm::litmus {
namespace {

Target targetOf(Architecture architecture) { return kArchitectures.at(index(architecture)).target; }

Program lower(const Syntax& syntax, const Bounds& bounds) {
  const std::size_t count = syntax.threads.size();
  if (count > kMaxThreads)
    throw LimitReached(fmt::format("the test has more than the limit of {} threads", kMaxThreads));
  for (const Declaration& item : syntax.initials) {
    if (item.place.thread >= count)
      throw InputError(item.place.span, fmt::format("there is no thread P{}", *item.place.thread));
  }
  Program program;
  program.target = targetOf(syntax.architecture);
  program.sources = syntax.sources;
  program.spelling = Spelling::Herd;
  program.threads.resize(count);

  Variables variables(syntax);
  std::vector<Processor> processors;
  processors.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    program.threads[i].name = fmt::format("P{}", i);
    processors.emplace_back(syntax, i, variables, program, bounds).run();
  }
  FinalState finalState(syntax, processors, variables);
  Pointers pointers(program, variables, finalState.showsUnsignedLong(), bounds.deadline);
  pointers.resolve(program);
  finalState.finish(program, pointers);
  removeDeadCode(program);
  return program;
}

}  // namespace

Test loadLitmus(const SourcePtr& source, const LoadOptions& options) {
  const auto syntax = std::make_shared<const Syntax>(parse(source, options));
  Test test{Test::Kind::Litmus, syntax->name, source, targetOf(syntax->architecture)};
  test.lower = [syntax](const Bounds& bounds) { return lower(*syntax, bounds); };
  test.herd = syntax->question
                  ? HerdCondition{HerdCondition::Quantifier::Exists,
                                  fmt::format("exists ({})",
                                              printProposition(*syntax->question, syntax->architecture))}
                  : HerdCondition{syntax->quantifier, printCondition(*syntax)};
  return test;
}

}  // namespace jmm::litmus
