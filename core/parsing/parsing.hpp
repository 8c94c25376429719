#pragma once

// What the three ANTLR parsers share: spans, and errors that become located diagnostics.

#include <antlr4-runtime.h>

#include <mutex>
#include <string>

#include "core/result/errors.hpp"

namespace jmm::syntax {

/// Lexers and parsers share the runtime's tables, which older runtimes guard badly: with a lock for each
/// character, and in places with none. Taking turns is both safe and faster.
[[nodiscard]] std::unique_lock<std::mutex> takeTurn();

Span spanOf(const SourceFile& file, const antlr4::Token& token);
Span spanOf(const SourceFile& file, antlr4::ParserRuleContext& rule);

/// Throws an InputError at the first error of a lexer or a parser. For a character that belongs to no
/// token, it names the character and the cure.
class ThrowingListener : public antlr4::BaseErrorListener {
 public:
  explicit ThrowingListener(const SourceFile& file) : file_(file) {}

  void syntaxError(antlr4::Recognizer* recognizer, antlr4::Token* token, size_t line, size_t column,
                   const std::string& message, std::exception_ptr error) override;

 private:
  const SourceFile& file_;
};

}  // namespace jmm::syntax
