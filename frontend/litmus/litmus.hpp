#pragma once

// herd's .litmus files, read and written.

#include <string>

#include "core/program/test.hpp"

namespace jmm::litmus {

/// An X86, X86_64, AArch64, RISCV or PPC test. Throws InputError for a file that cannot be parsed; an
/// instruction that is not supported is refused when the test is lowered. Several threads may call it at
/// once.
Test loadLitmus(const SourcePtr& source, const LoadOptions& options);

/// A Java program as a test for a machine that herd7 and litmus7 accept. It has the
/// program's normal outcomes. Throws InputError for what herd's instructions or conditions cannot say.
std::string writeLitmus(const Program& program, const std::string& name, Target target,
                        const Deadline& deadline);

}  // namespace jmm::litmus
