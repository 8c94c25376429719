#pragma once

// From the files that jmmcheck reads to files that javac reads, but for the marks that
// embedded/jvm/Javac.java fills in.

#include <string>
#include <vector>

#include "frontend/java/syntax/ast.hpp"
#include "frontend/subject/editor.hpp"

namespace jmm::runner {

using subject::Editor;
using subject::javaString;
using subject::javaTextBlocks;

/// The class that holds a file's top-level members and thread blocks, with its classes.
constexpr std::string_view kWrapper = "$Mj";

bool needsWrapper(const frontend::ast::Unit& unit);

/// Adds the implicit imports, drops jcstress's annotations and catches System.exit. With `wrap`, the wrapper
/// gets `$thread0()` and so on for the thread blocks, and `$observe()`, which gives the columns, then the
/// question, then the requirements. The columns' names matter where the file has no `observe`.
std::string translate(const frontend::ast::Unit& unit, Editor editor, bool wrap,
                      const std::vector<std::string>& columns);

/// A thread block's name, as the checker gives it.
std::string nameOfBlock(const frontend::ast::Unit& unit, std::size_t block);

/// The source of a jcstress result class such as II_Result, or empty for any other word.
std::string resultClass(std::string_view name);

}  // namespace jmm::runner
