#pragma once

#include <set>
#include <string>

#include "checker/solver/checker.hpp"

namespace jmm::checker::testing {

using Rows = std::set<std::string>;

/// A file or a folder under programs/, and the text of such a file.
std::string programPath(const std::string& name);
std::string programText(const std::string& name);

/// Checks the text of a .mj or a .litmus file.
TestResult checkText(const std::string& text, const std::vector<ModelPtr>& models,
                     const CheckOptions& options = {}, const LoadOptions& loading = {});
ModelResult resultOf(const std::string& text, const ModelPtr& model, const CheckOptions& options = {});

/// Each outcome as its values with spaces between, or as the name of its abnormal end. An incomplete
/// search adds the row "incomplete".
Rows rowsOf(const ModelResult& result);
Rows rowsOf(const std::string& text, const std::string& model);

/// A user's model with this text.
ModelPtr modelOf(const std::string& text, const ModelOptions& options = {Target::Java});

}  // namespace jmm::checker::testing
