#pragma once

// The one table from Java's operations to machine instructions, after HotSpot's C2 without
// optimisation. The checker, the native emitter and the listings all go through it.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/program/program.hpp"

namespace jmm {

/// What one operation becomes: a fence, the access itself in a machine Mode, and another fence.
struct Sequence {
  std::optional<FenceKind> before;
  Mode mode = Mode::Plain;
  std::optional<FenceKind> after;
};

using Mapping = std::map<Operation, Sequence>;

/// The table's column for X86 or Arm.
const Mapping& mappingFor(Target target);

/// The row of a Java instruction, if it has one.
std::optional<Operation> operationOf(const Action& action);

/// A Java program in the instructions of `target`; a program that is there already stays as it is.
/// Start and Join stay too, and act as a Release store and an Acquire load.
Program mapProgram(const Program& program, Target target);
Program mapProgram(const Program& program, Target target, const Mapping& mapping);

/// The name of a fence or an access in a program for `target`: "dmb ish", "stlr", "lock xadd",
/// "fullFence". Empty for other instructions.
std::string mnemonic(const Action& action, Target target);
std::string_view nameOf(FenceKind kind);

/// "plain", "opaque", "acquire", "release" or "volatile".
std::string_view nameOf(Mode mode);
/// "java", "x86" or "arm".
std::string_view nameOf(Target target);

}  // namespace jmm
