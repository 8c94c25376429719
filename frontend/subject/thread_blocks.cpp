#include "frontend/subject/thread_blocks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "frontend/java/syntax/parser.hpp"

namespace jmm::subject {
namespace {

/// Whether the word at `token` can be the simple name of a variable.
bool isVariable(const Editor& tokens, std::size_t token) {
  const bool selected = tokens[token - 1] == "." || (tokens[token - 1] == ":" && tokens[token - 2] == ":");
  return !selected && tokens[token + 1] != "(";
}

}  // namespace

Question::Question(const std::string& text)
    : source(makeSource("--why", text)), expression(frontend::parseExpression(*source)) {}

ThreadBlocks::ThreadBlocks(const ast::Unit& unit, const Question* why) : unit_(unit) {
  if (unit.questions.size() > 1)
    throw InputError(unit.questions[1].span, "a file can have only one 'exists'; join them with || or &&");
  for (const auto* expressions : {&unit.observed, &unit.questions, &unit.requirements}) {
    if (unit.threads.empty() && !expressions->empty())
      throw InputError(expressions->front().span, "this needs thread blocks, and the file has none");
  }
  for (const ast::Variables& declaration : unit.top.fields) {
    for (const ast::Declarator& field : declaration.declarators) fields_.insert(field.name.text);
  }
  if (unit.threads.empty()) return;
  std::set<std::string> taken;
  for (const ast::ThreadBlock& block : unit.threads) {
    names.push_back(block.name.text.empty() ? fmt::format("Thread-{}", names.size()) : block.name.text);
    if (!taken.insert(names.back()).second)
      throw InputError(block.name.span, fmt::format("the thread '{}' is declared twice", names.back()));
  }
  listLocals();

  const Editor tokens(*unit.source);
  std::set<std::string> asked;
  if (!unit.questions.empty()) asked = noteNames(*(question = unit.questions.data()), tokens);
  if (why != nullptr) asked.merge(noteNames(*(question = &why->expression), Editor(*why->source)));
  if (unit.observed.empty())
    std::ranges::set_intersection(asked, fields_, std::inserter(wanted_, wanted_.end()));
  for (const ast::Expression& requirement : unit.requirements) {
    wanted_.merge(noteNames(requirement, tokens, observedParts(requirement, tokens)));
    if (looksInside(requirement, tokens)) opaque_.push_back(&requirement);
  }
  for (const ast::Expression& expression : unit.observed) {
    noteNames(expression, tokens);
    const std::string text = frontend::textOf(expression.span);
    const auto local = localsByName_.find(text);
    wanted_.erase(local != localsByName_.end() ? locals[local->second].name : text);
  }
}

void ThreadBlocks::listLocals() {
  std::map<std::string, int> uses;
  for (std::size_t thread = 0; thread < names.size(); ++thread) {
    for (const ast::Statement& statement : unit_.threads[thread].body.children) {
      if (statement.kind != ast::Statement::Kind::Variables) continue;
      for (const ast::Declarator& local : statement.variables->declarators) {
        locals.push_back(
            {thread, &statement, &local, names[thread] + "." + local.name.text, local.name.text});
        ++uses[local.name.text];
      }
    }
  }
  for (std::size_t i = 0; i < locals.size(); ++i) {
    ThreadLocal& local = locals[i];
    if (uses[local.name] > 1 || hasField(local.name)) local.name = local.qualified;
    localsByName_[local.name] = localsByName_[local.qualified] = i;
  }
}

std::vector<ThreadBlocks::Mention> ThreadBlocks::mentions(const ast::Expression& expression,
                                                          const Editor& tokens) const {
  std::vector<Mention> found;
  for (std::size_t token = tokens.begin(expression.span), end = tokens.end(expression.span); token < end;
       ++token) {
    if (!isVariable(tokens, token)) continue;
    const std::string word(tokens[token]);
    const bool selects = tokens[token + 1] == "." && tokens[token + 3] != "(";
    const auto qualified = localsByName_.find(selects ? fmt::format("{}.{}", word, tokens[token + 2]) : "");
    if (qualified != localsByName_.end()) {
      found.push_back({token, token + 3, qualified->second});
    } else if (const auto simple = localsByName_.find(word); simple != localsByName_.end()) {
      found.push_back({token, token + 1, simple->second});
    }
  }
  return found;
}

std::set<std::size_t> ThreadBlocks::observedParts(const ast::Expression& expression,
                                                  const Editor& tokens) const {
  using Is = ast::Expression::Kind;
  std::set<std::size_t> covered;
  for (const ast::Expression& observed : unit_.observed) {
    // Among operators, the same tokens need not be the same expression.
    if (observed.kind != Is::Name && observed.kind != Is::Select && observed.kind != Is::Call &&
        observed.kind != Is::Index)
      continue;
    const std::size_t first = tokens.begin(observed.span);
    const std::size_t length = tokens.end(observed.span) - first;
    for (std::size_t at = tokens.begin(expression.span); at + length <= tokens.end(expression.span); ++at) {
      std::size_t same = 0;
      while (same < length && tokens[at + same] == tokens[first + same]) ++same;
      if (same < length || tokens[at - 1] == ".") continue;
      while (same > 0) covered.insert(at + --same);
    }
  }
  return covered;
}

bool ThreadBlocks::looksInside(const ast::Expression& expression, const Editor& tokens) const {
  std::set<std::size_t> harmless = observedParts(expression, tokens);
  for (const Mention& mention : mentions(expression, tokens)) {
    if (mention.to > mention.from + 1) harmless.insert(mention.from + 1);
  }
  const auto isName = [&](std::size_t token) {
    const auto first = static_cast<unsigned char>(tokens[token][0]);
    return std::isalpha(first) != 0 || first == '_' || first == '$' || first >= 0x80;
  };
  for (std::size_t token = tokens.begin(expression.span) + 1, end = tokens.end(expression.span); token < end;
       ++token) {
    const bool goesIn = (tokens[token] == "." && isName(token + 1)) || tokens[token] == "[" ||
                        (tokens[token] == "(" && isName(token - 1));
    if (goesIn && !harmless.contains(token)) return true;
  }
  return false;
}

std::set<std::string> ThreadBlocks::noteNames(const ast::Expression& expression, const Editor& tokens,
                                              const std::set<std::size_t>& except) {
  std::set<std::string> named;
  for (const Mention& mention : mentions(expression, tokens)) {
    locals[mention.local].isNamed = true;
    if (!except.contains(mention.from)) named.insert(locals[mention.local].name);
  }
  for (std::size_t token = tokens.begin(expression.span), end = tokens.end(expression.span); token < end;
       ++token) {
    const std::string word(tokens[token]);
    if (isVariable(tokens, token) && hasField(word) && !except.contains(token)) named.insert(word);
  }
  return named;
}

std::vector<std::pair<std::string, ThreadBlocks::Shown>> ThreadBlocks::columns(
    const std::function<bool(const ThreadLocal&)>& isValue) const {
  std::vector<std::pair<std::string, Shown>> shown;
  for (const ast::Expression& expression : unit_.observed)
    shown.emplace_back(frontend::textOf(expression.span), &expression);
  for (std::size_t i = 0; i < locals.size(); ++i) {
    if (wanted_.contains(locals[i].name) || (unit_.observed.empty() && isValue(locals[i])))
      shown.emplace_back(locals[i].name, i);
  }
  const bool showsAll = shown.empty() && wanted_.empty();
  for (const ast::Variables& declaration : unit_.top.fields) {
    for (const ast::Declarator& field : declaration.declarators) {
      if (showsAll ? isPrimitive(declaration, field) : wanted_.contains(field.name.text))
        shown.emplace_back(field.name.text, &field);
    }
  }
  for (const ast::Expression* requirement : opaque_) {
    std::string text = frontend::textOf(requirement->span);
    if (std::ranges::none_of(shown, [&](const auto& column) { return column.first == text; }))
      shown.emplace_back(std::move(text), requirement);
  }
  return shown;
}

bool isValueClass(std::string_view name) {
  constexpr std::array<std::string_view, 9> kNames{"Boolean", "Byte",  "Short",  "Character", "Integer",
                                                   "Long",    "Float", "Double", "String"};
  return std::ranges::count(kNames, name) != 0;
}

bool isPrimitive(const ast::Variables& declaration, const ast::Declarator& variable) {
  constexpr std::array<std::string_view, 8> kNames{"boolean", "byte", "short", "char",
                                                   "int",     "long", "float", "double"};
  return variable.dimensions == 0 &&
         std::ranges::any_of(kNames, [&](std::string_view name) { return declaration.type.is(name); });
}

}  // namespace jmm::subject
