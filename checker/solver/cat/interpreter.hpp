#pragma once

#include "checker/solver/cat/model.hpp"
#include "checker/solver/checker.hpp"

namespace jmm::checker {

/// Runs the statements of a .cat file and those that it includes. Throws InputError.
Model interpretCat(const SourcePtr& source, const ModelOptions& options);

/// The embedded file models/NAME, or null.
SourcePtr builtInCat(const std::string& name);

}  // namespace jmm::checker
