#include "core/parsing/parsing.hpp"

#include <fmt/format.h>

namespace jmm::syntax {

std::unique_lock<std::mutex> takeTurn() {
  static std::mutex tables;
  return std::unique_lock(tables);
}

Span spanOf(const SourceFile& file, const antlr4::Token& token) {
  const int line = static_cast<int>(token.getLine());
  const int column = static_cast<int>(token.getCharPositionInLine()) + 1;
  const int length = static_cast<int>(token.getStopIndex() + 1 - token.getStartIndex());
  return {&file, line, column, line, column + length};
}

Span spanOf(const SourceFile& file, antlr4::ParserRuleContext& rule) {
  Span span = spanOf(file, *rule.getStart());
  if (rule.getStop() != nullptr && rule.getStop()->getTokenIndex() > rule.getStart()->getTokenIndex()) {
    const Span last = spanOf(file, *rule.getStop());
    span.endLine = last.endLine;
    span.endColumn = last.endColumn;
  }
  return span;
}

void ThrowingListener::syntaxError(antlr4::Recognizer* /*recognizer*/, antlr4::Token* token, size_t line,
                                   size_t column, const std::string& message, std::exception_ptr /*error*/) {
  if (token == nullptr) {
    const Span span{&file_, static_cast<int>(line), static_cast<int>(column) + 1};
    throw InputError(span, describeStrayCharacter(span));
  }
  const bool atEnd = token->getType() == antlr4::Token::EOF;
  std::string text = atEnd ? "unexpected end of file" : fmt::format("unexpected '{}'", token->getText());
  // ANTLR's list of expected tokens helps only while it is short.
  if (const auto at = message.rfind(" expecting "); at != std::string::npos && message.size() - at < 40) {
    text += ", expecting " + message.substr(at + 11);
  } else if (message.starts_with("missing '")) {
    text += ", expecting " + message.substr(8, message.find(" at ") - 8);
  }
  throw InputError(spanOf(file_, *token), text);
}

}  // namespace jmm::syntax
