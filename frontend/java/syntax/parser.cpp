#include "frontend/java/syntax/parser.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include "JavaLexer.h"
#include "core/parsing/parsing.hpp"
#include "frontend/java/syntax/builder.hpp"
#include "frontend/java/syntax/escapes.hpp"

namespace jmm::frontend {
namespace {

using grammar::JavaLexer;
using grammar::JavaParser;

/// Stops the parser's recursion in constructs that nest without brackets, such as `a = b = c`, and
/// the parser itself at the deadline.
class DepthGuard : public antlr4::tree::ParseTreeListener {
 public:
  DepthGuard(const SourceFile& file, const Deadline& deadline) : file_(file), deadline_(deadline) {}

  void enterEveryRule(antlr4::ParserRuleContext* rule) override {
    constexpr int kRulesPerLevel = 12;
    if (++rules_ % 1024 == 0) deadline_.check();
    if (++depth_ > kMaxNesting * kRulesPerLevel) throwTooDeep(syntax::spanOf(file_, *rule->getStart()));
  }
  void exitEveryRule(antlr4::ParserRuleContext* /*rule*/) override { --depth_; }
  void visitTerminal(antlr4::tree::TerminalNode* /*node*/) override {}
  void visitErrorNode(antlr4::tree::ErrorNode* /*node*/) override {}

 private:
  const SourceFile& file_;
  const Deadline& deadline_;
  int depth_ = 0;
  std::size_t rules_ = 0;
};

/// Reports a lexer's error in a translated text at the place where it was written.
class OriginListener : public syntax::ThrowingListener {
 public:
  OriginListener(const SourceFile& file, const std::optional<Translation>& translation)
      : ThrowingListener(file), translation_(translation) {}

  void syntaxError(antlr4::Recognizer* recognizer, antlr4::Token* token, size_t line, size_t column,
                   const std::string& message, std::exception_ptr error) override {
    if (token == nullptr && translation_) {
      const auto& origin = translation_->origins.at(static_cast<JavaLexer*>(recognizer)->tokenStartCharIndex);
      line = origin.line;
      column = origin.column;
    }
    ThrowingListener::syntaxError(recognizer, token, line, column, message, error);
  }

 private:
  const std::optional<Translation>& translation_;
};

/// Gives the tokens of a translated text the places where they were written.
void moveToOrigins(const std::vector<antlr4::Token*>& tokens, const Translation& translation) {
  for (antlr4::Token* lexed : tokens) {
    auto* token = static_cast<antlr4::CommonToken*>(lexed);
    const Translation::Origin& origin = translation.origins.at(token->getStartIndex());
    token->setText(token->getText());
    token->setStopIndex(translation.origins.at(token->getStopIndex() + 1).index - 1);
    token->setStartIndex(origin.index);
    token->setLine(origin.line);
    token->setCharPositionInLine(origin.column);
  }
}

/// Prediction looks ahead through brackets before any rule is entered, so they are
/// counted first.
void checkTokens(const SourceFile& file, const std::vector<antlr4::Token*>& tokens) {
  int brackets = 0;
  int angles = 0;

  for (antlr4::Token* token : tokens) {
    if (token->getType() == JavaLexer::OpenComment) {
      throw InputError(syntax::spanOf(file, *token), "this comment is not closed");
    }
    const std::string text = token->getType() != JavaLexer::Identifier ? token->getText() : "";
    if (text.size() != 1) continue;
    const char c = text[0];
    if (c == '(' || c == '[' || c == '{') ++brackets;
    if (c == ')' || c == ']' || c == '}') --brackets;
    if (c == '<') ++angles;
    if (c == '>') angles = std::max(0, angles - 1);
    if (c == ';' || c == '(' || c == ')' || c == '{' || c == ':' || c == '=') angles = 0;

    if (brackets > kMaxNesting || angles > kMaxNesting) {
      throwTooDeep(syntax::spanOf(file, *token));
    }
  }
}

template <class Context, class Build>
void parse(const SourceFile& file, const Deadline& deadline, Context* (JavaParser::*rule)(),
           const Build& build) {
  const auto turn = syntax::takeTurn();
  const std::optional<Translation> translation = translateEscapes(file.text);
  std::string text = translation ? translation->text : file.text;
  // The runtime drops a leading byte-order mark, which would shift every index.
  if (text.starts_with("\uFEFF")) text.replace(0, 3, " ");
  OriginListener listener(file, translation);
  antlr4::ANTLRInputStream input(text);
  JavaLexer lexer(&input);
  lexer.removeErrorListeners();
  lexer.addErrorListener(&listener);
  antlr4::CommonTokenStream tokens(&lexer);
  constexpr std::size_t kBatch = 1024;
  for (std::size_t count = 0; tokens.LA(1) != antlr4::Token::EOF; tokens.consume()) {
    if (++count % kBatch == 0) deadline.check();
  }
  tokens.seek(0);
  if (translation) moveToOrigins(tokens.getTokens(), *translation);
  checkTokens(file, tokens.getTokens());

  JavaParser parser(&tokens);
  DepthGuard guard(file, deadline);
  parser.addParseListener(&guard);
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<antlr4::BailErrorStrategy>());
  auto* simulator = parser.getInterpreter<antlr4::atn::ParserATNSimulator>();
  simulator->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  Context* tree = nullptr;
  try {
    tree = (parser.*rule)();
  } catch (const antlr4::ParseCancellationException&) {
    parser.reset();
    parser.addErrorListener(&listener);
    parser.setErrorHandler(std::make_shared<antlr4::DefaultErrorStrategy>());
    simulator->setPredictionMode(antlr4::atn::PredictionMode::LL);
    tree = (parser.*rule)();
  }
  Builder builder(file, tokens, deadline);
  build(builder, tree);
}

}  // namespace

void throwTooDeep(const Span& span) {
  throw InputError(span, fmt::format("the nesting here is deeper than the limit of {}", kMaxNesting));
}

ast::Unit parseUnit(const SourcePtr& source, const Deadline& deadline) {
  ast::Unit unit;
  unit.source = source;
  parse(*source, deadline, &JavaParser::unit,
        [&](Builder& builder, auto* tree) { builder.fill(unit, tree); });
  return unit;
}

ast::Statement parseBlock(const SourceFile& source) {
  ast::Statement result;
  parse(source, {}, &JavaParser::soleBlock,
        [&](Builder& builder, auto* tree) { result = builder.block(tree->block()); });
  return result;
}

ast::Expression parseExpression(const SourceFile& source) {
  ast::Expression result;
  parse(source, {}, &JavaParser::soleExpression,
        [&](Builder& builder, auto* tree) { result = builder.expression(tree->expression()); });
  return result;
}

std::string textOf(const Span& span) {
  const std::string_view all = span.file->text;
  auto at = all.begin() + (span.file->line(span.line).data() - all.data());
  utf8::advance(at, span.column - 1, all.end());
  std::string text;
  for (int line = span.line, column = span.column;
       at != all.end() && (line < span.endLine || column < span.endColumn); ++column) {
    const char32_t c = utf8::next(at, all.end());
    if (c == '\n') {
      ++line;
      column = 0;
    }
    if (c > ' ' && c != U'\u00A0' && c != U'\u3000') {
      utf8::append(c, std::back_inserter(text));
    } else if (!text.ends_with(' ')) {
      text += ' ';
    }
  }
  return text;
}

}  // namespace jmm::frontend
