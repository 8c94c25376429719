#pragma once

// JUnit 4 and 5 tests, each as the calls that JUnit would make if it ran that test alone.

#include <vector>

#include "frontend/subject/discovery.hpp"

namespace jmm::subject {

/// The tests that JUnit runs for this class: its own, those it inherits, and those of its @Nested classes.
/// Each set of arguments makes a test of its own, "Class.method[1]".
std::vector<Found> findJunitTests(Outlines& outlines, const ClassOutline& owner);

}  // namespace jmm::subject
