#include "checker/solver/cat/cat_file.hpp"

#include <fmt/format.h>

#include "core/parsing/parsing.hpp"

namespace jmm::checker {
namespace {

/// The lexer's cost grows steeply with the depth of nested comments, so they are counted first.
void refuseDeepComments(const SourceFile& file) {
  constexpr int kDeepest = 20;
  int depth = 0;
  int line = 1;
  for (std::size_t i = 0; i + 1 < file.text.size(); ++i) {
    line += file.text[i] == '\n' ? 1 : 0;
    if (file.text.compare(i, 2, "*)") == 0) depth = std::max(depth - 1, 0);
    if (file.text.compare(i, 2, "(*") == 0 && ++depth > kDeepest) {
      throw InputError(Span{&file, line, 1}, fmt::format("comments are nested more than {} deep", kDeepest));
    }
  }
}

}  // namespace

CatFile::CatFile(SourcePtr source)
    : source_(std::move(source)),
      input_(source_->text),
      lexer_(&input_),
      tokens_(&lexer_),
      parser_(&tokens_) {
  const auto turn = syntax::takeTurn();
  refuseDeepComments(*source_);
  syntax::ThrowingListener listener(*source_);
  lexer_.removeErrorListeners();
  lexer_.addErrorListener(&listener);
  parser_.removeErrorListeners();
  parser_.addErrorListener(&listener);
  tokens_.fill();
  refuseWhatNoRuleTakes();
  parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  tree_ = parser_.model();
  lexer_.removeErrorListeners();
  parser_.removeErrorListeners();
}

void CatFile::refuseWhatNoRuleTakes() {
  // Brackets, and the words that open an expression which runs to the end of the enclosing one.
  int depth = 0;
  std::vector<int> opened;
  std::string previous;
  for (const antlr4::Token* token : tokens_.getTokens()) {
    const std::string text = token->getText();
    const Span span = syntax::spanOf(*source_, *token);
    if (text == "catdep") {
      throw InputError(span,
                       "a model that computes its own dependencies (catdep) is not supported: it needs "
                       "register-level events. For today's Armv8 model use --model arm");
    }
    if (token->getType() == grammar::CatLexer::UNSUPPORTED) {
      throw InputError(span, fmt::format("'{}' is not supported", text == "from" ? "with ... from" : text));
    }
    if (text == "let" && opened.empty() && previous != "in" && previous != "=" && previous != "->" &&
        previous != "try" && previous != "with") {
      depth = 0;
    }
    if (text == "(" || text == "[" || text == "begin" || text == "if" || text == "procedure") {
      opened.push_back(depth++);
    } else if (text == "in" || text == "fun" || text == "try" || text == "not" ||
               (text == "let" && previous == "=")) {
      ++depth;
    } else if (text == "then" && !opened.empty()) {
      opened.pop_back();
    } else if ((text == ")" || text == "]" || text == "end") && !opened.empty()) {
      depth = opened.back();
      opened.pop_back();
    }
    if (depth > kMaxNesting)
      throw InputError(span, fmt::format("nesting is deeper than the limit of {}", kMaxNesting));
    previous = text;
  }
}

}  // namespace jmm::checker
