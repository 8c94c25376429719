#include "checker/solver/cat/cat_file.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "core/parsing/parsing.hpp"

namespace jmm::checker {
namespace {

/// Each character of a comment becomes a space. Comments nest, which would slow ANTLR's lexer tenfold.
std::string withBlankComments(const SourceFile& file) {
  std::u32string text = utf8::utf8to32(file.text);
  const auto isAt = [&](std::size_t at, std::u32string_view start) {
    return text.compare(at, start.size(), start) == 0;
  };
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    if (isAt(at, U"//") || isAt(at, U"#")) end = std::min(text.find('\n', at), text.size());
    for (int depth = 0; end < text.size() && (depth > 0 || isAt(end, U"(*"));) {
      const int change = isAt(end, U"(*") ? 1 : isAt(end, U"*)") ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
      if (depth == 0 || end < text.size()) continue;
      const std::u32string_view before = std::u32string_view(text).substr(0, at);
      throw InputError(Span{&file, static_cast<int>(std::ranges::count(before, '\n')) + 1,
                            static_cast<int>(at - before.rfind('\n'))},
                       "this comment is not closed");
    }
    if (end == at) at = (text[at] == '"' ? std::min(text.find('"', at + 1), text.size()) : at) + 1;
    for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
  }
  return utf8::utf32to8(text);
}

}  // namespace

CatFile::CatFile(SourcePtr source)
    : source_(std::move(source)),
      input_(withBlankComments(*source_)),
      lexer_(&input_),
      tokens_(&lexer_),
      parser_(&tokens_) {
  const auto turn = syntax::takeTurn();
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
