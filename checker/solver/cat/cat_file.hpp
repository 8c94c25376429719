#pragma once

#include <memory>

#include "CatLexer.h"
#include "CatParser.h"
#include "core/result/source.hpp"

namespace jmm::checker {

/// The parse tree of one .cat file, with everything that it points into.
class CatFile {
 public:
  /// Throws InputError.
  explicit CatFile(SourcePtr source);

  [[nodiscard]] const SourceFile& source() const { return *source_; }
  [[nodiscard]] grammar::CatParser::ModelContext& tree() const { return *tree_; }

 private:
  void refuseWhatNoRuleTakes();

  SourcePtr source_;
  antlr4::ANTLRInputStream input_;
  grammar::CatLexer lexer_;
  antlr4::CommonTokenStream tokens_;
  grammar::CatParser parser_;
  grammar::CatParser::ModelContext* tree_ = nullptr;
};

}  // namespace jmm::checker
