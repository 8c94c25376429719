#pragma once

// herd's .litmus files, read and written.

#include <string>

#include "program/test.hpp"

namespace jmm::litmus {

/// An X86, X86_64 or AArch64 test. Throws InputError for a file that cannot be parsed; an instruction
/// that is not supported is refused when the test is lowered. Several threads may call it at once.
Test loadLitmus(const SourcePtr& source, const LoadOptions& options);

}  // namespace jmm::litmus
