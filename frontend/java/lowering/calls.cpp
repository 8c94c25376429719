// Calls are inlined. A virtual call branches over the methods that the receiver's candidates have.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

/// The methods of a library class marked @Pinned are lowered once for each object, as a constant.
bool isPinned(const Method& method) {
  const Class& owner = *method.owner;
  return owner.isLibrary && !method.isStatic && !method.isNative && owner.syntax != nullptr &&
         owner.syntax->modifiers.annotation("Pinned") != nullptr;
}

}  // namespace

Term Evaluator::call(const Node& node, const Fork* fork) {
  Terms arguments = evaluateAll(node);
  for (const auto& entry : node.hidden) {
    const Term value = evaluate(*entry.second);
    if (node.checksFirstHidden && &entry == node.hidden.data()) checkReceiver(value, world_.object());
    if (flow_.live()) storeFixed(fieldPlace(entry.first, arguments[0]), value);
  }
  if (!flow_.live()) return {};
  const Restore context(context_, mix(context_, &node));
  if (!node.method->isStatic) return dispatch(node.method, std::move(arguments), node.isVirtual, fork);
  initialise(node.method->owner);
  return inlineBody(node.method, arguments, fork);
}

Term Evaluator::invoke(Method* method, const Terms& arguments) {
  if (method->isStatic) initialise(method->owner);
  const Restore context(context_, mix(context_, method));
  return inlineBody(method, arguments, nullptr);
}

Term Evaluator::invokeVirtual(Method* method, const Terms& arguments) {
  const Restore context(context_, mix(context_, method));
  return dispatch(method, arguments, method->visibility != Visibility::Private, nullptr);
}

Term Evaluator::callLibrary(const char* className, const char* name, const Terms& arguments) {
  Method* method = world_.findMethods(world_.library(className), name).at(0);
  return method->isStatic ? invoke(method, arguments) : invokeVirtual(method, arguments);
}

Term Evaluator::dispatch(Method* method, Terms arguments, bool isVirtual, const Fork* fork) {
  const Term receiver = checkReceiver(arguments[0], method->owner);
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
    return isPinned(*found) ? pinned(found, arguments, 0, fork) : inlineBody(found, arguments, fork);
  });
}

/// Makes the receiver a constant, and for a string the other references too.
Term Evaluator::pinned(Method* method, Terms arguments, std::size_t next, const Fork* fork) {
  const std::size_t count = method->owner == world_.string() ? arguments.size() : 1;
  while (next < count && !(arguments[next].isRegister() && flow_.info(arguments[next]).isReference)) ++next;
  if (next == count) return inlineBody(method, arguments, fork);
  return split(
      arguments[next], [&](ObjectId id) { return &heap_.object(id); },
      [&](const ObjectSet& one) {
        arguments[next] = Term::object(one[0]);
        return pinned(method, arguments, next + 1, fork);
      });
}

Term Evaluator::inlineBody(Method* method, const Terms& arguments, const Fork* fork, Terms* finalLocals) {
  if (!flow_.live()) return {};
  if (method->isNative && method->owner->package != "java.util.concurrent.atomic")
    return intrinsic(method, arguments);
  if (method->isNative && !method->owner->isLibrary) throw NotSupported(flow_.span, "a native method");
  if (Class* host = method->owner->staticHost; host != nullptr && !host->isLibrary) initialise(host);
  if (!flow_.live()) return {};
  const Node& body = world_.bodyOf(method);

  // A recursion counts towards --unroll only where something other than constants steers it.
  Frame frame{method, flow_.state.locals.size(), enclosures_.size(), flow_.branchCount()};
  const auto caller =
      std::find_if(frames_.rbegin(), frames_.rend(), [&](const Frame& f) { return f.method == method; });
  if (caller != frames_.rend())
    frame.recursion = caller->recursion + (caller->branches != frame.branches ? 1 : 0);
  if (frame.recursion > pass_.bounds.unroll) {
    cut("recursion", true);
    return {};
  }
  Junction end = flow_.junction();
  flow_.state.locals.insert(flow_.state.locals.end(), arguments.begin(), arguments.end());
  flow_.state.locals.resize(frame.base + method->slots);
  frames_.push_back(frame);
  if (finalLocals != nullptr) {
    end.height += method->slots;
    for (const Local* variable : method->outermost) local(variable->slot) = Term::constant(0);
  }
  enclosures_.push_back({Enclosure::Kind::Target, nullptr, &end});
  evaluate(body);
  enclosures_.pop_back();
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
      finalLocals->push_back(flow_.live() ? local(variable->slot) : Term::constant(0));
    flow_.state.locals.resize(frame.base);
  }
  frames_.pop_back();
  if (method->freezes && flow_.live()) freeze(method->owner, arguments[0]);
  return result;
}

Evaluator::Terms Evaluator::runBlock(Method* block) {
  Terms locals;
  inlineBody(block, {}, nullptr, &locals);
  return locals;
}

void Evaluator::freeze(Class* declared, Term object) {
  if (inSetUp_) return;
  Freeze frozen;
  for (const Field* field : declared->fields) {
    if (field->isStatic || !field->isFinal || field->storage != Field::Storage::Shared) continue;
    const HeapCellId cell = heap_.cellAt(object.id(), field->offset);
    if (!declared->isLibrary || heap_.isLoaded(cell)) frozen.cells.push_back(static_cast<CellId>(cell));
  }
  if (!frozen.cells.empty()) flow_.emit(std::move(frozen));
}

Term Evaluator::construct(Class* declared, Method* constructor) {
  initialise(declared);
  if (!flow_.live()) return {};
  const Term object = Term::object(allocateInstance(declared));
  invoke(constructor, {object});
  return object;
}

Term Evaluator::create(const Node& node) {
  const Restore context(context_, mix(context_, &node));
  if (node.declared != world_.object() && !node.declared->isLambda) initialise(node.declared);
  Terms hidden;
  for (const auto& entry : node.hidden) hidden.push_back(evaluate(*entry.second));
  if (node.checksFirstHidden) checkReceiver(hidden[0], world_.object());
  Terms arguments = evaluateAll(node);
  if (!flow_.live()) return {};
  if (node.declared == world_.string()) {
    Parts parts;
    if (!arguments.empty()) show(parts, checkReceiver(arguments[0], world_.string()), Type::Reference);
    return newString(std::move(parts));
  }
  const Term object = Term::object(allocateInstance(node.declared));
  for (std::size_t i = 0; i < hidden.size(); ++i)
    storeFixed(fieldPlace(node.hidden[i].first, object), hidden[i]);
  arguments.insert(arguments.begin(), object);
  if (node.method != nullptr) inlineBody(node.method, arguments, nullptr);
  return object;
}

}  // namespace jmm::frontend
