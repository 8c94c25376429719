#include "frontend/java/semantics/typing/body_typer.hpp"

#include <algorithm>
#include <tuple>

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Role = Method::Role;
using Syntax = ast::Expression::Kind;

}  // namespace

const Node* BodyTyper::body() {
  Method* root = scopes_.root();
  const Nodes parameters = declareParameters();
  switch (root->role) {
    case Role::Constructor: return constructorBody(parameters);
    case Role::StaticInitialiser: return initialiserBody(true);
    case Role::FieldInitialiser: return initialiserBody(false);
    default: break;
  }
  if (root->accessed != nullptr) {
    return make(Kind::Break, root->span, {},
                {scopes_.access(root->accessed, scopes_.self(root->span), root->span)});
  }
  if (root->isNative) return atomicBody(parameters);
  const Node* block = statements_.sequence(root->block->children, root->block->span);
  if (root->role == Role::Thread) {
    for (const Scope* at = scopes_.current(); at != root->scope; at = at->parent) {
      if (at->local != nullptr && !at->local->isPattern)
        root->outermost.insert(root->outermost.begin(), at->local);
    }
  }
  if (!root->isSynchronized) return block;
  Node* literal = make(Kind::ClassLiteral, root->span, JavaType::of(world_.library("java.lang.Class")));
  literal->declared = root->owner;
  return make(Kind::Synchronized, root->span, {},
              {root->isStatic ? literal : scopes_.self(root->span), block});
}

const Node* BodyTyper::wrap(const ast::Expression& syntax,
                            const std::vector<std::pair<std::string, JavaType>>& parameters,
                            std::optional<Type> required) {
  Method* root = scopes_.root();
  for (const auto& [name, type] : parameters) {
    Local* local = scopes_.temporary(type);
    local->name = name;
    root->outermost.push_back(local);
    root->parameters.push_back(type);
    scopes_.add(Scope{.name = local->name, .local = local});
  }
  const Node* result = required ? conversions_.coerce(expressions_.value(syntax), JavaType::of(*required))
                                : expressions_.value(syntax);
  root->result = result->type;
  return make(Kind::Break, syntax.span, {}, {result});
}

Nodes BodyTyper::declareParameters() {
  Method* root = scopes_.root();
  const ast::Method* syntax = root->syntax;
  const auto& written =
      syntax != nullptr && !syntax->compact ? syntax->parameters : root->owner->syntax->components;
  Nodes parameters;
  for (std::size_t i = 0; i < root->parameters.size(); ++i) {
    Local* local = root->forwarded != nullptr ? scopes_.temporary(root->parameters[i])
                                              : scopes_.declare(written[i].name, root->parameters[i], true);
    local->isFinal = root->forwarded == nullptr && written[i].isFinal;
    parameters.push_back(scopes_.read(local, root->span));
  }
  return parameters;
}

const Node* BodyTyper::constructorBody(const Nodes& parameters) {
  Method* root = scopes_.root();
  const Span& span = root->span;
  Class* owner = root->owner;
  const ast::Expression* first = nullptr;
  if (root->block != nullptr && !root->block->children.empty()) {
    const ast::Statement& opening = root->block->children[0];
    if (opening.kind == ast::Statement::Kind::Expression && opening.expressions[0].kind == Syntax::Call) {
      const std::string& word = opening.expressions[0].word.text;
      if (word == "this" || word == "super") first = opening.expressions.data();
    }
  }
  Node* block = make(Kind::Block, span);
  if (root->forwarded != nullptr) {
    Node* forward = make(Kind::Call, span, {}, {scopes_.self(span)});
    forward->method = root->forwarded;
    forward->children.insert(forward->children.end(), parameters.begin(), parameters.end());
    block->children.push_back(forward);
  } else {
    block->children.push_back(guarded(span, [&] { return calls_.constructorCall(first); }));
  }
  root->freezes = first == nullptr || first->word.text == "super";
  if (root->freezes) {
    Node* fields = make(Kind::Call, span, {}, {scopes_.self(span)});
    fields->method = owner->fieldInitialiser;
    block->children.push_back(fields);
  }
  if (root->block != nullptr)
    block->children.push_back(statements_.sequence(root->block->children, span, first != nullptr ? 1 : 0));
  if (owner->is(ast::Class::Kind::Record) && (root->syntax == nullptr || root->syntax->compact)) {
    for (const Node* parameter : parameters) {
      Field* field = world_.findField(owner, parameter->local->name);
      block->children.push_back(
          assign(scopes_.access(field, scopes_.self(span), field->span), parameter, field->span));
    }
  }
  return block;
}

const Node* BodyTyper::initialiserBody(bool isStatic) {
  Class* owner = scopes_.root()->owner;
  Node* block = make(Kind::Block, scopes_.root()->span);
  Value ordinal = 0;
  for (const ast::Expression& syntax : owner->syntax->constants) {
    if (isStatic)
      block->children.push_back(guarded(syntax.span, [&] { return enumConstant(syntax, ordinal++); }));
  }
  for (Field* field : std::vector(owner->fields)) {
    if (field->initialiser == nullptr || field->isStatic != isStatic) continue;
    if (isStatic && world_.constantOf(field) != nullptr) continue;
    block->children.push_back(guarded(field->span, [&] {
      const Node* target = scopes_.access(field, isStatic ? nullptr : scopes_.self(field->span), field->span);
      return assign(target, expressions_.initial(*field->initialiser, world_.typeOf(field)), field->span);
    }));
  }
  for (const ast::Initialiser& initialiser : owner->syntax->initialisers) {
    if ((initialiser.isStatic || owner->isTop()) == isStatic)
      block->children.push_back(statements_.nested(initialiser.body));
  }
  std::stable_sort(block->children.begin(), block->children.end(), [](const Node* a, const Node* b) {
    return std::tie(a->span.line, a->span.column) < std::tie(b->span.line, b->span.column);
  });
  return block;
}

const Node* BodyTyper::enumConstant(const ast::Expression& syntax, Value ordinal) {
  Class* owner = scopes_.root()->owner;
  Node* made = calls_.instantiate({.receiver = JavaType::of(owner), .name = {owner->name, syntax.span}},
                                  &syntax, nullptr, syntax.span);
  Class* base = world_.library("java.lang.Enum");
  made->hidden.emplace_back(world_.findField(base, "name"), text(syntax.word.text, syntax.span));
  made->hidden.emplace_back(world_.findField(base, "ordinal"), constant(Type::Int, ordinal, syntax.span));
  return assign(scopes_.access(world_.findField(owner, syntax.word.text), nullptr, syntax.span), made,
                syntax.span);
}

const Node* BodyTyper::atomicBody(const Nodes& parameters) {
  const Method* root = scopes_.root();
  const Span& span = root->span;
  Field* single = world_.findField(root->owner, "value");
  const Node* target = scopes_.access(single != nullptr ? single : world_.findField(root->owner, "array"),
                                      scopes_.self(span), span);
  if (single == nullptr) target = make(Kind::Element, span, target->type.element(), {target, parameters[0]});
  Node* node = make(Kind::Access, span, root->result, {target});
  node->children.insert(node->children.end(), parameters.begin() + (single != nullptr ? 0 : 1),
                        parameters.end());
  node->access = accessModeNamed(root->name, true).value();
  return make(Kind::Break, span, {}, {node});
}

}  // namespace jmm::frontend
