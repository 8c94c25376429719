#pragma once

// Runs the tests of many files on several threads and hands back their answers in order.

#include <functional>
#include <optional>
#include <vector>

#include "cli/answer.hpp"
#include "cli/console.hpp"

namespace jmm::cli {

using Task = std::function<Answer()>;

struct Batch {
  std::size_t files = 0;
  std::size_t jobs = 1;
  /// Reads one file and gives a task for each test in it.
  std::function<std::vector<Task>(std::size_t file)> load;
  /// Called for one answer at a time, in the order of the files and their tests.
  std::function<void(const Answer&)> deliver;
  /// For the progress line: the files that `load` reads at a time, and all of them.
  std::size_t groupSize = 1;
  std::optional<std::size_t> total;
};

/// The same batch in groups of files. A group's tasks all run as it is loaded, and only then does the
/// Answer::rest of each. `batch` must outlive it.
Batch inGroups(const Batch& batch);

/// Returns when all is delivered. If a callback throws, no more work starts and this throws the same.
/// Only a bounded number of answers wait for their turn, so memory does not grow with the batch.
void runBatch(const Batch& batch, Console& console);

}  // namespace jmm::cli
