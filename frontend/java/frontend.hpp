#pragma once

#include <vector>

#include "core/program/test.hpp"

namespace jmm::frontend {

/// The tests in a .java or .mj file: see frontend/subject/discovery.hpp. Throws InputError for a file
/// that cannot be parsed or holds nothing to run; what is wrong with a single test is thrown when it is
/// lowered. Several threads may call it at once, and may lower different tests of one file at once.
std::vector<Test> loadJava(const SourcePtr& source, const LoadOptions& options);

/// Whether a file met while walking a folder is a test: it has thread blocks, a test, a main
/// method or a @ThreadSafe class. Throws InputError if it cannot be parsed.
bool holdsTest(const SourcePtr& source, const LoadOptions& options);

}  // namespace jmm::frontend
