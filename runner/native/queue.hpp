#pragma once

// Compiles harnesses for this machine and runs them. Those that are waiting are compiled together.

#include <memory>
#include <mutex>
#include <vector>

#include "runner/native/harness.hpp"

namespace jmm::runner {

/// Several threads may use it at once.
class NativeQueue {
 public:
  struct Job;
  /// Dropping it takes the harness out of the queue.
  using Ticket = std::shared_ptr<Job>;

  Ticket add(NativeHarness harness);
  /// `test` is that of the ticket's harness. Throws InputError as runNative does.
  Run run(const Ticket& ticket, const Test& test, const RunOptions& options);

 private:
  /// Compiles the job, and with it as many of the waiting ones as fit.
  void compile(const Ticket& first);

  std::mutex mutex_;
  std::vector<std::weak_ptr<Job>> waiting_;
};

/// The test's harness for this machine. Throws InputError if no harness runs here.
NativeHarness harnessForHost(const Test& test, const Bounds& bounds);

}  // namespace jmm::runner
