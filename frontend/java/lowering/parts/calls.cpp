#include "frontend/java/lowering/parts/calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

/// The methods of a library class marked @Pinned are lowered once for each object, as a constant.
bool isPinned(const Method& method) {
  const Class& owner = *method.owner;
  return owner.isLibrary && !method.isStatic && !method.isNative && owner.syntax != nullptr &&
         owner.syntax->modifiers.annotation("Pinned") != nullptr;
}

}  // namespace

Term Calls::invoke(Method* method, const Terms& arguments) {
  if (method->isStatic) classes_.initialise(method->owner);
  const Restore context(context_, mix(context_, method));
  return inlineBody(method, arguments, nullptr);
}

Term Calls::invokeVirtual(Method* method, const Terms& arguments) {
  const Restore context(context_, mix(context_, method));
  return dispatch(method, arguments, method->visibility != Visibility::Private, nullptr);
}

Term Calls::callLibrary(const char* className, const char* name, const Terms& arguments) {
  Method* method = world_.findMethods(world_.library(className), name).at(0);
  return method->isStatic ? invoke(method, arguments) : invokeVirtual(method, arguments);
}

Term Calls::construct(Class* declared, Method* constructor) {
  classes_.initialise(declared);
  if (!flow_.live()) return {};
  const Term object = Term::object(objects_.allocateInstance(declared));
  invoke(constructor, {object});
  return object;
}

Terms Calls::runBlock(Method* block) {
  Terms locals;
  inlineBody(block, {}, nullptr, &locals);
  return locals;
}

Term Calls::dispatch(Method* method, Terms arguments, bool isVirtual, const Fork* fork) {
  const Term receiver = exits_.checkReceiver(arguments[0], method->owner);
  const auto chosen = [&](ObjectId id) {
    return isVirtual ? world_.dispatch(heap_.object(id).type, method) : method;
  };
  return split(receiver, chosen, [&](const ObjectSet& group) {
    Method* found = chosen(group[0]);
    if (found->isAbstract) {
      const Class* type = heap_.object(group[0]).type;
      if (type->isLibrary) throw NotSupported(flow_.span, type->shownName() + "." + found->name);
      throw InputError(flow_.span, fmt::format("{} does not implement '{}'", type->shownName(), found->name));
    }
    // An override, or a lambda, may take narrower types than the method that was called.
    for (std::size_t i = 0; found != method && i < found->parameters.size(); ++i)
      exits_.cutIfPolluted(arguments.at(i + 1), found->parameters[i]);
    return isPinned(*found) ? pinned(found, arguments, 0, fork) : inlineBody(found, arguments, fork);
  });
}

Term Calls::inlineBody(Method* method, const Terms& arguments, const Fork* fork, Terms* finalLocals) {
  if (!flow_.live()) return {};
  if (method->isNative && method->owner->package != "java.util.concurrent.atomic")
    return interpreter_.runNative(method, arguments);
  if (method->isNative && !method->owner->isLibrary) throw NotSupported(flow_.span, "a native method");
  if (Class* host = method->owner->staticHost; host != nullptr && !host->isLibrary) classes_.initialise(host);
  if (!flow_.live()) return {};
  const Node& body = world_.bodyOf(method);

  // A recursion counts towards --unroll only where something other than constants steers it.
  Frame frame{method, flow_.state.locals.size(), exits_.depth(), flow_.branchCount()};
  const Frame* caller = stack_.innermost([&](const Method& running) { return &running == method; });
  if (caller != nullptr) frame.recursion = caller->recursion + (caller->branches != frame.branches ? 1 : 0);
  if (frame.recursion > pass_.bounds.unroll) {
    exits_.cut("recursion", true);
    return {};
  }
  Junction end = flow_.junction();
  flow_.state.locals.insert(flow_.state.locals.end(), arguments.begin(), arguments.end());
  flow_.state.locals.resize(frame.base + method->slots);
  stack_.push(frame);
  if (finalLocals != nullptr) {
    end.height += method->slots;
    for (const Local* variable : method->outermost) stack_.local(variable->slot) = Term::constant(0);
  }
  exits_.openTarget(nullptr, end);
  interpreter_.evaluate(body);
  exits_.closeTarget();
  if (flow_.live() && !method->result.isVoid()) {
    throw InputError(method->span, fmt::format("'{}' can end without returning a value", method->name));
  }
  // A return of a constant goes straight to the caller's branch, which keeps what that path knows.
  if (fork != nullptr) {
    const auto rest =
        std::stable_partition(end.edges.begin(), end.edges.end(),
                              [&](const Junction::Edge& edge) { return !edge.value.is(fork->when ? 1 : 0); });
    for (auto edge = rest; edge != end.edges.end(); ++edge)
      fork->junction->edges.emplace_back(std::move(*edge)).value = {};
    end.edges.erase(rest, end.edges.end());
  }
  const Term result = flow_.bind(end);
  if (finalLocals != nullptr) {
    for (const Local* variable : method->outermost)
      finalLocals->push_back(flow_.live() ? stack_.local(variable->slot) : Term::constant(0));
    flow_.state.locals.resize(frame.base);
  }
  stack_.pop();
  if (method->freezes && flow_.live()) memory_.freeze(method->owner, arguments[0]);
  return result;
}

Term Calls::pinned(Method* method, Terms arguments, std::size_t next, const Fork* fork) {
  const std::size_t count = method->owner == world_.string() ? arguments.size() : 1;
  while (next < count && !(arguments[next].isRegister() && flow_.info(arguments[next]).isReference)) ++next;
  if (next == count) return inlineBody(method, arguments, fork);
  return splitEach(arguments[next], [&](ObjectId one) {
    arguments[next] = Term::object(one);
    return pinned(method, arguments, next + 1, fork);
  });
}

}  // namespace jmm::frontend
