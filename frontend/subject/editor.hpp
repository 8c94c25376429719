#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/result/source.hpp"

namespace jmm::subject {

/// Rewrites a Java source token by token. Every token stays on its line, so that class files and stack
/// traces name the user's lines. The spaces that web pages leave become plain blanks.
class Editor {
 public:
  explicit Editor(const SourceFile& source);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }
  /// As first written; empty past either end. A word or a literal is one token, and so is each other
  /// character.
  [[nodiscard]] std::string_view operator[](std::size_t token) const;

  /// The token at which a span starts, and the one after its end.
  [[nodiscard]] std::size_t begin(const Span& span) const { return find(span.line, span.column); }
  [[nodiscard]] std::size_t end(const Span& span) const { return find(span.endLine, span.endColumn); }
  /// The first `wanted` at or after `from` that is outside all brackets opened since, or size().
  [[nodiscard]] std::size_t next(std::size_t from, std::string_view wanted) const;
  /// The tokens from `from` up to `to`, with blanks where there was space.
  [[nodiscard]] std::string joined(std::size_t from, std::size_t to) const;

  void insertBefore(std::size_t token, std::string_view text) { tokens_.at(token).before += text; }
  /// The tokens from `from` up to `to` give way to `text`.
  void replace(std::size_t from, std::size_t to, std::string_view text);
  void prepend(std::string_view text) { front_ += text; }
  void append(std::string_view text) { back_ += text; }

  [[nodiscard]] std::string text() const;
  /// Where a token starts in the source.
  [[nodiscard]] Span spanOf(std::size_t token) const;
  /// The place in the source that gave rise to the character at this line and column of text().
  [[nodiscard]] Span origin(int line, int column) const;

 private:
  struct Token {
    std::string space;
    std::string original;
    int line;
    int column;
    std::string before;
    std::string now;
  };

  [[nodiscard]] std::size_t find(int line, int column) const;

  const SourceFile* source_;
  std::vector<Token> tokens_;
  std::string lastSpace_;
  std::string front_;
  std::string back_;
};

/// A Java string literal of ASCII characters with this UTF-8 text.
std::string javaString(std::string_view text);

}  // namespace jmm::subject
