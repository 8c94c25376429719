// Turns the syntax of one method into its tree: resolves names, checks types and picks overloads. The work is
// done by the classes in typing/.

#include <algorithm>
#include <array>

#include "frontend/java/semantics/typing/body_typer.hpp"
#include "frontend/java/semantics/typing/lambda_typer.hpp"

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

/// The parts, from the bottom up. Each is given only parts that come before it.
struct Typer final : Subtrees {
  Typer(World& world, Method* method) : common(world), scopes(common, method) {}

  const Node* value(const ast::Expression& syntax, const JavaType* expected) override {
    return expressions.value(syntax, expected);
  }
  const Node* initial(const ast::Expression& syntax, const JavaType& type) override {
    return expressions.initial(syntax, type);
  }
  const Node* switchBlock(const ast::Statement& syntax, bool givesResult, const JavaType* expected) override {
    return statements.switchBlock(syntax, givesResult, expected);
  }
  const Node* function(const ast::Expression& syntax, const JavaType* target) override {
    return lambdas.function(syntax, target);
  }
  bool givesValue(const ast::Expression& syntax, const JavaType& target) override {
    return lambdas.givesValue(syntax, target);
  }

  TyperPart common;
  Conversions conversions{common};
  Operators operators{common, conversions};
  Scopes scopes;
  Names names{common, *this, scopes};
  Overloads overloads{common, *this, conversions, scopes, names};
  CallTyper calls{common, *this, scopes, names, overloads};
  ExpressionTyper expressions{common, *this, conversions, operators, scopes, names, calls};
  StatementTyper statements{common, conversions, operators, scopes, names, calls, expressions};
  LambdaTyper lambdas{common, conversions, scopes, names, overloads, calls, expressions, statements};
  BodyTyper bodies{common, conversions, scopes, calls, expressions, statements};
};

}  // namespace

const Node& World::bodyOf(Method* method) {
  if (method->body == nullptr) {
    parseBody(method);
    method->body = Typer(*this, withSignature(method)).bodies.body();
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
  method->body = Typer(*this, method).bodies.wrap(expression, parameters, required);
  return method;
}

}  // namespace jmm::frontend
