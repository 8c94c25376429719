#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;

}  // namespace

Node* TyperPart::make(Kind kind, const Span& span, JavaType type, Nodes children) {
  return world_.make(Node{kind, span, std::move(type), std::move(children)});
}

const Node* TyperPart::constant(Type type, Value value, const Span& span) {
  Node* node = make(Kind::Constant, span,
                    type == Type::Reference ? JavaType{JavaType::Kind::Null} : JavaType::of(type));
  node->value = value;
  return node;
}

const Node* TyperPart::text(std::string value, const Span& span) {
  Node* node = make(Kind::String, span, JavaType::of(world_.string()));
  node->text = std::move(value);
  return node;
}

const Node* TyperPart::assign(const Node* target, const Node* assigned, const Span& span) {
  Node* node = make(Kind::Assign, span, target->type, {target, assigned});
  if (target->kind != Kind::Local) node->reread = findRead(*assigned, *target);
  return node;
}

const Node* TyperPart::guarded(const Span& span, const std::function<const Node*()>& build) {
  try {
    return build();
  } catch (const NotSupported&) {
    Node* node = make(Kind::Rejected, span);
    node->error = std::current_exception();
    return node;
  }
}

}  // namespace jmm::frontend
