#pragma once

// The values of literal tokens (JLS 3.10). Each throws InputError for one that Java rejects.

#include <string>
#include <utility>

#include "frontend/java/syntax/ast.hpp"

namespace jmm::frontend {

/// `negated` admits the magnitude of the most negative value.
std::pair<Type, Value> integerLiteral(const ast::Word& token, bool negated);
std::pair<Type, Value> realLiteral(const ast::Word& token);
/// A character, a string or a text block, with its quotes.
std::u16string quotedLiteral(const ast::Word& token);

/// A surrogate without its partner becomes '?', as when Java prints it.
std::string toUtf8(std::u16string_view text);
std::u16string toUtf16(const std::string& text);

}  // namespace jmm::frontend
