#include "frontend/java/lowering/evaluator.hpp"

#include <optional>
#include <utility>

#include "frontend/java/lowering/parts/expressions.hpp"
#include "frontend/java/lowering/parts/search_natives.hpp"
#include "frontend/java/lowering/parts/thread_natives.hpp"
#include "frontend/java/lowering/parts/value_natives.hpp"

namespace jmm::frontend {

/// The parts, from the bottom up. Each is given only parts that come before it.
struct Evaluator::Machinery final : Interpreter {
  Machinery(Pass& pass, ThreadPlan* thread)
      : heap(pass.heap),
        flow(pass.heap, pass.registers),
        context(mix(0, std::uint64_t{thread != nullptr ? thread->key : kManyThreads})),
        common(pass, thread, flow, context) {
    flow.span = thread != nullptr ? thread->span : pass.script.span;
  }

  Term evaluate(const Node& node) override { return expressions.evaluate(node); }
  void test(const Node& condition, bool when, Junction& to) override {
    expressions.test(condition, when, to);
  }
  void runInitialiser(Method* initialiser) override { calls.inlineBody(initialiser, {}, nullptr); }

  Term runNative(Method* method, const Terms& arguments) override {
    const std::string name = method->owner->isLibrary ? method->owner->name + "." + method->name : "";
    std::optional<Term> result = searchNatives.run(name, arguments);
    if (!result) result = valueNatives.run(name, arguments);
    if (!result) result = threadNatives.run(name, arguments);
    if (!result) throw NotSupported(flow.span, "a native method");
    return *result;
  }

  Heap& heap;
  Flow flow;
  std::uint64_t context;
  ThreadPart common;
  CallStack stack{common};
  SetUp setUp{common};
  Choices choices{common, setUp};
  Rounds rounds{common, stack, setUp};
  Objects objects{common, setUp, rounds};
  Memory memory{common, setUp, rounds};
  Monitors monitors{common, setUp, rounds, memory};
  Strings strings{common, objects, memory};
  Exits exits{common, setUp, objects, memory, monitors, strings};
  Arrays arrays{common, stack, objects, memory, strings, exits};
  Boxes boxes{common, objects, memory, exits};
  Classes classes{common, *this, setUp, objects, memory, exits};
  Calls calls{common, *this, stack, objects, memory, exits, classes};
  Atomics atomics{common, setUp, choices, rounds, memory, boxes};
  Handles handles{common, stack, objects, strings, exits, arrays, boxes, classes, atomics};
  Formatter formatter{common, memory, strings, arrays, boxes, calls};
  Threads threads{common, setUp, rounds, objects, monitors, strings, exits, calls};
  Output output{common, setUp, rounds, strings, formatter};
  Loops loops{common, *this, stack, setUp, rounds, exits};
  Statements statements{common, *this, stack, setUp, monitors, exits, boxes, formatter};
  Expressions expressions{common,  stack, objects, memory,  strings,   exits, arrays,    boxes,
                          classes, calls, atomics, handles, formatter, loops, statements};
  ValueNatives valueNatives{common, objects, strings, exits, arrays, handles, formatter};
  ThreadNatives threadNatives{common, memory, monitors, exits, boxes, threads, output};
  SearchNatives searchNatives{common, choices, rounds, strings, exits};
};

Evaluator::Evaluator(Pass& pass, ThreadPlan* thread) : parts_(std::make_unique<Machinery>(pass, thread)) {}

Evaluator::~Evaluator() = default;

void Evaluator::runThread() { parts_->threads.runThread(*this); }

void Evaluator::runEpilogue() { parts_->threads.runEpilogue(*this); }

Flow& Evaluator::flow() { return parts_->flow; }

Heap& Evaluator::heap() { return parts_->heap; }

Term Evaluator::invoke(Method* method, const Terms& arguments) {
  return parts_->calls.invoke(method, arguments);
}

Term Evaluator::invokeVirtual(Method* method, const Terms& arguments) {
  return parts_->calls.invokeVirtual(method, arguments);
}

Term Evaluator::callLibrary(const char* className, const char* name, const Terms& arguments) {
  return parts_->calls.callLibrary(className, name, arguments);
}

Terms Evaluator::runBlock(Method* block) { return parts_->calls.runBlock(block); }

Term Evaluator::construct(Class* declared, Method* constructor) {
  return parts_->calls.construct(declared, constructor);
}

void Evaluator::initialise(Class* declared) { parts_->classes.initialise(declared); }

void Evaluator::assumeInitialised(Class* declared) { parts_->classes.assumeInitialised(declared); }

Term Evaluator::readField(Field* field, Term object) { return parts_->expressions.readField(field, object); }

Term Evaluator::newArray(Class* type, Term length) { return parts_->arrays.newArray(type, length); }

void Evaluator::addColumn(std::string name, Term value, Type type) {
  parts_->output.addColumn(std::move(name), value, type);
}

void Evaluator::addCondition(Term holds, const Span& span, bool isQuestion) {
  parts_->output.addCondition(holds, span, isQuestion);
}

Term Evaluator::split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
                      const std::function<Term(const ObjectSet&)>& body) {
  return parts_->common.split(reference, groupOf, body);
}

Term Evaluator::catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler) {
  return parts_->exits.catching(body, handler);
}

void Evaluator::raise(Term exception) { parts_->exits.raise(exception); }

}  // namespace jmm::frontend
