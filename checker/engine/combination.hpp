#pragma once

#include <string>
#include <vector>

#include "core/result/result.hpp"

namespace jmm::engine {

/// The models whose verdict is `incomplete`.
std::vector<std::string> undecidedModels(const TestResult& result);

/// Adds to `first` what the other engine found under its undecided models. Neither program was shrunk.
void combine(TestResult& first, TestResult second);

}  // namespace jmm::engine
