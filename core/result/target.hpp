#pragma once

#include <cstdint>

namespace jmm {

/// Whose instructions a program holds.
enum class Target : std::uint8_t { Java, X86, Arm };

}  // namespace jmm
