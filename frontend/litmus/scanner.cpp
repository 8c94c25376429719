#include "frontend/litmus/scanner.hpp"

#include <LitmusParser.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "frontend/litmus/preamble.hpp"

namespace jmm::litmus {
namespace {

using Types = grammar::LitmusParser;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isHexDigit(char c) { return isDigit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'f'); }
bool startsWord(char c) { return ((c | ' ') >= 'a' && (c | ' ') <= 'z') || c == '_' || c == '.' || c == '%'; }

// Each of these is the length of what the text starts with, or 0.

std::size_t spaceIn(std::string_view text) {
  const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\f'; };
  if (static_cast<unsigned char>(text[0]) < 0x80)
    return std::ranges::find_if_not(text, isBlank) - text.begin();
  for (const std::string_view pasted : {"\u00A0", "\u2007", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(pasted)) return pasted.size();
  }
  return 0;
}

std::size_t numberIn(std::string_view text) {
  std::size_t sign = text[0] == '#' || text[0] == '$' ? 1 : 0;
  if (text.substr(sign).starts_with('-') || text.starts_with("#+")) ++sign;
  const std::string_view digits = text.substr(sign);
  if (digits.empty() || !isDigit(digits[0])) return 0;
  const bool isHex =
      digits.size() > 2 && digits[0] == '0' && (digits[1] | ' ') == 'x' && isHexDigit(digits[2]);
  return std::find_if_not(digits.begin() + (isHex ? 2 : 0), digits.end(), isHex ? isHexDigit : isDigit) -
         text.begin();
}

std::size_t wordIn(std::string_view text) {
  if (!startsWord(text[0])) return 0;
  return std::ranges::find_if_not(text, [](char c) { return startsWord(c) || isDigit(c) || c == '-'; }) -
         text.begin();
}

std::size_t stringIn(std::string_view text) {
  const std::size_t end = text[0] == '"' ? text.find_first_of("\"\n", 1) : std::string_view::npos;
  return end != std::string_view::npos && text[end] == '"' ? end + 1 : 0;
}

struct Lexeme {
  std::size_t type = 0;
  std::size_t length = 0;
};

/// The grammar's keywords and signs.
class Literals {
 public:
  explicit Literals(const antlr4::dfa::Vocabulary& vocabulary) {
    for (std::size_t type = 1; type <= vocabulary.getMaxTokenType(); ++type) {
      std::string text(vocabulary.getLiteralName(type));
      if (text.empty()) continue;
      text = text.substr(1, text.size() - 2);
      if (const std::size_t escape = text.find("\\\\"); escape != std::string::npos) text.erase(escape, 1);
      byFirst_.at(static_cast<unsigned char>(text[0])).emplace_back(text, type);
    }
  }

  /// The longest that the text starts with.
  [[nodiscard]] Lexeme in(std::string_view text) const {
    Lexeme best;
    for (const auto& [literal, type] : byFirst_.at(static_cast<unsigned char>(text[0]))) {
      if (literal.size() > best.length && text.starts_with(literal)) best = {type, literal.size()};
    }
    return best;
  }

 private:
  std::array<std::vector<std::pair<std::string, std::size_t>>, 256> byFirst_;
};

Lexeme lexemeIn(std::string_view text, const Literals& literals) {
  const Lexeme literal = literals.in(text);
  if (const std::size_t word = wordIn(text); word > literal.length) return {Types::WORD, word};
  if (literal.length > 0) return literal;
  if (const std::size_t number = numberIn(text)) return {Types::NUMBER, number};
  return {Types::STRING, stringIn(text)};
}

/// Brackets, and the labels of one cell, which nest in the grammar too.
class Nesting {
 public:
  /// False past the limit.
  bool admits(char c) {
    if (c == '(' || c == '[' || c == '{') ++depth_;
    if (c == ')' || c == ']' || c == '}') depth_ = std::max(0, depth_ - 1);
    labels_ = c == ':' ? labels_ + 1 : c == '|' || c == ';' || c == '=' || c == '>' ? 0 : labels_;
    return depth_ + labels_ <= kMaxNesting;
  }

 private:
  int depth_ = 0;
  int labels_ = 0;
};

}  // namespace

std::vector<std::unique_ptr<antlr4::Token>> scan(const SourceFile& file, std::size_t start) {
  static const Literals kLiterals(Types(nullptr).getVocabulary());
  std::vector<std::unique_ptr<antlr4::Token>> tokens;
  Span at = spanAt(file, start);
  const auto add = [&](std::size_t type, std::string_view text) {
    auto token = std::make_unique<antlr4::CommonToken>(type, std::string(text));
    token->setLine(at.line);
    token->setCharPositionInLine(at.column - 1);
    token->setStartIndex(1);
    token->setStopIndex(utf8::unchecked::distance(text.begin(), text.end()));
    tokens.push_back(std::move(token));
  };
  Nesting nesting;
  for (std::string_view rest = std::string_view(file.text).substr(start);
       !rest.empty() && !rest.starts_with("<<");) {
    const std::size_t offset = file.text.size() - rest.size();
    std::size_t length = std::max(spaceIn(rest), skipComment(file, offset, false) - offset);
    if (length == 0) {
      const Lexeme lexeme = lexemeIn(rest, kLiterals);
      if ((length = lexeme.length) == 0) throw InputError(spanAt(file, offset), describeStrayCharacter(at));
      if (!nesting.admits(rest[length - 1]))
        throw InputError(spanAt(file, offset),
                         fmt::format("this is nested deeper than the limit of {}", kMaxNesting));
      add(lexeme.type, rest.substr(0, length));
    }
    for (const auto* next = rest.begin(); next != rest.begin() + length;) {
      const bool endsLine = utf8::unchecked::next(next) == '\n';
      at.line += endsLine ? 1 : 0;
      at.column = endsLine ? 1 : at.column + 1;
    }
    rest.remove_prefix(length);
  }
  add(antlr4::Token::EOF, "");
  return tokens;
}

}  // namespace jmm::litmus
