#include "frontend/java/lowering/parts/threads.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

constexpr const char* kThread = "java.lang.Thread";

}  // namespace

void Threads::runThread(Evaluator& driver) {
  flow_.state.initialised = thread_->inherited.initialised;
  if (thread_->object != 0) current_ = Term::object(thread_->object);
  const auto body = [&] {
    if (thread_->parent == nullptr) {
      runMain(driver);
    } else if (thread_->root == nullptr) {
      calls_.callLibrary(kThread, "run", {current_});
    } else {
      for (const ThreadPlan& plan : pass_.threads) {
        if (thread_->root->joinsEarlierRoots && plan.root != nullptr && plan.root < thread_->root)
          join(Term::object(plan.key));
      }
      thread_->root->run(driver);
    }
  };
  const bool hasWatchers = (heap_.uses(Use::Ends) && heap_.uses(Use::ThreadObjects)) ||
                           (thread_->object != 0 && heap_.isLocked(thread_->object));
  if (hasWatchers) {
    exits_.withCleanUp(body, [&](bool /*thrown*/) {
      calls_.callLibrary(kThread, "exit",
                         {Term::object(thread_->object), Term::constant(thread_->parent != nullptr ? 1 : 0)});
    });
  } else {
    body();
  }
  flow_.bind(exited_);
  if (flow_.live()) thread_->finalMemory = flow_.state.memory;
  thread_->code = flow_.finish();
}

void Threads::runEpilogue(Evaluator& driver) {
  if (pass_.threads[0].object != 0) current_ = Term::object(pass_.threads[0].object);
  if (pass_.script.epilogue) pass_.script.epilogue(driver);
  pass_.epilogue = flow_.finish();
}

void Threads::startThread(ObjectId key, ObjectId object, Term given, Term daemon) {
  if (thread_ == nullptr) throw NotSupported(flow_.span, "starting a thread after all threads have ended");
  if (!daemon.isFixed()) throw NotSupported(flow_.span, "a thread that is a daemon in some executions only");
  int generations = 0;
  for (const ThreadPlan* plan = thread_; plan != nullptr; plan = plan->parent)
    generations += plan->span == flow_.span ? 1 : 0;
  if (generations > pass_.bounds.unroll) {
    exits_.cut("recursion", true);
    return;
  }
  const ObjectSet names = filter(given, [](ObjectId id) { return id != 0; });
  const std::string* known = names.size() == 1 ? heap_.constantText(names[0]) : nullptr;
  const std::string wanted = known != nullptr ? *known : "Thread";
  // Output is listed by thread, so each needs a name of its own.
  std::string name = wanted;
  const auto isTaken = [&](const ThreadPlan& plan) { return plan.name == name && plan.object != object; };
  for (int copy = 2; std::any_of(pass_.threads.begin(), pass_.threads.end(), isTaken); ++copy)
    name = fmt::format("{}#{}", wanted, copy);
  setUp_.end();
  if (thread_->parent != nullptr) heap_.noteUse(Use::NestedStarts);
  ThreadPlan& plan = addThread(key, name);
  plan.object = object;
  plan.daemon = !daemon.is(0);
  start(plan);
}

void Threads::join(Term key) {
  if (thread_ == nullptr) return;
  setUp_.end();
  ++rounds_.activity().joins;
  splitEach(key, [&](ObjectId one) {
    flow_.emit(Join{static_cast<ThreadId>(one)});
    State& state = flow_.state;
    state.running = differenceOf(state.running, {one});
    state.lastAccess = heap_.tick();
    state.justLocked = Term::constant(0);
    state.slept = {};
    return Term{};
  });
}

void Threads::exit(Term status) {
  setUp_.refuseEarly();
  if (isConcurrent() || heap_.uses(Use::NestedStarts))
    throw NotSupported(flow_.span, "System.exit while another thread may run");
  if (thread_ == nullptr || !pass_.script.roots.empty())
    throw NotSupported(flow_.span, "System.exit outside a main program");
  monitors_.releaseAll();
  flow_.jumpIf(flow_.compute(Op::Eq, Type::Int, status, Term::constant(0)), true, exited_);
  if (flow_.live()) setUp_.end();
  flow_.emit(Fail{End::Exit, status.isFixed() ? fmt::format("exit status {}", status.value)
                                              : "an exit status other than 0"});
  flow_.stop();
}

Term Threads::current() {
  setUp_.refuseEarly();
  if (current_.isDefined()) return current_;
  heap_.noteUse(Use::ThreadObjects);
  throw Abandoned{};
}

void Threads::runMain(Evaluator& driver) {
  const Script& script = pass_.script;
  setUp_.begin();
  thread_->key = objects_.allocateInstance(world_.object());
  std::vector<ObjectId> keys;
  for (std::size_t i = 0; i < script.roots.size(); ++i)
    keys.push_back(objects_.allocateInstance(world_.object()));
  if (heap_.uses(Use::ThreadObjects)) {
    const auto adopt = [&](const std::string& name, ObjectId key, bool counts) {
      return calls_.callLibrary(kThread, "adopt",
                                {strings_.intern(name), Term::object(key), Term::constant(counts ? 1 : 0)});
    };
    current_ = adopt("main", thread_->key, script.roots.empty());
    thread_->object = current_.id();
    // Whether main must announce its end was decided before it had a Thread.
    if (heap_.isLocked(thread_->object)) heap_.noteUse(Use::Ends);
    for (std::size_t i = 0; i < keys.size(); ++i)
      pass_.rootObjects.push_back(adopt(script.roots[i].name, keys[i], true));
  }
  script.main(driver);
  if (!flow_.live()) return;
  pass_.keepsMain = keys.empty() || !setUp_.isOn() || flow_.position() > 0 || monitors_.holdsAnyFromSetUp() ||
                    heap_.uses(Use::JoinOfMain);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Restore span(flow_.span, script.roots[i].span);
    ThreadPlan& plan = addThread(keys[i], script.roots[i].name);
    plan.root = &script.roots[i];
    plan.object = pass_.rootObjects.empty() ? 0 : pass_.rootObjects[i].id();
    plan.runsFromStart = !pass_.keepsMain;
    start(plan);
  }
}

ThreadPlan& Threads::addThread(ObjectId key, std::string name) {
  if (pass_.threads.size() >= kMaxThreads + (pass_.keepsMain ? 0 : 1)) {
    throw LimitReached(fmt::format("the program has more than the limit of {} threads", kMaxThreads));
  }
  return pass_.threads.emplace_back(
      ThreadPlan{.key = key, .name = std::move(name), .span = flow_.span, .parent = thread_});
}

void Threads::start(ThreadPlan& plan) {
  setUp_.end();
  flow_.emit(Start{static_cast<ThreadId>(plan.key)});
  State& state = flow_.state;
  state.lastEffect = state.lastAccess = plan.started = heap_.tick();
  state.justLocked = Term::constant(0);
  plan.inherited = state;
  state.running = unionOf(state.running, {plan.key});
  rounds_.mark(Term::constant(1), Term::constant(1));
  ++rounds_.activity().starts;
}

}  // namespace jmm::frontend
