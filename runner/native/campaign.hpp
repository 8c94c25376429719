#pragma once

// A folder of harnesses that builds and runs on a machine without jmmcheck.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/native/bundle.hpp"

namespace jmm::runner {

class Campaign {
 public:
  /// Throws InputError unless the folder is new or empty. `seconds` is the default for each test.
  Campaign(std::filesystem::path folder, double seconds);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;
  /// Removes the files of a campaign that was not finished.
  ~Campaign();

  /// Both throw InputError if a file cannot be written. All harnesses must be for one machine.
  void add(const NativeHarness& harness);
  void finish();

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void write(const std::string& name, std::string_view text);
  void closeBundle();

  std::filesystem::path folder_;
  double seconds_;
  std::optional<Target> target_;
  Bundle bundle_;
  std::size_t bundles_ = 0;
  std::size_t size_ = 0;
  std::string list_;   ///< A line for each test.
  std::string rules_;  ///< The Makefile's line for each bundle.
  std::vector<std::filesystem::path> unfinished_;
};

}  // namespace jmm::runner
