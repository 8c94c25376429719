#include "frontend/subject/editor.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <utility>

namespace jmm::subject {
namespace {

/// As in grammar/Java.g4.
bool isSpace(char32_t c) {
  return c <= U' ' || (c >= U'\u2000' && c <= U'\u200D') ||
         std::u32string_view(U"\u00A0\u1680\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF").find(c) !=
             std::u32string_view::npos;
}

bool isWordPart(char32_t c) {
  return c < 0x80 ? std::isalnum(static_cast<int>(c)) != 0 || c == U'_' || c == U'$' : !isSpace(c);
}

/// The length of the comment or the one space that `text` starts with, or 0.
std::size_t spaceLength(std::u32string_view text) {
  if (text.starts_with(U"//")) return std::min(text.find(U'\n'), text.size());
  if (text.starts_with(U"/*")) return std::min(text.find(U"*/", 2), text.size() - 2) + 2;
  return isSpace(text[0]) ? 1 : 0;
}

std::size_t tokenLength(std::u32string_view text) {
  if (text[0] == U'"' || text[0] == U'\'') {
    const std::u32string_view quote = text.substr(0, text.starts_with(U"\"\"\"") ? 3 : 1);
    std::size_t place = quote.size();
    while (place < text.size() && !text.substr(place).starts_with(quote))
      place += text[place] == U'\\' ? 2 : 1;
    return std::min(place + quote.size(), text.size());
  }
  return std::max<std::size_t>(1, std::find_if_not(text.begin(), text.end(), isWordPart) - text.begin());
}

/// One UTF-16 unit inside a literal. Java reads \u000a as a real line end, so control characters are octal.
std::string escaped(char16_t unit) {
  const auto code = static_cast<unsigned>(unit);
  if (unit == u'"' || unit == u'\\') return {'\\', static_cast<char>(unit)};
  return code < 0x20   ? fmt::format("\\{:03o}", code)
         : code < 0x7F ? std::string(1, static_cast<char>(unit))
                       : fmt::format("\\u{:04x}", code);
}

std::u16string unitsOf(std::string_view text) {
  return utf8::utf8to16(utf8::replace_invalid(std::string(text)));
}

}  // namespace

Editor::Editor(const SourceFile& source) : source_(&source) {
  const std::u32string all = utf8::utf8to32(source.text);
  std::string space;
  int line = 1;
  int column = 1;
  for (std::u32string_view rest = all; !rest.empty();) {
    const std::size_t blank = spaceLength(rest);
    const std::u32string_view piece = rest.substr(0, blank != 0 ? blank : tokenLength(rest));
    rest.remove_prefix(piece.size());
    if (blank == 0) {
      const std::string word = utf8::utf32to8(std::u32string(piece));
      tokens_.push_back({std::exchange(space, {}), word, line, column, "", word});
    } else {
      space += blank == 1 && piece[0] != U'\n' ? " " : utf8::utf32to8(std::u32string(piece));
    }
    for (const char32_t c : piece) {
      line += c == U'\n' ? 1 : 0;
      column = c == U'\n' ? 1 : column + 1;
    }
  }
  lastSpace_ = std::move(space);
}

std::string_view Editor::operator[](std::size_t token) const {
  return token < tokens_.size() ? std::string_view(tokens_[token].original) : std::string_view();
}

std::size_t Editor::find(int line, int column) const {
  const auto found = std::partition_point(tokens_.begin(), tokens_.end(), [&](const Token& token) {
    return std::pair(token.line, token.column) < std::pair(line, column);
  });
  return static_cast<std::size_t>(found - tokens_.begin());
}

std::size_t Editor::next(std::size_t from, std::string_view wanted) const {
  for (int depth = 0; from < size(); ++from) {
    const std::string_view token = (*this)[from];
    if (depth <= 0 && token == wanted) break;
    if (token == "(" || token == "[" || token == "{") ++depth;
    if (token == ")" || token == "]" || token == "}") --depth;
  }
  return from;
}

std::string Editor::joined(std::size_t from, std::size_t to) const {
  std::string text;
  for (; from < to && from < size(); ++from)
    text += (tokens_[from].space.empty() ? "" : " ") + tokens_[from].original;
  return text;
}

void Editor::replace(std::size_t from, std::size_t to, std::string_view text) {
  for (std::size_t token = from; token < to && token < size(); ++token) {
    const std::string& original = tokens_[token].original;
    tokens_[token].now = std::string(token == from ? text : "") +
                         std::string(std::count(original.begin(), original.end(), '\n'), '\n');
  }
}

std::string Editor::text() const {
  std::string text = front_;
  for (const Token& token : tokens_) text.append(token.space).append(token.before).append(token.now);
  return text + lastSpace_ + '\n' + back_;
}

Span Editor::spanOf(std::size_t token) const {
  if (token >= size()) return {source_, 1, 1, 1, 1};
  return {source_, tokens_[token].line, tokens_[token].column, tokens_[token].line,
          tokens_[token].column + 1};
}

Span Editor::origin(int line, int column) const {
  std::pair at(1, 1);
  const auto pass = [&](std::string_view text) {
    for (const char byte : text) {
      const bool continues = (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
      at = byte == '\n' ? std::pair(at.first + 1, 1) : std::pair(at.first, at.second + (continues ? 0 : 1));
    }
  };
  pass(front_);
  for (std::size_t token = 0; token < size(); ++token) {
    for (const std::string* text : {&tokens_[token].space, &tokens_[token].before, &tokens_[token].now})
      pass(*text);
    if (at > std::pair(line, column)) return spanOf(token);
  }
  return spanOf(size() - 1);
}

std::string javaString(std::string_view text) {
  std::string literal = "\"";
  for (const char16_t unit : unitsOf(text)) literal += escaped(unit);
  return literal + '"';
}

}  // namespace jmm::subject
