// Starting, running and joining threads, and what they print.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"
#include "frontend/java/syntax/parser.hpp"

namespace jmm::frontend {
namespace {

constexpr const char* kThread = "java.lang.Thread";
constexpr std::size_t kMaxPrints = 100'000;

}  // namespace

std::string Evaluator::here(const Span& span) const {
  return describeLine(span, world_.sources().front().get());
}

void Evaluator::addNote(std::string sentence) {
  if (std::find(pass_.notes.begin(), pass_.notes.end(), sentence) == pass_.notes.end())
    pass_.notes.push_back(std::move(sentence));
}

bool Evaluator::isConcurrent() const {
  if (thread_ == nullptr) return false;
  const bool outlivesOthers =
      thread_->parent == nullptr || (thread_->root != nullptr && thread_->root->joinsEarlierRoots);
  return !outlivesOthers || !flow_.state.running.empty();
}

ThreadPlan& Evaluator::addThread(ObjectId key, std::string name) {
  if (pass_.threads.size() >= kMaxThreads + (pass_.keepsMain ? 0 : 1)) {
    throw LimitReached(fmt::format("the program has more than the limit of {} threads", kMaxThreads));
  }
  return pass_.threads.emplace_back(
      ThreadPlan{.key = key, .name = std::move(name), .span = flow_.span, .parent = thread_});
}

void Evaluator::start(ThreadPlan& plan) {
  endSetUp();
  flow_.emit(Start{static_cast<ThreadId>(plan.key)});
  State& state = flow_.state;
  state.lastEffect = state.lastAccess = plan.started = heap_.tick();
  state.justLocked = Term::constant(0);
  plan.inherited = state;
  state.running = unionOf(state.running, {plan.key});
  markRounds(Term::constant(1), Term::constant(1));
  ++activity_.starts;
}

/// Checker.start: the key, the Thread, its name and whether it is a daemon.
void Evaluator::startThread(const Terms& arguments) {
  if (thread_ == nullptr) throw NotSupported(flow_.span, "starting a thread after all threads have ended");
  if (!arguments[3].isFixed())
    throw NotSupported(flow_.span, "a thread that is a daemon in some executions only");
  int generations = 0;
  for (const ThreadPlan* plan = thread_; plan != nullptr; plan = plan->parent)
    generations += plan->span == flow_.span ? 1 : 0;
  if (generations > pass_.bounds.unroll) {
    cut("recursion", true);
    return;
  }
  const ObjectSet names = filter(arguments[2], [](ObjectId id) { return id != 0; });
  const std::string* known = names.size() == 1 ? heap_.constantText(names[0]) : nullptr;
  const std::string wanted = known != nullptr ? *known : "Thread";
  // Output is listed by thread, so each needs a name of its own.
  std::string name = wanted;
  const auto isTaken = [&](const ThreadPlan& plan) {
    return plan.name == name && plan.object != arguments[1].id();
  };
  for (int copy = 2; std::any_of(pass_.threads.begin(), pass_.threads.end(), isTaken); ++copy)
    name = fmt::format("{}#{}", wanted, copy);
  endSetUp();
  if (thread_->parent != nullptr) heap_.need("threads that start threads");
  ThreadPlan& plan = addThread(arguments[0].id(), name);
  plan.object = arguments[1].id();
  plan.daemon = !arguments[3].is(0);
  start(plan);
}

void Evaluator::join(Term key) {
  if (thread_ == nullptr) return;
  endSetUp();
  ++activity_.joins;
  split(
      key, [&](ObjectId id) { return &heap_.object(id); },
      [&](const ObjectSet& one) {
        flow_.emit(Join{static_cast<ThreadId>(one[0])});
        State& state = flow_.state;
        state.running = differenceOf(state.running, one);
        state.lastAccess = heap_.tick();
        state.justLocked = Term::constant(0);
        state.slept = {};
        return Term{};
      });
}

/// System.exit in the last thread that runs: no `finally` block runs.
void Evaluator::exit(Term status) {
  if (thread_ == nullptr || !pass_.script.roots.empty())
    throw NotSupported(flow_.span, "System.exit outside a main program");
  for (std::size_t at = enclosures_.size(); at-- > 0;) {
    if (enclosures_[at].kind == Enclosure::Kind::Monitor) release(enclosures_[at]);
  }
  flow_.jumpIf(flow_.compute(Op::Eq, Type::Int, status, Term::constant(0)), true, exited_);
  if (flow_.live()) endSetUp();
  flow_.emit(Fail{End::Exit, status.isFixed() ? fmt::format("exit status {}", status.value)
                                              : "an exit status other than 0"});
  flow_.stop();
}

Term Evaluator::currentThread() {
  if (early_) endSetUp();
  if (current_.isDefined()) return current_;
  heap_.need("threads");
  throw Abandoned{};
}

void Evaluator::runMain() {
  const Script& script = pass_.script;
  inSetUp_ = true;
  thread_->key = allocateInstance(world_.object());
  std::vector<ObjectId> keys;
  for (std::size_t i = 0; i < script.roots.size(); ++i) keys.push_back(allocateInstance(world_.object()));
  if (heap_.isNeeded("threads")) {
    const auto adopt = [&](const std::string& name, ObjectId key, bool counts) {
      return callLibrary(kThread, "adopt", {intern(name), Term::object(key), Term::constant(counts ? 1 : 0)});
    };
    current_ = adopt("main", thread_->key, script.roots.empty());
    thread_->object = current_.id();
    // Whether main must announce its end was decided before it had a Thread.
    if (heap_.isLocked(thread_->object)) heap_.need("exit");
    for (std::size_t i = 0; i < keys.size(); ++i)
      pass_.rootObjects.push_back(adopt(script.roots[i].name, keys[i], true));
  }
  script.main(*this);
  if (!flow_.live()) return;
  pass_.keepsMain = keys.empty() || !inSetUp_ || flow_.position() > 0 || !setUpLocks_.empty() ||
                    heap_.isNeeded("joins main");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Restore span(flow_.span, script.roots[i].span);
    ThreadPlan& plan = addThread(keys[i], script.roots[i].name);
    plan.root = &script.roots[i];
    plan.object = pass_.rootObjects.empty() ? 0 : pass_.rootObjects[i].id();
    plan.runsFromStart = !pass_.keepsMain;
    start(plan);
  }
}

