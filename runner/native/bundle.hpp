#pragma once

// Many tests in one program. Most of the time that a small harness takes to compile goes into the runtime,
// which a bundle compiles once.

#include <memory>
#include <string>
#include <vector>

#include "runner/native/harness.hpp"

namespace jmm::runner {

class Bundle {
 public:
  /// Whether it has room for the harness, and compiles it with the right effort. An empty one takes any.
  [[nodiscard]] bool takes(const NativeHarness& harness) const;
  /// Gives its number.
  std::size_t add(const NativeHarness& harness);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  /// "-O2"
  [[nodiscard]] const std::string& optimisation() const { return optimisation_; }
  /// What follows the runtime. The program's arguments are a test's number and the seconds to run it.
  [[nodiscard]] std::string source() const;

 private:
  std::size_t count_ = 0;
  std::size_t instructions_ = 0;
  std::string optimisation_;
  std::string code_;
};

}  // namespace jmm::runner
