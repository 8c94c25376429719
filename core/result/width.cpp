#include "core/result/width.hpp"

#include <utf8proc.h>

namespace jmm {

std::size_t widthOfCharacter(char32_t character) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character)));
}

}  // namespace jmm
