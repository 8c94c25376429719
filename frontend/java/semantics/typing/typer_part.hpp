#pragma once

// What the parts that type one method have in common: the World, and the making of nodes. A part keeps the
// rest of its state to itself, and names in its constructor the parts that it uses. Those lie below it; the
// only way up is Subtrees.
//
// Every part throws InputError for what is not Java, and NotSupported for what the library lacks.

#include <functional>
#include <string>
#include <vector>

#include "frontend/java/semantics/world.hpp"

namespace jmm::frontend {

using Nodes = std::vector<const Node*>;

class TyperPart {
 public:
  explicit TyperPart(World& world) : world_(world) {}

  Node* make(Node::Kind kind, const Span& span, JavaType type = {}, Nodes children = {});
  /// Of Type::Reference, it is null.
  const Node* constant(Type type, Value value, const Span& span);
  const Node* text(std::string value, const Span& span);
  /// The value has the target's type already.
  const Node* assign(const Node* target, const Node* assigned, const Span& span);
  /// What `build` gives. If that is not supported, a node that says so once a thread reaches it.
  const Node* guarded(const Span& span, const std::function<const Node*()>& build);

 protected:
  World& world_;
};

}  // namespace jmm::frontend
