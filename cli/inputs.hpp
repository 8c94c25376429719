#pragma once

// From the arguments to the files that they stand for.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/answer.hpp"
#include "cli/options.hpp"

namespace jmm::cli {

struct Input {
  enum class Kind : std::uint8_t {
    Source,  ///< .java, .mj, or a named file with no extension of ours.
    Litmus,
    ClassFile,
    Classes,    ///< A jar, or a folder that holds class files and no sources.
    ClassName,  ///< Of --class. `path` is the name.
  };

  std::string path;
  Kind kind = Kind::Source;
  bool walked = false;  ///< Met in a folder, where a file that holds no test is skipped.
  /// Why this folder or list could not be read. It keeps its place, so that the others still run.
  std::optional<InputError> error;
};

struct Inputs {
  std::vector<Input> chosen;  ///< In order, with each folder's sorted by path.
  std::vector<Input> others;  ///< Those of the other shards.
  Skips skipped;              ///< What else the folders hold.
  bool isBatch = false;       ///< The arguments are more than one file.
};

Inputs findInputs(const Options& options);

/// Throws InputError if writing the page of --html would replace an input, or any file that is not a page.
void requireSafePage(const Options& options, const Inputs& inputs);

}  // namespace jmm::cli
