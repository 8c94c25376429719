// final and volatile. The test for final is stricter than the definite assignment of JLS chapter 16, and
// goes by name through all the source, since javac also compiles what no thread reaches.

#include "repair/candidates.hpp"

namespace jmm::repair {
namespace {

using ExpressionKind = ast::Expression::Kind;
using StatementKind = ast::Statement::Kind;

/// Whether the construct uses the field, unless through a local that hides it.
template <class Construct>
bool uses(const Construct& construct, const std::string& name, bool hidden = false) {
  bool found = false;
  Walker{.onExpression = [&](const ast::Expression& e) {
    found = found || (isOwnField(e, name) && (!hidden || e.target));
  }}(construct);
  return found;
}

/// The target of the constructor's first use of the field, if that is an assignment on every path.
const ast::Expression* initialisation(const ast::Method& constructor, const std::string& name) {
  const auto isIt = [&](const ast::Parameter& parameter) { return parameter.name.text == name; };
  const bool hidden = std::any_of(constructor.parameters.begin(), constructor.parameters.end(), isIt);
  if (declaresLocal(nullptr, *constructor.body, name)) return nullptr;
  for (const ast::Statement& statement : constructor.body->children) {
    bool returns = false;
    Walker{.onStatement = [&](const ast::Statement& s) {
      returns = returns || s.kind == StatementKind::Return;
    }}(statement);
    if (returns) return nullptr;
    if (!uses(statement, name, hidden)) continue;
    if (statement.kind != StatementKind::Expression) return nullptr;
    const ast::Expression& first = statement.expressions[0];
    const bool assigns =
        first.kind == ExpressionKind::Assignment && first.word.text == "=" && isOwnField(*first.target, name);
    return assigns && !uses(first.operands[0], name, hidden) ? first.target.get() : nullptr;
  }
  return nullptr;
}

/// The assignments that would give a blank final its value; none if some constructor leaves it out.
std::set<const ast::Expression*> initialisations(const SharedField& field) {
  const ast::Class& owner = *field.owner;
  const auto usedByField = [&](const ast::Variables& other) { return uses(other, field.name()); };
  const auto usedByBlock = [&](const ast::Initialiser& block) { return uses(block.body, field.name()); };
  if (std::any_of(owner.fields.begin(), owner.fields.end(), usedByField) ||
      std::any_of(owner.initialisers.begin(), owner.initialisers.end(), usedByBlock)) {
    return {};
  }
  std::set<const ast::Expression*> targets;
  for (const ast::Method& method : owner.methods) {
    if (method.result) continue;
    const std::vector<ast::Statement>& statements = method.body->children;
    if (!statements.empty() && callsConstructor(statements[0]) &&
        statements[0].expressions[0].word.text == "this")
      continue;
    const ast::Expression* target = initialisation(method, field.name());
    if (target == nullptr) return {};
    targets.insert(target);
  }
  return targets;
}

/// Whether another class that has a field of that name is what `name` or `this.name` means at this place.
bool meansAnotherField(const ast::Unit& unit, const ast::Expression& use, const SharedField& field) {
  const ast::Class* innermost = nullptr;
  Walker{.onClass = [&](const ast::Class& each) {
    if (contains(each.span, use.span)) innermost = &each;
  }}(unit);
  if (innermost == nullptr || innermost == field.owner || !isOwnField(use, field.name())) return false;
  return std::any_of(innermost->fields.begin(), innermost->fields.end(), [&](const ast::Variables& other) {
    return std::any_of(other.declarators.begin(), other.declarators.end(),
                       [&](const ast::Declarator& each) { return each.name.text == field.name(); });
  });
}

bool canBeFinal(const SharedField& field, const Outline& outline) {
  if (field.declaration->modifiers.has("static")) return false;
  const bool blank = !field.declarator->initialiser;
  const std::set<const ast::Expression*> allowed =
      blank ? initialisations(field) : std::set<const ast::Expression*>{};
  bool possible = !blank || !allowed.empty();
  for (const ast::Unit& unit : outline.units()) {
    if (field.owner == &unit.top) return false;
    const auto onExpression = [&](const ast::Expression& expression) {
      // A VarHandle or a field updater finds its field by name, and cannot write a final one.
      if (expression.kind == ExpressionKind::String && expression.word.text == field.name()) possible = false;
      const ast::Expression* target = assignedBy(expression);
      if (target == nullptr || target->word.text != field.name() || allowed.contains(target)) return;
      possible = possible && meansAnotherField(unit, *target, field);
    };
    // A constant in a loop's condition can make the code in or after the loop unreachable.
    const auto onStatement = [&](const ast::Statement& loop) {
      if (!blank && isLoop(loop) && !loop.expressions.empty() && uses(loop.expressions[0], field.name()))
        possible = false;
    };
    Walker{.onStatement = onStatement, .onExpression = onExpression}(unit);
  }
  return possible;
}

}  // namespace

void addModifierChanges(const Outline& outline, std::vector<Change>& changes) {
  for (const SharedField& field : outline.fields()) {
    const ast::Variables& declaration = *field.declaration;
    if (declaration.modifiers.has("final") || declaration.modifiers.has("volatile") ||
        field.owner->kind == ast::Class::Kind::Interface) {
      continue;
    }
    DeclaredName name{declaration.span,
                      declaration.type.span,
                      {},
                      static_cast<std::size_t>(field.declarator - declaration.declarators.data())};
    for (const ast::Declarator& declarator : declaration.declarators)
      name.declarators.push_back(declarator.span);
    const std::string& owner = field.owner->name.text;
    const std::string subject = owner.empty() ? field.name() : owner + "." + field.name();
    if (canBeFinal(field, outline))
      changes.push_back({.kind = Change::Kind::Final, .subject = subject, .field = name});
    changes.push_back({.kind = Change::Kind::Volatile, .subject = subject, .field = name});
  }
}

}  // namespace jmm::repair
