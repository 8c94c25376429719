#pragma once

// The parts of a litmus file that have no grammar: the free text before the initial state, and nested
// comments.

#include <string>

#include "frontend/litmus/syntax.hpp"

namespace jmm::litmus {

struct Preamble {
  Architecture architecture;
  std::string name;
  std::size_t length;  ///< The bytes before the '{' of the initial state.
};

Preamble readPreamble(const SourceFile& file);

/// The end of the comment at byte `at`, or `at` if none starts there. herd7 skips the lines of a preamble
/// one by one, so there a comment that is never closed ends with its line.
std::size_t skipComment(const SourceFile& file, std::size_t at, bool inPreamble);

Span spanAt(const SourceFile& file, std::size_t offset);

}  // namespace jmm::litmus
