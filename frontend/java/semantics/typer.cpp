// The bodies of methods, constructors and initialisers.

#include "frontend/java/semantics/typer.hpp"

#include <array>

namespace jmm::frontend {
namespace {

using Role = Method::Role;
using Syntax = ast::Expression::Kind;

/// Whether it has the form of a constant expression (JLS 15.29).
bool looksConstant(const ast::Expression& syntax) {
  constexpr std::array kForms{Syntax::Primitive, Syntax::String, Syntax::Name,        Syntax::Select,
                              Syntax::Prefix,    Syntax::Chain,  Syntax::Conditional, Syntax::Cast};
  return std::find(kForms.begin(), kForms.end(), syntax.kind) != kForms.end() &&
         (!syntax.target || looksConstant(*syntax.target)) &&
         std::all_of(syntax.operands.begin(), syntax.operands.end(), looksConstant);
}

}  // namespace

const Node& World::bodyOf(Method* method) {
  if (method->body == nullptr) {
    parseBody(method);
    method->body = Typer(*this, withSignature(method)).body();
  }
  return *method->body;
}

const Node* World::constantOf(Field* field) {
  if (field->constant) return *field->constant;
  field->constant = nullptr;
  if (!field->isFinal || field->initialiser == nullptr || !looksConstant(*field->initialiser)) return nullptr;
  if (!typeOf(field).isPrimitive() && typeOf(field).declared != string_) return nullptr;
  const Nesting nesting(*this, field->span);
  Method* context = addMethod(field->owner, "<constant>", Role::FieldInitialiser, field->span);
  context->isStatic = field->isStatic;
  try {
    const Node* value = Typer(*this, context).initial(*field->initialiser, typeOf(field));
    const bool isConstant = value->kind == Node::Kind::String ||
                            (value->kind == Node::Kind::Constant && value->type.isPrimitive());
    if (isConstant) field->constant = value;
  } catch (const NotSupported&) {
    // Then it is no constant, and the error comes when a thread runs the initialiser.
    return nullptr;
  }
  return *field->constant;
}

bool World::hasStaticCode(Class* declared) {
  complete(declared);
  return declared->staticInitialiser != nullptr && !bodyOf(declared->staticInitialiser).children.empty();
}

Method* World::wrap(const ast::Expression& expression, Class* owner, bool isStatic,
                    const std::vector<std::pair<std::string, JavaType>>& parameters,
                    std::optional<Type> required) {
  complete(owner);
  Method* method = addMethod(owner, "<expression>", Role::Synthetic, expression.span);
  method->isStatic = isStatic;
  method->hasSignature = true;
  method->body = Typer(*this, method).wrap(expression, parameters, required);
  return method;
}

Typer::Typer(World& world, Method* method) : world_(world), frame_{method, method->scope}, root_(method) {
  method->slots = method->isStatic ? 0 : 1;
  method->outermost.clear();
}

Node* Typer::make(Kind kind, const Span& span, JavaType type, Nodes children) {
  return world_.make(Node{kind, span, std::move(type), std::move(children)});
}

const Node* Typer::constant(Type type, Value value, const Span& span) {
  Node* node = make(Kind::Constant, span,
                    type == Type::Reference ? JavaType{JavaType::Kind::Null} : JavaType::of(type));
  node->value = value;
  return node;
}

const Node* Typer::text(std::string value, const Span& span) {
  Node* node = make(Kind::String, span, JavaType::of(world_.string()));
  node->text = std::move(value);
  return node;
}

const Node* Typer::guarded(const Span& span, const std::function<const Node*()>& build) {
  try {
    return build();
  } catch (const NotSupported&) {
    Node* node = make(Kind::Rejected, span);
    node->error = std::current_exception();
    return node;
  }
}

const Node* Typer::wrap(const ast::Expression& syntax,
                        const std::vector<std::pair<std::string, JavaType>>& parameters,
                        std::optional<Type> required) {
  for (const auto& [name, type] : parameters) {
    Local* local = temporary(type);
    local->name = name;
    root_->outermost.push_back(local);
    root_->parameters.push_back(type);
    frame_.scope = world_.make(Scope{.parent = frame_.scope, .name = local->name, .local = local});
  }
  const Node* result = required ? coerce(value(syntax), JavaType::of(*required)) : value(syntax);
  root_->result = result->type;
  return make(Kind::Break, syntax.span, {}, {result});
}

Typer::Nodes Typer::declareParameters() {
  const ast::Method* syntax = root_->syntax;
  const auto& written =
      syntax != nullptr && !syntax->compact ? syntax->parameters : root_->owner->syntax->components;
  Nodes parameters;
  for (std::size_t i = 0; i < root_->parameters.size(); ++i) {
    Local* local = root_->forwarded != nullptr ? temporary(root_->parameters[i])
                                               : declare(written[i].name, root_->parameters[i], true);
    local->isFinal = root_->forwarded == nullptr && written[i].isFinal;
    parameters.push_back(read(local, root_->span));
  }
  return parameters;
}

const Node* Typer::body() {
  const Nodes parameters = declareParameters();
  switch (root_->role) {
    case Role::Constructor: return constructorBody(parameters);
    case Role::StaticInitialiser: return initialiserBody(true);
    case Role::FieldInitialiser: return initialiserBody(false);
    default: break;
  }
  if (root_->accessed != nullptr) {
    return make(Kind::Break, root_->span, {}, {access(root_->accessed, self(root_->span), root_->span)});
  }
  if (root_->isNative) return atomicBody(parameters);
  const Node* block = sequence(root_->block->children, root_->block->span);
  if (root_->role == Role::Thread) {
    for (const Scope* at = frame_.scope; at != root_->scope; at = at->parent) {
      if (at->local != nullptr && !at->local->isPattern)
        root_->outermost.insert(root_->outermost.begin(), at->local);
    }
  }
  if (!root_->isSynchronized) return block;
  Node* literal = make(Kind::ClassLiteral, root_->span, JavaType::of(world_.library("java.lang.Class")));
  literal->declared = root_->owner;
  return make(Kind::Synchronized, root_->span, {}, {root_->isStatic ? literal : self(root_->span), block});
}

/// A native method of an atomic class is the access of that name to its `value`, or to an element of
/// its `array`.
const Node* Typer::atomicBody(const Nodes& parameters) {
  const Span& span = root_->span;
  Field* single = world_.findField(root_->owner, "value");
  const Node* target =
      access(single != nullptr ? single : world_.findField(root_->owner, "array"), self(span), span);
  if (single == nullptr) target = make(Kind::Element, span, target->type.element(), {target, parameters[0]});
  Node* node = make(Kind::Access, span, root_->result, {target});
  node->children.insert(node->children.end(), parameters.begin() + (single != nullptr ? 0 : 1),
                        parameters.end());
  node->access = accessModeNamed(root_->name, true).value();
  return make(Kind::Break, span, {}, {node});
}

const Node* Typer::constructorBody(const Nodes& parameters) {
  const Span& span = root_->span;
  Class* owner = root_->owner;
  const ast::Expression* first = nullptr;
  if (root_->block != nullptr && !root_->block->children.empty()) {
    const ast::Statement& opening = root_->block->children[0];
    if (opening.kind == ast::Statement::Kind::Expression && opening.expressions[0].kind == Syntax::Call) {
      const std::string& word = opening.expressions[0].word.text;
      if (word == "this" || word == "super") first = opening.expressions.data();
    }
  }
  Node* block = make(Kind::Block, span);
  if (root_->forwarded != nullptr) {
    Node* forward = make(Kind::Call, span, {}, {self(span)});
    forward->method = root_->forwarded;
    forward->children.insert(forward->children.end(), parameters.begin(), parameters.end());
    block->children.push_back(forward);
  } else {
    block->children.push_back(guarded(span, [&] { return constructorCall(first); }));
  }
  root_->freezes = first == nullptr || first->word.text == "super";
  if (root_->freezes) {
    Node* fields = make(Kind::Call, span, {}, {self(span)});
    fields->method = owner->fieldInitialiser;
    block->children.push_back(fields);
  }
  if (root_->block != nullptr)
    block->children.push_back(sequence(root_->block->children, span, first != nullptr ? 1 : 0));
  if (owner->is(ast::Class::Kind::Record) && (root_->syntax == nullptr || root_->syntax->compact)) {
    for (const Node* parameter : parameters) {
      Field* field = world_.findField(owner, parameter->local->name);
      block->children.push_back(assign(access(field, self(span), field->span), parameter, field->span));
    }
  }
  return block;
}

const Node* Typer::enumConstant(const ast::Expression& syntax, Value ordinal) {
  Class* owner = root_->owner;
  Node* made = instantiate({.receiver = JavaType::of(owner), .name = {owner->name, syntax.span}}, &syntax,
                           nullptr, syntax.span);
  Class* base = world_.library("java.lang.Enum");
  made->hidden.emplace_back(world_.findField(base, "name"), text(syntax.word.text, syntax.span));
  made->hidden.emplace_back(world_.findField(base, "ordinal"), constant(Type::Int, ordinal, syntax.span));
  return assign(access(world_.findField(owner, syntax.word.text), nullptr, syntax.span), made, syntax.span);
}

const Node* Typer::initialiserBody(bool isStatic) {
  Class* owner = root_->owner;
  Node* block = make(Kind::Block, root_->span);
  Value ordinal = 0;
  for (const ast::Expression& syntax : owner->syntax->constants) {
    if (isStatic)
      block->children.push_back(guarded(syntax.span, [&] { return enumConstant(syntax, ordinal++); }));
  }
  for (Field* field : std::vector(owner->fields)) {
    if (field->initialiser == nullptr || field->isStatic != isStatic) continue;
    if (isStatic && world_.constantOf(field) != nullptr) continue;
    block->children.push_back(guarded(field->span, [&] {
      const Node* target = access(field, isStatic ? nullptr : self(field->span), field->span);
      return assign(target, initial(*field->initialiser, world_.typeOf(field)), field->span);
    }));
  }
  for (const ast::Initialiser& initialiser : owner->syntax->initialisers) {
    if ((initialiser.isStatic || owner->isTop()) == isStatic)
      block->children.push_back(nested(initialiser.body));
  }
  std::stable_sort(block->children.begin(), block->children.end(), [](const Node* a, const Node* b) {
    return std::tie(a->span.line, a->span.column) < std::tie(b->span.line, b->span.column);
  });
  return block;
}

}  // namespace jmm::frontend
