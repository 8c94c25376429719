#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"

namespace jmm::cli {

struct Input {
  std::string path;
  bool walked = false;  ///< Met in a folder, where a file that holds no test is skipped.
  /// Why this folder or list could not be read. It keeps its place, so that the others still run.
  std::optional<std::string> error;
};

/// The files that the arguments stand for, in order, with each folder's sorted by path.
std::vector<Input> findInputs(const std::vector<std::string>& arguments, Shard shard);

}  // namespace jmm::cli
