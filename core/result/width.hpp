#pragma once

#include <cstddef>

namespace jmm {

/// The columns of a terminal that a character takes: 2 for most East Asian ones, 0 for a combining mark.
std::size_t widthOfCharacter(char32_t character);

}  // namespace jmm
