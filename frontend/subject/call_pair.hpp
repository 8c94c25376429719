#pragma once

#include <string>
#include <vector>

#include "frontend/subject/subject.hpp"

namespace jmm::subject {

/// Two calls of a bare class, each in a thread of its own, as the solver pairs them.
struct CallPair {
  Subject subject;
  std::vector<std::string> columns;  ///< Some of "r1", "r2" and "same".
  std::vector<std::string> thrown;   ///< The simple names of the exceptions that count as results.
};

}  // namespace jmm::subject
