#include "repair/outline.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "frontend/java/syntax/parser.hpp"

namespace jmm::repair {
namespace {

using ExpressionKind = ast::Expression::Kind;
using StatementKind = ast::Statement::Kind;

bool hasWord(const std::string& text, const std::string& word) {
  const auto inWord = [&](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    if (!inWord(at - 1) && !inWord(at + word.size())) return true;
  }
  return false;
}

}  // namespace

bool contains(const Span& outer, const Span& inner) {
  return outer.file == inner.file &&
         std::pair(outer.line, outer.column) <= std::pair(inner.line, inner.column) &&
         std::pair(inner.endLine, inner.endColumn) <= std::pair(outer.endLine, outer.endColumn);
}

void Walker::operator()(const ast::Unit& unit) const {
  (*this)(unit.top);
  for (const ast::ThreadBlock& thread : unit.threads) (*this)(thread.body);
}

void Walker::operator()(const ast::Class& declared) const {
  if (onClass) onClass(declared);
  for (const ast::Expression& constant : declared.constants) (*this)(constant);
  for (const ast::Variables& field : declared.fields) (*this)(field);
  for (const ast::Initialiser& initialiser : declared.initialisers) (*this)(initialiser.body);
  for (const ast::Method& method : declared.methods) {
    if (method.body) (*this)(*method.body);
  }
  for (const ast::Class& nested : declared.classes) (*this)(nested);
}

void Walker::operator()(const ast::Statement& statement) const {
  if (onStatement) onStatement(statement);
  if (statement.variables) (*this)(*statement.variables);
  if (statement.declaration) (*this)(*statement.declaration);
  for (const ast::Expression& expression : statement.expressions) (*this)(expression);
  for (const ast::Statement& child : statement.children) (*this)(child);
}

void Walker::operator()(const ast::Expression& expression) const {
  if (onExpression) onExpression(expression);
  if (expression.target) (*this)(*expression.target);
  for (const ast::Expression& operand : expression.operands) (*this)(operand);
  if (expression.statement) (*this)(*expression.statement);
  if (expression.declaration) (*this)(*expression.declaration);
}

void Walker::operator()(const ast::Variables& variables) const {
  for (const ast::Declarator& declarator : variables.declarators) {
    if (declarator.initialiser) (*this)(*declarator.initialiser);
  }
}

const ast::Expression* assignedBy(const ast::Expression& expression) {
  const bool unary = expression.kind == ExpressionKind::Prefix || expression.kind == ExpressionKind::Postfix;
  const bool steps = unary && (expression.word.text == "++" || expression.word.text == "--");
  return steps || expression.kind == ExpressionKind::Assignment ? expression.target.get() : nullptr;
}

bool isOwnField(const ast::Expression& expression, const std::string& name) {
  const bool viaThis = expression.kind == ExpressionKind::Select &&
                       expression.target->kind == ExpressionKind::This && !expression.target->target;
  return (viaThis || expression.kind == ExpressionKind::Name) && expression.word.text == name;
}

bool callsConstructor(const ast::Statement& statement) {
  if (statement.kind != StatementKind::Expression) return false;
  const ast::Expression& call = statement.expressions[0];
  return call.kind == ExpressionKind::Call && (call.word.text == "this" || call.word.text == "super");
}

bool isLoop(const ast::Statement& statement) {
  return statement.kind >= StatementKind::While && statement.kind <= StatementKind::ForEach;
}

bool declaresLocal(const ast::Method* method, const ast::Statement& body, const std::string& name) {
  const auto among = [&](const auto& list) {
    return std::any_of(list.begin(), list.end(), [&](const auto& each) { return each.name.text == name; });
  };
  bool found = method != nullptr && among(method->parameters);
  Walker{.onStatement =
             [&](const ast::Statement& s) {
               found = found || s.word.text == name || (s.variables && among(s.variables->declarators));
             },
         .onExpression =
             [&](const ast::Expression& e) {
               found = found || among(e.parameters) ||
                       (e.kind == ExpressionKind::InstanceOf && e.word.text == name);
             }}(body);
  return found;
}

Outline::Outline(const Sharing& sharing) : accesses_(sharing.accesses) {
  parse(sharing.sources);
  for (const ast::Unit& unit : units_) addUnit(unit);
}

Outline::Outline(const std::vector<SourcePtr>& sources, const Suspects& suspects) {
  parse(sources);
  std::multimap<std::string, Span> declarations;
  const auto declare = [&](const ast::Variables& variables) {
    for (const ast::Declarator& declarator : variables.declarators) {
      if (suspects.names.contains(declarator.name.text))
        declarations.emplace(declarator.name.text, declarator.name.span);
    }
  };
  const auto onClass = [&](const ast::Class& owner) { std::ranges::for_each(owner.fields, declare); };
  for (const ast::Unit& unit : units_) Walker{.onClass = onClass}(unit);
  const auto onExpression = [&](const ast::Expression& expression) {
    const Span& span = expression.span;
    if (expression.kind == ExpressionKind::Name || expression.kind == ExpressionKind::Select) {
      const auto [begin, end] = declarations.equal_range(expression.word.text);
      for (auto declared = begin; declared != end; ++declared) accesses_.push_back({span, declared->second});
    } else if ((expression.kind == ExpressionKind::Call || assignedBy(expression) != nullptr) &&
               span.file != nullptr && suspects.lines.contains({span.file->path, span.line})) {
      accesses_.push_back({span, {}});
    }
  };
  for (const ast::Unit& unit : units_) Walker{.onExpression = onExpression}(unit);
  for (const ast::Unit& unit : units_) addUnit(unit);
}

void Outline::parse(const std::vector<SourcePtr>& sources) {
  for (const SourcePtr& source : sources) {
    if (!source->builtIn && !source->text.empty()) units_.push_back(frontend::parseUnit(source));
  }
}

void Outline::addUnit(const ast::Unit& unit) {
  const auto onClass = [&](const ast::Class& owner) {
    for (const ast::Variables& field : owner.fields) {
      for (const ast::Declarator& declarator : field.declarators) {
        const auto isThis = [&](const SharedAccess& access) {
          return contains(declarator.name.span, access.declaration) || declarator.span == access.declaration;
        };
        if (std::any_of(accesses_.begin(), accesses_.end(), isThis))
          fields_.push_back({&owner, &field, &declarator});
      }
    }
    for (const ast::Method& method : owner.methods) {
      if (method.body)
        bodies_.push_back({&unit, method.body.get(), method.name.text + "()", &owner, &method});
    }
  };
  const auto onExpression = [&](const ast::Expression& lambda) {
    if (lambda.kind != ExpressionKind::Lambda || !lambda.statement) return;
    bodies_.push_back({&unit, lambda.statement.get(), "the lambda at " + lineOf(lambda.span)});
  };
  Walker{.onClass = onClass, .onExpression = onExpression}(unit);
  for (const ast::ThreadBlock& thread : unit.threads) {
    bodies_.push_back(
        {&unit, &thread.body,
         thread.name.text.empty() ? "the thread at " + lineOf(thread.span) : "thread " + thread.name.text,
         &unit.top});
  }
}

bool Outline::touches(const Span& span, const std::vector<Span>& except) const {
  return std::any_of(accesses_.begin(), accesses_.end(), [&](const SharedAccess& access) {
    const auto holdsIt = [&](const Span& outer) { return contains(outer, access.span); };
    return holdsIt(span) && std::none_of(except.begin(), except.end(), holdsIt);
  });
}

bool Outline::touchesField(const Span& span, const SharedField& field) const {
  return std::any_of(accesses_.begin(), accesses_.end(), [&](const SharedAccess& access) {
    return contains(span, access.span) && contains(field.declarator->span, access.declaration);
  });
}

std::string Outline::unusedName(const std::string& wish) const {
  std::string name = wish;
  const auto hasIt = [&](const ast::Unit& unit) { return hasWord(unit.source->text, name); };
  for (int number = 2; std::any_of(units_.begin(), units_.end(), hasIt); ++number)
    name = wish + std::to_string(number);
  return name;
}

std::string Outline::lineOf(const Span& span) const {
  return describeLine(span, units_.front().source.get());
}

}  // namespace jmm::repair
