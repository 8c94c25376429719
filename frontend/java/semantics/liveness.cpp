// Strong liveness: a local is live if its value can reach something other than a dead local. So a counter
// that only counts is dead. The locals that steer a loop are found the same way, looking at that loop
// alone and taking printing for nothing.

#include "frontend/java/semantics/liveness.hpp"

#include <set>

namespace jmm::frontend {
namespace {

using Slots = std::set<std::size_t>;

void unite(Slots& into, const Slots& more) { into.insert(more.begin(), more.end()); }

/// For `for (...; i < bound; i++)` with a bound that is a constant or a local, the slot of i.
std::optional<std::size_t> counterOf(const Node& loop) {
  const Node& test = loop[0];
  if (test.kind != Node::Kind::Binary || test.op != Op::Lt || test.swapsOperands ||
      loop[2].children.size() != 1)
    return std::nullopt;
  const Node& step = loop[2][0];
  const bool counts = test[0].kind == Node::Kind::Local && step.kind == Node::Kind::Modify &&
                      step[0].kind == Node::Kind::Local && step[0].slot == test[0].slot &&
                      !isFloating(step.type.representation);
  if (!counts || (test[1].kind != Node::Kind::Constant && test[1].kind != Node::Kind::Local))
    return std::nullopt;
  const Node& sum = step[1].kind == Node::Kind::Block ? step[1][0] : step[1];
  const bool addsOne = sum.kind == Node::Kind::Binary && sum.op == Op::Add &&
                       sum[1].kind == Node::Kind::Constant && sum[1].value == 1;
  return addsOne ? std::optional(test[0].slot) : std::nullopt;
}

class Liveness {
 public:
  Liveness(Slots atReturn, bool ignoresOutput) : ignoresOutput_(ignoresOutput) {
    afterTarget_[nullptr] = std::move(atReturn);
  }

  /// The live slots at the head of each loop in `body`.
  const std::map<const Node*, Slots>& solve(const Node& body) {
    do {
      changed_ = false;
      Slots live = afterTarget_[nullptr];
      visit(body, live, false);
    } while (changed_);
    return heads_;
  }

  [[nodiscard]] bool onlyDelays(const Node* loop) const { return delays_.contains(loop); }

 private:
  /// Takes `live` from after the node to before it. Returns whether the node does anything that matters.
  bool visit(const Node& node, Slots& live, bool needed) {
    switch (node.kind) {
      case Node::Kind::Local:
        if (needed) live.insert(node.slot);
        return false;
      case Node::Kind::Assign:
      case Node::Kind::Modify:
        return node[0].kind == Node::Kind::Local ? assignment(node, live, needed) : effect(node, live);
      case Node::Kind::If: return branch(node, live, needed);
      case Node::Kind::And:
      case Node::Kind::Or:
      case Node::Kind::Switch:
      case Node::Kind::Case: return anyOrder(node, live);
      case Node::Kind::Block: {
        bool matters = false;
        for (std::size_t i = node.children.size(); i-- > 0;) {
          matters |= visit(node[i], live, needed && i + 1 == node.children.size());
          unite(live, handlers_);
        }
        return matters;
      }
      case Node::Kind::Target: afterTarget_[&node] = live; return visit(node[0], live, false);
      case Node::Kind::Break:
        live = afterTarget_[node.target];
        unite(live, handlers_);
        return effect(node, live);
      case Node::Kind::Loop: return loop(node, live);
      case Node::Kind::Try:
      case Node::Kind::Finally: return guarded(node, live);
      case Node::Kind::Catch:
        visit(node[0], live, false);
        live.erase(node.slot);
        return true;
      case Node::Kind::Synchronized:
        visit(node[1], live, false);
        visit(node[0], live, true);
        return true;
      default: break;
    }
    if (!isSilent(node)) return effect(node, live);
    bool matters = false;
    for (std::size_t i = node.children.size(); i-- > 0;) {
      // Showing an object other than a string runs its toString.
      const JavaType& type = node[i].type;
      const bool runsCode = type.isReference() &&
                            (type.declared == nullptr ||
                             (!type.declared->boxes && type.declared->binaryName != "java.lang.String")) &&
                            node.kind != Node::Kind::Binary;
      const bool prints = node.kind == Node::Kind::Call && i == 0;
      const bool mayRun = runsCode && node[i].kind != Node::Kind::Elements;
      if (!prints) matters |= visit(node[i], live, needed || mayRun) || mayRun;
    }
    return matters;
  }

