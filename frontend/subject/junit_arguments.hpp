#pragma once

#include <vector>

#include "frontend/subject/junit_annotations.hpp"

namespace jmm::subject {

/// The sets of arguments of a @ParameterizedTest, in JUnit's order and converted to its parameters' types.
/// Throws NotSupported for a source or a conversion that takes code.
std::vector<std::vector<Constant>> argumentsOf(Outlines& outlines, const ClassOutline& owner,
                                               const MemberOutline& method);

}  // namespace jmm::subject
