#pragma once

// Results that hold a wide random number, an identity hash or a time. One order gives other values than the
// next for no fault of the class's, so they cannot be compared. They show in a second reference that has
// other seeds and clocks.

#include <set>

#include "checker/explorer/classes/reference.hpp"

namespace jmm::explorer::classes {

/// Whether the machine has given the program any such value.
bool involvesChance(const vm::Runtime& vm);

/// The history's calls to which, in some order, the two references give different values. Throws
/// Reference::Forgot.
std::set<CallId> findCallsOfChance(Reference& usual, Reference& shifted, const History& history);

}  // namespace jmm::explorer::classes
