#pragma once

// The tokens of grammar/Litmus.g4. ANTLR's own lexer takes a lock for each character, and so cost a small
// test about as much as its whole search.
//
//     NUMBER  12, 0x1f, -1, #1, #-1, #+1, $1
//     WORD    a letter or one of _ . %, and then also digits and -
//     STRING  "within one line"

#include <antlr4-runtime.h>

#include "core/result/source.hpp"

namespace jmm::litmus {

/// From byte `start` up to the end or to a script that follows the condition. Throws InputError for a stray
/// character, and for nesting that is too deep for the parser.
std::vector<std::unique_ptr<antlr4::Token>> scan(const SourceFile& file, std::size_t start);

}  // namespace jmm::litmus
