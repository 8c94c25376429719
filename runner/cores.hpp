#pragma once

// What the two back ends share while a harness runs.

#include <fmt/format.h>

#include <mutex>

#include "runner/runner.hpp"

namespace jmm::runner {

/// A harness spins on every core, so two at once would only spoil each other's yield. Under -j, runs wait
/// here for their turn.
inline std::unique_lock<std::mutex> takeCores() {
  static std::mutex cores;
  return std::unique_lock(cores);
}

inline void report(const RunOptions& options, const std::string& activity) {
  if (options.progress) options.progress(activity);
}

/// Reports the time that a harness has run.
inline std::function<void(double)> ticker(const RunOptions& options) {
  return [&options](double seconds) {
    report(options, seconds < options.seconds
                        ? fmt::format("running, {:g} of {:g} s", seconds, options.seconds)
                        : "running");
  };
}

}  // namespace jmm::runner
