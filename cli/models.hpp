#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "checker/solver/checker.hpp"
#include "cli/options.hpp"

namespace jmm::cli {

/// The models of an invocation, each loaded once and only if a test needs it.
class Models {
 public:
  /// Throws InputError for a model that the options name and that cannot be loaded.
  explicit Models(const Options& options);

  /// Those that the options name, or else the default for a test in the instructions of `target`.
  [[nodiscard]] std::vector<std::string> namesFor(Target target) const;
  /// That of --target, or else those of the named models, or else those of the default ones.
  [[nodiscard]] std::vector<Target> machines() const;
  checker::ModelPtr load(const std::string& name);

 private:
  const Options& options_;
  std::mutex mutex_;
  std::map<std::string, checker::ModelPtr> loaded_;
};

}  // namespace jmm::cli
