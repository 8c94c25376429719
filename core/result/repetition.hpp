#pragma once

#include <string_view>

namespace jmm {

/// It ends a line of an outcome's output that a loop prints again and again.
constexpr std::string_view kRepeatedMark = " (repeated)";

}  // namespace jmm
