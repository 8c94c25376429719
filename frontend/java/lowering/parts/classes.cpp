#include "frontend/java/lowering/parts/classes.hpp"

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

constexpr Value kDone = 1;
constexpr Value kFailed = 2;

}  // namespace

void Classes::initialise(Class* declared) {
  std::vector<const Class*>& known = flow_.state.initialised;
  if (!flow_.live() || pass_.initialisedInSetUp.contains(declared) || contains<const Class*>(known, declared))
    return;
  const auto closesCycle = [&](Class* busy) {
    // No thread gets to a local class before the class around it.
    return busy != declared && !busy->isLibrary && !(declared->isLocal && declared->parent == busy) &&
           world_.isSubclass(declared, busy) && world_.hasStaticCode(busy);
  };
  if ((!setUp_.isOn() || setUp_.isEarly()) &&
      std::any_of(initialising_.begin(), initialising_.end(), closesCycle) &&
      heap_.impureInitialisers.insert(declared).second) {
    throw Abandoned{};
  }
  if (std::find(initialising_.begin(), initialising_.end(), declared) != initialising_.end()) {
    // In a cycle, the values depend on which class is used first.
    if (setUp_.isEarly() && setUp_.earlyClass() != declared) setUp_.end();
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
  } else if ((setUp_.isOn() && !setUp_.isEarly()) || !initialiseEarly(declared)) {
    initialiseOnce(declared, true);
  } else if (!setUp_.isEarly() && !declared->isLibrary && thread_ != nullptr &&
             pass_.script.kind != Test::Kind::Jcstress) {
    // jcstress runs a test many times in one JVM, so there the class is as good as initialised.
    initialiseOnce(declared, false);
  }
  flow_.setSignature(signature);
  if (setUp_.isEarly() || !flow_.live()) return;
  if (setUp_.isOn()) pass_.initialisedInSetUp.insert(declared);
  flow_.state.initialised = unionOf<const Class*>(flow_.state.initialised, {declared});
}

Place Classes::fieldPlace(Field* field, Term object) {
  if (field->isStatic) {
    initialise(field->owner);
    object = Term::object(objects_.staticsOf(field->owner));
  } else {
    object = exits_.checkReceiver(object, field->owner);
  }
  Place place = memory_.placeAt(object, field->offset);
  place.mode = field->isVolatile ? Mode::Volatile : Mode::Plain;
  place.perThread = field->storage == Field::Storage::PerThread;
  return place;
}

void Classes::runInitialiser(Class* declared) {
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
  if (declared->staticInitialiser != nullptr) interpreter_.runInitialiser(declared->staticInitialiser);
  initialising_.pop_back();
}

bool Classes::initialiseEarly(Class* declared) {
  if (pass_.initialisedEarly.contains(declared)) return true;
  if (heap_.impureInitialisers.contains(declared)) {
    setUp_.refuseEarly();
    return false;
  }
  const Restore context(context_, mix(1, declared));
  const std::uint64_t signature = flow_.signature();
  const auto run = [&] {
    runInitialiser(declared);
    return Term{};
  };
  const auto failed = [&](Term /*exception*/) {
    setUp_.refuseEarly();
    return Term{};
  };
  setUp_.runEarly(declared, [&] { exits_.catching(run, failed); });
  flow_.setSignature(signature);
  pass_.initialisedEarly.insert(declared);
  return true;
}

void Classes::initialiseOnce(Class* declared, bool runsCode) {
  const Term statics = Term::object(objects_.staticsOf(declared));
  const Place state = memory_.placeAt(statics, kStateOffset);
  const auto is = [&](Term seen, Value wanted) {
    return flow_.compute(Op::Eq, Type::Long, seen, Term::constant(wanted));
  };
  const auto run = [&] {
    if (runsCode) runInitialiser(declared);
    memory_.store(state, Term::constant(kDone), Mode::Release);
    return Term{};
  };
  const auto failed = [&](Term exception) {
    heap_.noteUse(Use::FailedInitialiser, declared);
    memory_.store(state, Term::constant(kFailed), Mode::Release);
    Junction wrapped = flow_.junction();
    flow_.jumpIf(instanceOf(exception, world_.library("java.lang.Error")), false, wrapped);
    exits_.raise(exception);
    flow_.bind(wrapped);
    exits_.throwNew("java.lang.ExceptionInInitializerError", {}, exception);
    return Term{};
  };
  const auto attempt = [&](Term seen) {
    if (heap_.uses(Use::FailedInitialiser, declared))
      exits_.throwIf(is(seen, kFailed), "java.lang.NoClassDefFoundError");
    Junction skip = flow_.junction();
    flow_.jumpIf(is(seen, 0), false, skip);
    if (flow_.live()) exits_.catching(run, failed);
    flow_.bind(skip);
  };
  Junction done = flow_.junction();
  const Term seen = memory_.load(state, Mode::Acquire);
  flow_.jumpIf(is(seen, kDone), true, done);
  if (seen.isFixed() && !setUp_.isOn()) {
    attempt(seen);  // No other thread takes part.
  } else if (flow_.live()) {
    exits_.holding(statics, Term::constant(0), [&] { attempt(memory_.load(state, Mode::Opaque)); });
  }
  flow_.bind(done);
}

}  // namespace jmm::frontend
