#pragma once

#include <map>
#include <string>

#include "checker/solver/cat/model.hpp"

namespace jmm::checker {

/// Adds the sets and relations that every model starts with, and returns them by name.
std::map<std::string, NodeId> addPrelude(Model& model);

}  // namespace jmm::checker
