#pragma once

// What the tests of the machine and of the explorer share. They check the JDK in $JAVA_HOME, else the one on
// the PATH.

#include <set>
#include <string>
#include <vector>

#include "checker/explorer/explorer.hpp"

namespace jmm::explorer::testing {

using Lines = std::vector<std::string>;

/// `name` is relative to tests/.
std::string pathOf(const std::string& name);
/// The .java and .mj files in a folder under tests/, sorted.
std::vector<SourcePtr> sourcesIn(const std::string& folder);
subject::CompileOptions compileOptions(std::vector<std::string> classPath = {});
/// Those of Debian's jars, or nothing if one is missing.
std::vector<std::string> systemJars(const std::vector<std::string>& names);
/// With one run of javac. Throws what is wrong with any file.
std::vector<std::vector<subject::CompiledTest>> compileEach(const std::vector<SourcePtr>& sources,
                                                            const subject::CompileOptions& options);

/// For Options::allows.
bool confirms(const Program& path, const std::string& model);

/// The verdict, each outcome and each remark, or else the error.
Lines describe(const subject::CompiledTest& test, const Options& options);

/// Compares `describe` with the lines of each program that start with "//= ". A line that starts with "//: "
/// sets an option: "stall SECONDS", "processors N", "budget SECONDS", "megabytes N" or "property NAME VALUE".
void expectAnswersIn(const std::string& folder, const std::vector<std::string>& classPath = {});

}  // namespace jmm::explorer::testing
