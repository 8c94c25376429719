#include "frontend/java/lowering/parts/exits.hpp"

#include <algorithm>
#include <map>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {

std::size_t Exits::findTarget(const Node* label) const {
  std::size_t position = enclosures_.size() - 1;
  while (enclosures_[position].node != label) --position;
  return position;
}

void Exits::leave(std::size_t destination, Term value) {
  for (std::size_t at = enclosures_.size(); at-- > 0 && flow_.live();) {
    const Enclosure around = enclosures_[at];
    if (at == destination || (destination == kThrown && around.kind == Enclosure::Kind::Catch)) {
      flow_.jump(*around.junction, value);
    } else if (around.kind == Enclosure::Kind::Finally) {
      flow_.jump(around.exits->try_emplace(destination, Junction{around.height}).first->second, value);
    } else if (around.kind == Enclosure::Kind::Monitor) {
      const Restore span(flow_.span, around.span);
      monitors_.release(around.block);
    }
  }
}

Term Exits::catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler) {
  Junction thrown = flow_.junction();
  Junction done = flow_.junction();
  enclosures_.push_back({Enclosure::Kind::Catch, nullptr, &thrown});
  const Term result = body();
  enclosures_.pop_back();
  if (thrown.edges.empty()) return result;
  flow_.jump(done, result);
  return flow_.bind(done, handler(flow_.bind(thrown)));
}

void Exits::withCleanUp(const std::function<void()>& body, const std::function<void(bool thrown)>& cleanUp) {
  std::map<std::size_t, Junction> exits;
  Junction done = flow_.junction();
  enclosures_.push_back({Enclosure::Kind::Finally, nullptr, nullptr, &exits, done.height});
  body();
  enclosures_.pop_back();
  if (flow_.live()) cleanUp(false);
  flow_.jump(done);
  for (auto& [destination, junction] : exits) {
    const Term value = flow_.bind(junction);
    cleanUp(destination == kThrown);
    if (destination == kThrown) {
      raise(value);
    } else {
      leave(destination, value);
    }
  }
  flow_.bind(done);
}

void Exits::holding(Term monitor, Term reentered, const std::function<void()>& body) {
  const std::size_t block = monitors_.enterBlock(monitor, reentered);
  enclosures_.push_back({.kind = Enclosure::Kind::Monitor, .block = block, .span = flow_.span});
  body();
  enclosures_.pop_back();
  monitors_.leaveBlock();
}

void Exits::raise(Term exception) {
  leave(kThrown, exception);
  splitEach(exception, [&](ObjectId one) {
    fail(heap_.object(one).type, heap_.object(one).origin);
    return Term{};
  });
}

void Exits::throwNew(const char* className, const std::function<Parts()>& message, Term cause) {
  if (!flow_.live()) return;
  Class* type = world_.library(className);
  const Span origin = cause.kind == Term::Kind::Object ? heap_.object(cause.id()).origin : flow_.span;
  const auto handles = [](const Enclosure& around) {
    return around.kind == Enclosure::Kind::Catch || around.kind == Enclosure::Kind::Finally;
  };
  if (std::none_of(enclosures_.begin(), enclosures_.end(), handles)) {
    // Nothing can look at the exception, so its class need not even be read.
    leave(kThrown, {});
    fail(type, origin);
    return;
  }
  const Restore span(flow_.span, origin);
  const Term exception = Term::object(objects_.allocateInstance(type));
  Class* throwable = world_.library("java.lang.Throwable");
  if (message)
    memory_.storeFixed(memory_.placeAt(exception, world_.findField(throwable, "message")->offset),
                       strings_.newString(message()));
  // The JVM words all the others, except for an `assert` with no detail and an initialiser's wrapped failure.
  if (!message && !cause.isDefined() && type->binaryName != "java.lang.AssertionError")
    memory_.storeFixed(memory_.placeAt(exception, world_.findField(throwable, "isUnworded")->offset),
                       Term::constant(1));
  if (cause.isDefined())
    memory_.storeFixed(memory_.placeAt(exception, world_.findField(throwable, "cause")->offset), cause);
  raise(exception);
}

void Exits::throwIf(Term condition, const char* className, const std::function<Parts()>& message) {
  if (condition.is(0) || !flow_.live()) return;
  Junction fine = flow_.junction();
  flow_.jumpIf(condition, false, fine);
  throwNew(className, message);
  flow_.bind(fine);
}

Term Exits::checkCast(Term reference, Class* declared) {
  if (declared == world_.object()) return reference;
  const ObjectSet wrong = filter(
      reference, [&](ObjectId id) { return id != 0 && !world_.isSubclass(heap_.object(id).type, declared); });
  if (!wrong.empty()) throwIf(flow_.memberOf(reference, wrong), "java.lang.ClassCastException");
  return flow_.live() ? reference : Term{};
}

void Exits::cutIfPolluted(Term reference, const JavaType& type) {
  if (!flow_.live() || !type.isReference() || !reference.isDefined()) return;
  Class* declared = world_.classOf(type);
  if (declared == world_.object() || declared->isUnmodelled) return;
  const ObjectSet wrong = filter(
      reference, [&](ObjectId id) { return id != 0 && !world_.isSubclass(heap_.object(id).type, declared); });
  if (wrong.empty()) return;
  Junction fine = flow_.junction();
  flow_.jumpIf(flow_.memberOf(reference, wrong), false, fine);
  cut("an unchecked cast lets an object of another class reach " + here(flow_.span), false);
  flow_.bind(fine);
}

Term Exits::checkReceiver(Term reference, Class* declared) {
  if (reference.kind != Term::Kind::Object)
    throwIf(flow_.memberOf(reference, {0}), "java.lang.NullPointerException");
  return flow_.live() ? checkCast(reference, declared) : Term{};
}

void Exits::cut(std::string what, bool deepens) {
  if (!flow_.live()) return;
  setUp_.end();
  flow_.emit(Cut{std::move(what), deepens});
  flow_.stop();
}

void Exits::fail(const Class* type, const Span& span) {
  const Restore where(flow_.span, span);
  const bool asserts = type->binaryName == "java.lang.AssertionError";
  if (flow_.live()) setUp_.end();
  flow_.emit(
      Fail{asserts ? End::Assertion : End::Exception, asserts ? "assertion failed" : type->shownName()});
  flow_.stop();
}

}  // namespace jmm::frontend
