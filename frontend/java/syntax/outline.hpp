#pragma once

#include <map>
#include <string>
#include <string_view>

namespace jmm::frontend {

/// A library file with its methods' bodies taken out. A program calls few of a class's methods, and
/// parsing them all would take longer than checking a small test.
struct Outline {
  std::string text;  ///< With `{}` for each body, on its own line.
  /// By the line and column of that `{`. Each is padded with line ends to keep its line numbers.
  std::map<std::pair<int, int>, std::string> bodies;
};

/// The library is ASCII, and outside bodies it has `) {` only where one begins.
Outline outlineOf(std::string_view source);

}  // namespace jmm::frontend
