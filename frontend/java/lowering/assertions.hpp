#pragma once

#include <vector>

#include "frontend/java/lowering/pass.hpp"

namespace jmm::frontend {

/// The `assert` statements in the user's files, with the pass's own registers. One that the pass never met is
/// left out if it belongs to another test.
std::vector<Assertion> listAssertions(const Pass& pass);

}  // namespace jmm::frontend
