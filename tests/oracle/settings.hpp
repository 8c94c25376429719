#pragma once

// JMMCHECK_SEED is the first seed, and JMMCHECK_COUNT the number of programs for each property.

#include <cstdint>
#include <cstdlib>
#include <string>

namespace oracle {

inline std::uint32_t setting(const char* name, std::uint32_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : static_cast<std::uint32_t>(std::stoul(text));
}

inline std::uint32_t firstSeed() { return setting("JMMCHECK_SEED", 1); }
inline std::uint32_t programCount(std::uint32_t usually) { return setting("JMMCHECK_COUNT", usually); }

}  // namespace oracle
