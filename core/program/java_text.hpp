#pragma once

#include <string>
#include <string_view>

#include "core/program/arithmetic.hpp"

namespace jmm {

/// A primitive as String.valueOf prints it.
std::string printValue(Type type, Value value);

/// Whether formatValue and formatText know this java.util.Formatter specifier for this type: the
/// conversions s, b, c, d, x, X and f, with a width, a precision and the flags `-`, `0`, `+` and `,`.
bool canFormat(std::string_view specifier, Type type);

std::string formatValue(std::string_view specifier, Type type, Value value);
std::string formatText(std::string_view specifier, std::string text);

}  // namespace jmm
