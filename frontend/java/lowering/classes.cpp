// Class initialisation (JLS 12.4.2).
//
// A use that initialisation does not already happen before loads the class's state with acquire. If that is
// not "done", it takes the class's lock, and the first to get it runs the initialiser. An initialiser that
// only fills its own fields and new objects with constants gives the same values whoever runs it. It is run
// ahead of time, as set-up code is, and the threads keep only the synchronisation. A class with no static
// code needs no state of its own, unless the initialiser of a supertype uses it: then two threads can each
// hold one class and wait for the other.

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

constexpr Value kDone = 1;
constexpr Value kFailed = 2;

}  // namespace

void Evaluator::runInitialiser(Class* declared) {
  initialising_.push_back(declared);
  if (declared->superclass) initialise(declared->superclass->declared);
  for (Class* ancestor : declared->isInterface ? std::vector<Class*>{} : declared->ancestors) {
    if (!ancestor->isInterface || ancestor->isLibrary) continue;
    world_.complete(ancestor);
    const auto isDefault = [](const auto& entry) {
      return !entry.second->isAbstract && !entry.second->isStatic;
    };
    if (std::any_of(ancestor->methods.begin(), ancestor->methods.end(), isDefault)) initialise(ancestor);
  }
  if (declared->staticInitialiser != nullptr) inlineBody(declared->staticInitialiser, {}, nullptr);
  initialising_.pop_back();
}

bool Evaluator::initialiseEarly(Class* declared) {
  if (pass_.initialisedEarly.contains(declared)) return true;
  if (heap_.impureInitialisers.contains(declared)) {
    if (early_) endSetUp();
    return false;
  }
  const Restore early(early_, declared);
  const Restore setUp(inSetUp_, true);
  const Restore changes(setUpChanges_);
  const Restore context(context_, mix(1, declared));
  const std::uint64_t signature = flow_.signature();
  catching(
      [&] {
        runInitialiser(declared);
        return Term{};
      },
      [&](Term /*exception*/) {
        endSetUp();
        return Term{};
      });
  flow_.setSignature(signature);
  pass_.initialisedEarly.insert(declared);
  return true;
}

void Evaluator::initialiseOnce(Class* declared, bool runsCode) {
  const Term statics = Term::object(staticsOf(declared));
  const Place state = placeAt(statics, kStateOffset);
  const std::string failure = "failure of " + declared->binaryName;
  const auto is = [&](Term seen, Value wanted) {
    return flow_.compute(Op::Eq, Type::Long, seen, Term::constant(wanted));
  };
  const auto run = [&] {
    if (runsCode) runInitialiser(declared);
    store(state, Term::constant(kDone), Mode::Release);
    return Term{};
  };
  const auto failed = [&](Term exception) {
    heap_.need(failure);
    store(state, Term::constant(kFailed), Mode::Release);
    Junction wrapped = flow_.junction();
    flow_.jumpIf(instanceOf(exception, world_.library("java.lang.Error")), false, wrapped);
    raise(exception);
    flow_.bind(wrapped);
    throwNew("java.lang.ExceptionInInitializerError", {}, exception);
    return Term{};
  };
  const auto attempt = [&](Term seen) {
    if (heap_.isNeeded(failure)) throwIf(is(seen, kFailed), "java.lang.NoClassDefFoundError");
    Junction skip = flow_.junction();
    flow_.jumpIf(is(seen, 0), false, skip);
    if (flow_.live()) catching(run, failed);
    flow_.bind(skip);
  };
  Junction done = flow_.junction();
  const Term seen = load(state, Mode::Acquire);
  flow_.jumpIf(is(seen, kDone), true, done);
  if (seen.isFixed() && !inSetUp_) {
    attempt(seen);  // No other thread takes part.
  } else if (flow_.live()) {
    holding(statics, Term::constant(0), [&] { attempt(load(state, Mode::Opaque)); });
  }
  flow_.bind(done);
}

void Evaluator::initialise(Class* declared) {
  std::vector<const Class*>& known = flow_.state.initialised;
  if (!flow_.live() || pass_.initialisedInSetUp.contains(declared) || contains<const Class*>(known, declared))
    return;
  const auto closesCycle = [&](Class* busy) {
    // No thread gets to a local class before the class around it.
    return busy != declared && !busy->isLibrary && !(declared->isLocal && declared->parent == busy) &&
           world_.isSubclass(declared, busy) && world_.hasStaticCode(busy);
  };
  if ((!inSetUp_ || early_) && std::any_of(initialising_.begin(), initialising_.end(), closesCycle) &&
      heap_.impureInitialisers.insert(declared).second) {
    throw Abandoned{};
  }
  if (std::find(initialising_.begin(), initialising_.end(), declared) != initialising_.end()) {
    // In a cycle, the values depend on which class is used first.
    if (early_ && early_ != declared) endSetUp();
    return;
  }
  const std::uint64_t signature = flow_.signature();
  const Restore context(context_, mix(context_, declared));
  if (!world_.hasStaticCode(declared) && !heap_.impureInitialisers.contains(declared)) {
    runInitialiser(declared);
  } else if (declared->isTop() && declared->unit == &world_.home()) {
    // The top level of the test's own file: whatever runs, runs inside or after its initialisers.
    pass_.initialisedInSetUp.insert(declared);
    runInitialiser(declared);
  } else if ((inSetUp_ && !early_) || !initialiseEarly(declared)) {
    initialiseOnce(declared, true);
  } else if (!early_ && !declared->isLibrary && thread_ != nullptr &&
             pass_.script.kind != Test::Kind::Jcstress) {
    // jcstress runs a test many times in one JVM, so there the class is as good as initialised.
    initialiseOnce(declared, false);
  }
  flow_.setSignature(signature);
  if (early_ || !flow_.live()) return;
  if (inSetUp_) pass_.initialisedInSetUp.insert(declared);
  flow_.state.initialised = unionOf<const Class*>(flow_.state.initialised, {declared});
}

}  // namespace jmm::frontend
