#include "frontend/java/lowering/parts/statements.hpp"

namespace jmm::frontend {

Term Statements::target(const Node& node) {
  Junction end = flow_.junction();
  exits_.openTarget(&node, end);
  interpreter_.evaluate(node[0]);
  exits_.closeTarget();
  if (flow_.live() && !node.type.isVoid())
    throw InputError(node.span, "this switch expression can end without a value");
  return flow_.bind(end);
}

void Statements::breakOut(const Node& node) {
  const Term value = node.children.empty() ? Term{} : interpreter_.evaluate(node[0]);
  exits_.leave(node.target != nullptr ? exits_.findTarget(node.target) : stack_.top().enclosure, value);
}

void Statements::switchCases(const Node& node) {
  std::vector<Junction> entries(node.children.size() + 1, flow_.junction());
  std::size_t fallback = node.children.size();
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (node[i].children.size() > 1) {
      interpreter_.test(node[i][1], true, entries[i]);
    } else {
      fallback = i;
    }
  }
  flow_.jump(entries[fallback]);
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    flow_.bind(entries[i]);
    interpreter_.evaluate(node[i][0]);
  }
  flow_.bind(entries.back());
}

void Statements::tryCatch(const Node& node) {
  const auto handlerOf = [&](ObjectId id) -> const Node* {
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      for (Class* caught : node[i].caught) {
        if (world_.isSubclass(heap_.object(id).type, caught)) return &node[i];
      }
    }
    return nullptr;
  };
  const auto body = [&] {
    interpreter_.evaluate(node[0]);
    return Term{};
  };
  exits_.catching(body, [&](Term exception) {
    return split(exception, handlerOf, [&](const ObjectSet& group) {
      if (const Node* handler = handlerOf(group[0])) {
        stack_.local(handler->slot) = exception;
        interpreter_.evaluate((*handler)[0]);
      } else {
        exits_.raise(exception);
      }
      return Term{};
    });
  });
}

void Statements::tryFinally(const Node& node) {
  exits_.withCleanUp([&] { interpreter_.evaluate(node[0]); },
                     [&](bool thrown) { interpreter_.evaluate(thrown ? *node.children.back() : node[1]); });
}

void Statements::synchronizedBlock(const Node& node) {
  const Term monitor = boxes_.canonical(exits_.checkNotNull(interpreter_.evaluate(node[0])));
  if (!flow_.live()) return;
  for (const ObjectId id : flow_.candidates(monitor)) heap_.noteLocked(id);
  exits_.holding(monitor, monitors_.holds(monitor), [&] { interpreter_.evaluate(node[1]); });
}

void Statements::assertion(const Node& node) {
  noteReached(node);
  Junction fine = flow_.junction();
  interpreter_.test(node[0], true, fine);
  if (node.children.size() > 1) {
    const Term detail = interpreter_.evaluate(node[1]);
    exits_.throwNew("java.lang.AssertionError", [&] {
      Parts parts;
      formatter_.show(parts, detail, Type::Reference);
      return parts;
    });
  } else {
    exits_.throwNew("java.lang.AssertionError");
  }
  flow_.bind(fine);
}

void Statements::noteReached(const Node& node) {
  Assertion& noted = pass_.assertions[{node.span.file, node.span.line, node.span.column}];
  noted.reachedInSetUp |= setUp_.isOn();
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

}  // namespace jmm::frontend