void Evaluator::runThread() {
  flow_.state.initialised = thread_->inherited.initialised;
  if (thread_->object != 0) current_ = Term::object(thread_->object);
  const auto body = [&] {
    if (thread_->parent == nullptr) {
      runMain();
    } else if (thread_->root == nullptr) {
      callLibrary(kThread, heap_.isNeeded("handlers") ? "runWithHandler" : "run", {current_});
    } else {
      for (const ThreadPlan& plan : pass_.threads) {
        if (thread_->root->joinsEarlierRoots && plan.root != nullptr && plan.root < thread_->root)
          join(Term::object(plan.key));
      }
      thread_->root->run(*this);
    }
  };
  const bool hasWatchers = (heap_.isNeeded("exit") && heap_.isNeeded("threads")) ||
                           (thread_->object != 0 && heap_.isLocked(thread_->object));
  if (hasWatchers) {
    withCleanUp(body, [&](bool /*thrown*/) {
      callLibrary(kThread, "exit",
                  {Term::object(thread_->object), Term::constant(thread_->parent != nullptr ? 1 : 0)});
    });
  } else {
    body();
  }
  flow_.bind(exited_);
  if (flow_.live()) thread_->finalMemory = flow_.state.memory;
  thread_->code = flow_.finish();
}

void Evaluator::runEpilogue() {
  if (pass_.threads[0].object != 0) current_ = Term::object(pass_.threads[0].object);
  if (pass_.script.epilogue) pass_.script.epilogue(*this);
  pass_.epilogue = flow_.finish();
}

void Evaluator::print(Term text) {
  if (early_) endSetUp();
  if (pass_.prints.size() >= kMaxPrints)
    throw LimitReached(fmt::format("the program prints at more than the limit of {} places", kMaxPrints));
  Parts parts;
  show(parts, text, Type::Reference);
  if (thread_ == nullptr || !flow_.live()) return;
  markRounds(Term::constant(1), Term::constant(0));
  ++activity_.prints;
  if (isPooled_) {
    Field* label = world_.findField(heap_.object(flow_.candidates(current_).back()).type, "label");
    for (const ObjectId worker : filter(current_, [](ObjectId id) { return id != 0; })) {
      const Term name = heap_.fixedValue(heap_.cellAt(worker, label->offset));
      const std::string* known = heap_.constantText(name.id());
      pass_.prints.push_back(
          {known != nullptr ? *known : thread_->name, flow_.copy(flow_.memberOf(current_, {worker})), parts});
    }
  } else if (lastPrint_ == flow_.position()) {
    for (Part& part : parts) append(pass_.prints.back().text, std::move(part));
  } else {
    pass_.prints.push_back({thread_->name, flow_.copy(Term::constant(1)), std::move(parts)});
    lastPrint_ = flow_.position();
  }
}

void Evaluator::addColumn(std::string name, Term value, Type type) {
  Parts parts;
  if (flow_.live()) show(parts, value, type);
  pass_.columns.emplace_back(std::move(name), std::move(parts));
}

void Evaluator::addCondition(Term holds, const Span& span, bool isQuestion) {
  Condition condition{flow_.copy(holds).asRegister(), frontend::textOf(span), span};
  if (isQuestion) {
    pass_.question = std::move(condition);
  } else {
    pass_.requirements.push_back(std::move(condition));
  }
}

}  // namespace jmm::frontend
