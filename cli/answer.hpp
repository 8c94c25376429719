#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jmm::cli {

/// From best to worst. The worst of all tests and models gives the exit code.
enum class Status : std::uint8_t { Holds, Incomplete, Violated, BadInput, Refuted, Fault };

constexpr int exitCodeOf(Status status) {
  switch (status) {
    case Status::Holds: return 0;
    case Status::Violated: return 1;
    case Status::BadInput: return 2;
    case Status::Incomplete: return 3;
    case Status::Refuted: return 4;
    case Status::Fault: break;
  }
  return 70;
}

/// All that is kept of one test, or of a file that gave none, until it is its turn to be printed.
struct Answer {
  Status status = Status::Holds;
  std::string output;
  std::string errors;
  /// If the models differ on the test, the cells of its line in the summary.
  std::vector<std::string> difference;
};

}  // namespace jmm::cli