  /// Whether it can neither throw nor touch memory.
  [[nodiscard]] bool isSilent(const Node& node) const {
    switch (node.kind) {
      case Node::Kind::Constant:
      case Node::Kind::String:
      case Node::Kind::Not:
      case Node::Kind::Concatenate: return true;
      case Node::Kind::Binary:
        return (node.op != Op::Div && node.op != Op::Rem) ||
               (node[1].kind == Node::Kind::Constant && node[1].value != 0);
      case Node::Kind::Convert: return node[0].type.isPrimitive();
      case Node::Kind::Elements: return ignoresOutput_ && &node == printed_;
      case Node::Kind::Call:
        if (!ignoresOutput_ || node.method->owner->binaryName != "java.io.PrintStream") return false;
        printed_ = node.children.back();
        return node[0].kind == Node::Kind::Field;
      default: return false;
    }
  }

  bool effect(const Node& node, Slots& live) {
    unite(live, handlers_);
    for (const auto& entry : node.hidden) visit(*entry.second, live, true);
    for (std::size_t i = node.children.size(); i-- > 0;) visit(node[i], live, true);
    if (node.kind == Node::Kind::Modify) live.erase(node.slot);
    return true;
  }

  bool assignment(const Node& node, Slots& live, bool needed) {
    const bool wanted = live.erase(node[0].slot) > 0 || handlers_.contains(node[0].slot);
    const bool matters = visit(node[1], live, wanted || needed);
    if (node.kind == Node::Kind::Modify && (live.erase(node.slot) > 0 || needed)) live.insert(node[0].slot);
    return wanted || matters;
  }

  bool branch(const Node& node, Slots& live, bool needed) {
    Slots other = live;
    bool matters = visit(node[1], live, needed);
    if (node.children.size() > 2) matters |= visit(node[2], other, needed);
    unite(live, other);
    return visit(node[0], live, needed || matters) || matters;
  }

  /// Any of the children may be skipped.
  bool anyOrder(const Node& node, Slots& live) {
    for (std::size_t i = node.children.size(); i-- > 0;) {
      Slots before = live;
      visit(node[i], before, !node[i].type.isVoid());
      unite(live, before);
    }
    return true;
  }

  bool loop(const Node& node, Slots& live) {
    const Slots after = live;
    Slots& head = heads_[&node];
    const bool endless = node[0].kind == Node::Kind::Constant && node[0].value != 0;
    const auto test = [&] {
      if (!endless) unite(live, after);
      visit(node[0], live, true);
    };
    live = head;
    if (node.testsLast) test();
    visit(node[2], live, false);
    const bool matters = visit(node[1], live, false);
    if (!node.testsLast) test();
    const std::size_t known = head.size();
    unite(head, live);
    changed_ |= head.size() != known;
    const std::optional<std::size_t> counter = counterOf(node);
    if (matters || !counter || after.contains(*counter) || handlers_.contains(*counter)) {
      changed_ |= delays_.erase(&node) > 0;
      return true;
    }
    delays_.insert(&node);
    live = after;
    return false;
  }

  /// What a handler or a clean-up reads is live all through the guarded body.
  bool guarded(const Node& node, Slots& live) {
    const Slots outer = handlers_;
    Slots reads = outer;
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      Slots before = live;
      // A clean-up may run on the way to any enclosing target.
      if (node.kind == Node::Kind::Finally) {
        for (const auto& entry : afterTarget_) unite(before, entry.second);
      }
      visit(node[i], before, false);
      unite(reads, before);
    }
    handlers_ = reads;
    unite(live, reads);
    visit(node[0], live, false);
    handlers_ = outer;
    return true;
  }

  bool ignoresOutput_;
  bool changed_ = false;
  mutable const Node* printed_ = nullptr;  ///< The last argument of the print that is being visited.
  Slots handlers_;
  std::set<const Node*> delays_;
  std::map<const Node*, Slots> afterTarget_;
  std::map<const Node*, Slots> heads_;
};

}  // namespace

const LoopLocals& localsAt(const Node& loop, Method& method) {
  if (!method.loops) {
    method.loops.emplace();
    Liveness whole(Slots(method.observedSlots.begin(), method.observedSlots.end()), false);
    for (const auto& [node, live] : whole.solve(*method.body)) {
      LoopLocals& locals = (*method.loops)[node];
      locals.readLater.assign(live.begin(), live.end());
      locals.onlyDelays = whole.onlyDelays(node);
      Liveness alone({}, true);
      const Slots& steering = alone.solve(*node).at(node);
      std::set_intersection(live.begin(), live.end(), steering.begin(), steering.end(),
                            std::back_inserter(locals.steering));
    }
  }
  return method.loops->at(&loop);
}

}  // namespace jmm::frontend
