#pragma once

// The one table from Java's operations to machine instructions. Each row is the weakest that the C2
// compiler of a supported HotSpot emits, without optimisation. The checker, the native emitter and the
// listings all go through it.

#include <map>
#include <optional>
#include <vector>

#include "core/program/program.hpp"

namespace jmm {

/// What one operation becomes: fences, the access itself in a machine Mode, and more fences.
struct Sequence {
  std::vector<FenceKind> before;
  Mode mode = Mode::Plain;
  std::vector<FenceKind> after;
  bool exclusive = false;  ///< As in Update and Lock.
  bool tested = false;     ///< As in Load.
};

using Mapping = std::map<Operation, Sequence>;

/// The table's column for a machine.
const Mapping& mappingFor(Target target);

/// The row of a Java instruction, if it has one.
std::optional<Operation> operationOf(const Action& action);

/// What a Java instruction becomes. One without a row stays as it is.
Code mapInstruction(const Instruction& instruction, const Mapping& mapping);

/// A Java program in the instructions of `target`; a program that is there already stays as it is.
/// Start and Join stay too. They, and the two ends of a thread, act as the rows kSignal and kAwait.
Program mapProgram(const Program& program, Target target);
Program mapProgram(const Program& program, Target target, const Mapping& mapping);

constexpr Operation kSignal = Operation::MonitorExit;
constexpr Operation kAwait = Operation::AcquireLoad;

}  // namespace jmm
