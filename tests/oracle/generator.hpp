#pragma once

#include <functional>

#include "ast.hpp"

namespace oracle {

enum class Family : std::uint8_t {
  /// Every construct. Each program draws a few features, so that each one is dense in some programs.
  General,
  /// No access modes and no fences, and mostly race-free.
  Disciplined,
  /// For the brute-force JLS: no loops and no access modes, values from 0 to 3, and mostly shapes in
  /// which a read comes before a write that another thread's read could see.
  Tiny,
};

/// The same seed gives the same program on every platform.
Program generate(Family family, std::uint32_t seed);

/// A program that still `fails`, and from which no one statement or thread can be taken.
Program minimise(Program program, const std::function<bool(const Program&)>& fails);

}  // namespace oracle
