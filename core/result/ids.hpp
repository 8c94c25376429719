#pragma once

#include <cstddef>
#include <cstdint>

namespace jmm {

/// One memory location.
enum class CellId : std::uint32_t {};

/// An id's place in the table that it indexes.
template <class Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

}  // namespace jmm
