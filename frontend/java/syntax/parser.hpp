#pragma once

#include <string>

#include "core/result/errors.hpp"
#include "frontend/java/syntax/ast.hpp"

namespace jmm::frontend {

/// These throw InputError at the first syntax error. Several threads may call them at once.
ast::Unit parseUnit(const SourcePtr& source, const Deadline& deadline = {});
ast::Statement parseBlock(const SourceFile& source);
ast::Expression parseExpression(const SourceFile& source);

/// The text that a span covers, with each run of white space as one blank.
std::string textOf(const Span& span);

}  // namespace jmm::frontend
