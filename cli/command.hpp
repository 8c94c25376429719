#pragma once

namespace jmm::cli {

/// The whole of jmmcheck. Returns its exit code.
int runCommand(int argc, const char* const* argv);

}  // namespace jmm::cli
