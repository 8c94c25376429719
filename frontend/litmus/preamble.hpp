#pragma once

// The parts of a litmus file that have no grammar: the free text before the initial state, nested
// comments, and the scripts that may follow the condition.

#include <string>

#include "frontend/litmus/syntax.hpp"

namespace jmm::litmus {

struct Preamble {
  Architecture architecture;
  std::string name;
  std::size_t length;  ///< The bytes before the '{' of the initial state.
};

Preamble readPreamble(const SourceFile& file);

/// The text from byte `start` on, with a space for each character of a comment, so that every token keeps
/// its line and column. Refuses brackets that are nested too deeply for the parser.
std::string withoutComments(const SourceFile& file, std::size_t start);

Span spanAt(const SourceFile& file, std::size_t offset);

}  // namespace jmm::litmus
