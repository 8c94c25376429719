// Leaving a construct early. An exception is a forward jump with the exception as its value; on the way
// out it unlocks monitors and enters `finally` blocks, which are lowered once for each destination.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {

Term Evaluator::target(const Node& node) {
  Junction end = flow_.junction();
  enclosures_.push_back({Enclosure::Kind::Target, &node, &end});
  evaluate(node[0]);
  enclosures_.pop_back();
  if (flow_.live() && !node.type.isVoid())
    throw InputError(node.span, "this switch expression can end without a value");
  return flow_.bind(end);
}

void Evaluator::breakOut(const Node& node) {
  const Term value = node.children.empty() ? Term{} : evaluate(node[0]);
  std::size_t destination = frames_.back().enclosure;
  if (node.target != nullptr) {
    destination = enclosures_.size() - 1;
    while (enclosures_[destination].node != node.target) --destination;
  }
  leave(destination, value);
}

void Evaluator::leave(std::size_t destination, Term value) {
  for (std::size_t at = enclosures_.size(); at-- > 0 && flow_.live();) {
    const Enclosure around = enclosures_[at];
    if (at == destination || (destination == kThrown && around.kind == Enclosure::Kind::Catch)) {
      flow_.jump(*around.junction, value);
    } else if (around.kind == Enclosure::Kind::Finally) {
      flow_.jump(around.exits->try_emplace(destination, Junction{around.height}).first->second, value);
    } else if (around.kind == Enclosure::Kind::Monitor) {
      const Restore span(flow_.span, around.span);
      release(around);
    }
  }
}

void Evaluator::fail(const Class* type, const Span& span) {
  const Restore where(flow_.span, span);
  const bool asserts = type->binaryName == "java.lang.AssertionError";
  if (flow_.live()) endSetUp();
  flow_.emit(
      Fail{asserts ? End::Assertion : End::Exception, asserts ? "assertion failed" : type->shownName()});
  flow_.stop();
}

void Evaluator::raise(Term exception) {
  leave(kThrown, exception);
  split(
      exception, [&](ObjectId id) { return &heap_.object(id); },
      [&](const ObjectSet& one) {
        fail(heap_.object(one[0]).type, heap_.object(one[0]).origin);
        return Term{};
      });
}

void Evaluator::throwIf(Term condition, const char* className, const std::function<Parts()>& message) {
  if (condition.is(0) || !flow_.live()) return;
  Junction fine = flow_.junction();
  flow_.jumpIf(condition, false, fine);
  throwNew(className, message);
  flow_.bind(fine);
}

void Evaluator::throwNew(const char* className, const std::function<Parts()>& message, Term cause) {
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
  const Term exception = Term::object(allocateInstance(type));
  Class* throwable = world_.library("java.lang.Throwable");
  if (message)
    storeFixed(fieldPlace(world_.findField(throwable, "message"), exception), newString(message()));
  if (cause.isDefined()) storeFixed(fieldPlace(world_.findField(throwable, "cause"), exception), cause);
  raise(exception);
}

void Evaluator::cut(std::string what, bool deepens) {
  if (!flow_.live()) return;
  endSetUp();
  flow_.emit(Cut{std::move(what), deepens});
  flow_.stop();
}

Term Evaluator::catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler) {
  Junction thrown = flow_.junction();
  Junction done = flow_.junction();
  enclosures_.push_back({Enclosure::Kind::Catch, nullptr, &thrown});
  const Term result = body();
  enclosures_.pop_back();
  if (thrown.edges.empty()) return result;
  flow_.jump(done, result);
  return flow_.bind(done, handler(flow_.bind(thrown)));
}

void Evaluator::tryCatch(const Node& node) {
  const auto handlerOf = [&](ObjectId id) -> const Node* {
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      for (Class* caught : node[i].caught) {
        if (world_.isSubclass(heap_.object(id).type, caught)) return &node[i];
      }
    }
    return nullptr;
  };
  const auto body = [&] {
    evaluate(node[0]);
    return Term{};
  };
  catching(body, [&](Term exception) {
    return split(exception, handlerOf, [&](const ObjectSet& group) {
      if (const Node* handler = handlerOf(group[0])) {
        local(handler->slot) = exception;
        evaluate((*handler)[0]);
      } else {
        raise(exception);
      }
      return Term{};
    });
  });
}

void Evaluator::withCleanUp(const std::function<void()>& body,
                            const std::function<void(bool thrown)>& cleanUp) {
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

void Evaluator::switchCases(const Node& node) {
  std::vector<Junction> entries(node.children.size() + 1, flow_.junction());
  std::size_t fallback = node.children.size();
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (node[i].children.size() > 1) {
      test(node[i][1], true, entries[i]);
    } else {
      fallback = i;
    }
  }
  flow_.jump(entries[fallback]);
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    flow_.bind(entries[i]);
    evaluate(node[i][0]);
  }
  flow_.bind(entries.back());
}

void Evaluator::noteReached(const Node& node) {
  Assertion& noted = pass_.assertions[{node.span.file, node.span.line, node.span.column}];
  noted.reachedInSetUp |= inSetUp_;
  if (noted.reachedInSetUp) return;
  auto& [reached, position] = reachedAssertions_[&node];
  if (!reached.isDefined()) {
    reached = flow_.newRegister();
    noted.reached.push_back(reached.asRegister());
  } else if (position == flow_.position()) {
    return;
  }
  // An insertion leaves a loop that writes no code as silent as it was.
  position = flow_.position();
  flow_.insert(position, heap_.tick(),
               {Compute{reached.asRegister(), Op::Copy, Type::Boolean, Value{1}, Value{0}}, node.span});
}

void Evaluator::assertion(const Node& node) {
  noteReached(node);
  Junction fine = flow_.junction();
  test(node[0], true, fine);
  if (node.children.size() > 1) {
    const Term detail = evaluate(node[1]);
    throwNew("java.lang.AssertionError", [&] {
      Parts parts;
      show(parts, detail, Type::Reference);
      return parts;
    });
  } else {
    throwNew("java.lang.AssertionError");
  }
  flow_.bind(fine);
}

Term Evaluator::split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
                      const std::function<Term(const ObjectSet&)>& body) {
  if (!flow_.live()) return {};
  if (reference.isFixed()) return body({reference.id()});
  std::vector<const void*> keys;
  std::vector<ObjectSet> groups;
  for (const ObjectId id : flow_.candidates(reference)) {
    const void* key = groupOf(id);
    const auto place = static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
    if (place == keys.size()) {
      keys.push_back(key);
      groups.emplace_back();
    }
    groups[place].push_back(id);
  }
  Junction done = flow_.junction();
  for (const ObjectSet& group : groups) {
    Junction other = flow_.junction();
    flow_.jumpIf(flow_.memberOf(reference, group), false, other);
    const Restore context(context_, mix(context_, groupOf(group[0])));
    if (flow_.live()) flow_.jump(done, body(group));
    flow_.bind(other);
  }
  flow_.stop();
  return flow_.bind(done);
}

}  // namespace jmm::frontend
