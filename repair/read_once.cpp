// A field that one body reads twice is copied into a local, which its writes also update and which each
// synchronized block reads afresh. That is the usual form of lazy initialisation.

#include <fmt/format.h>

#include "repair/candidates.hpp"

namespace jmm::repair {
namespace {

using ExpressionKind = ast::Expression::Kind;
using StatementKind = ast::Statement::Kind;

struct Uses {
  std::vector<Span> reads;
  std::vector<Span> writtenValues;
  bool fitLocal = true;

  [[nodiscard]] std::size_t countIn(const Span& span) const {
    const auto inside = [&](const Span& use) { return contains(span, use); };
    return std::count_if(reads.begin(), reads.end(), inside) +
           std::count_if(writtenValues.begin(), writtenValues.end(), inside);
  }
};

Uses findUses(const Body& body, const std::string& name) {
  Uses uses;
  std::set<const ast::Expression*> targets;
  // A loop may be waiting for the field to change, and a lambda or a class runs at another time.
  std::vector<Span> unfit;
  const auto onStatement = [&](const ast::Statement& statement) {
    if (isLoop(statement) || callsConstructor(statement)) unfit.push_back(statement.span);
  };
  const auto onExpression = [&](const ast::Expression& expression) {
    if (expression.kind == ExpressionKind::Lambda) unfit.push_back(expression.span);
    if (const ast::Expression* target = assignedBy(expression);
        target != nullptr && isOwnField(*target, name)) {
      targets.insert(target);
      uses.fitLocal = uses.fitLocal && expression.word.text == "=";
      if (uses.fitLocal) uses.writtenValues.push_back(expression.operands[0].span);
    } else if (isOwnField(expression, name) && !targets.contains(&expression)) {
      uses.reads.push_back(expression.span);
    }
  };
  Walker{[&](const ast::Class& local) { unfit.push_back(local.span); }, onStatement,
         onExpression}(*body.block);
  for (const Span& span : unfit) uses.fitLocal = uses.fitLocal && uses.countIn(span) == 0;
  return uses;
}

/// The first statement with a use, in the innermost block that has them all.
const ast::Statement& firstUser(const ast::Statement& body, const Uses& uses) {
  const ast::Statement* innermost = &body;
  Walker{.onStatement = [&](const ast::Statement& block) {
    if (block.kind == StatementKind::Block && uses.countIn(block.span) == uses.countIn(body.span))
      innermost = &block;
  }}(body);
  return *std::find_if(innermost->children.begin(), innermost->children.end(),
                       [&](const ast::Statement& child) { return uses.countIn(child.span) > 0; });
}

std::vector<Edit> readOnce(const Body& body, const SharedField& field, const Uses& uses,
                           const std::string& local) {
  // In another class, the field's type may have another name.
  const bool spelled = body.owner == field.owner && field.declarator->dimensions == 0;
  const std::string_view type = spelled ? textOf(field.declaration->type.span) : "var";
  const std::string reading = fmt::format("{} = {};", local, textOf(uses.reads[0]));
  const ast::Statement& first = firstUser(*body.block, uses);
  std::vector<Edit> edits{
      insertBefore(first.span, fmt::format("{} {}{}", type, reading, separatorBefore(first.span)))};
  Walker{.onStatement = [&](const ast::Statement& locked) {
    if (locked.kind != StatementKind::Synchronized || contains(locked.children[0].span, first.span)) return;
    const ast::Statement& block = locked.children[0];
    if (std::none_of(uses.reads.begin(), uses.reads.end(),
                     [&](const Span& read) { return contains(block.span, read); }))
      return;
    edits.push_back(insertBefore(block.children[0].span, reading + separatorBefore(block.children[0].span)));
  }}(*body.block);
  for (const Span& value : uses.writtenValues) edits.push_back(insertBefore(value, local + " = "));
  for (const Span& read : uses.reads) edits.push_back(replace(read, local));
  return edits;
}

}  // namespace

void addReadOnceChanges(const Outline& outline, std::vector<Change>& changes) {
  for (const Body& body : outline.bodies()) {
    if (body.method != nullptr && !body.method->result) continue;
    for (const SharedField& field : outline.fields()) {
      if (!outline.touchesField(body.block->span, field) ||
          declaresLocal(body.method, *body.block, field.name()))
        continue;
      const Uses uses = findUses(body, field.name());
      if (!uses.fitLocal || uses.reads.size() < 2) continue;
      changes.push_back({.kind = Change::Kind::ReadOnce,
                         .subject = field.name() + " in " + body.name,
                         .edits = readOnce(body, field, uses, outline.unusedName(field.name() + "Copy"))});
    }
  }
}

}  // namespace jmm::repair
