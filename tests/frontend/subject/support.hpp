#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/subject/compiled.hpp"

namespace jmm::subject {

std::filesystem::path pathOf(const std::string& name);
/// The .java and .mj files in a folder of this one.
std::vector<SourceInput> inputsIn(const std::string& folder);
CompileOptions defaultOptions();

/// One line, with all that the test does.
std::string dump(const CompiledTest& test);
/// The first line of a failure's message, without the folders of its path.
std::string dump(const std::exception_ptr& failure);

/// The lines of a file that start with "//= ", which are its answer.
std::string answerIn(const SourceFile& source);

}  // namespace jmm::subject
