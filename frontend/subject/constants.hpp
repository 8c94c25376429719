#pragma once

// The constants that tests pass as arguments.

#include <optional>
#include <string>
#include <string_view>

#include "frontend/subject/subject.hpp"

namespace jmm::subject {

/// The letter of a primitive type or of the one that a box holds; 0 for any other descriptor.
char primitiveOf(std::string_view descriptor);

Constant stringConstant(std::string text);
/// `value` as the primitive or the box that `descriptor` names.
Constant wholeConstant(std::string_view descriptor, std::int64_t value);
Constant realConstant(std::string_view descriptor, double value);
/// That of a primitive or a box.
double numberOf(const Constant& constant);

/// As Java source, in a form that an overload for its very type takes: `1L`, `Integer.valueOf(1)`.
std::string sourceOf(const Constant& constant);
/// As a report shows it: `1`, `"a"`, `RED`.
std::string textOf(const Constant& constant);

/// A type as Java source, with dots throughout.
std::string sourceOfType(std::string_view descriptor);

}  // namespace jmm::subject
