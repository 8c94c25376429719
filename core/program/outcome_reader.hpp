#pragma once

// From the numbers that a back end reads off an execution to the row that a user sees.

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/program/program.hpp"
#include "core/result/outcome.hpp"

namespace jmm {

/// The Fail, Cut, RoundEnd, Lock or Join at which a thread stopped short. The epilogue counts as the
/// thread after the last.
struct Stop {
  ThreadId thread;
  std::uint32_t instruction;

  auto operator<=>(const Stop&) const = default;
};

const Instruction& instructionAt(const Program& program, Stop stop);
/// How an execution ends if a thread fails or is stuck at this instruction.
End endAt(const Action& action);

/// Of the stops of one execution, that with the lowest rank names its end, the first thread's on a
/// tie. A stop without a rank (a stuck daemon) leaves the end normal.
std::optional<int> rankOf(const Program& program, Stop stop);

struct RawOutcome {
  std::optional<Stop> stop;   ///< The stop that names the end. It is not a Cut.
  std::vector<Value> values;  ///< The last value of each of OutcomeReader::registers().

  auto operator<=>(const RawOutcome&) const = default;
};

/// Roughly the bytes of an outcome's label.
struct OutcomeSize {
  std::size_t values = 0;
  std::size_t printed = 0;
};

/// Reads the raw outcomes of one program, which must outlive it.
class OutcomeReader {
 public:
  explicit OutcomeReader(const Program& program);

  /// The registers that an outcome depends on. The first `printedCount()` matter after any end, the
  /// others only after a normal one.
  [[nodiscard]] const std::vector<Register>& registers() const { return registers_; }
  [[nodiscard]] std::size_t printedCount() const { return printedCount_; }

  /// Nothing if the program's filter leaves it out.
  [[nodiscard]] std::optional<Outcome> read(const RawOutcome& raw) const;
  /// Far cheaper than reading it. Both throw LimitReached for a text that is too long.
  [[nodiscard]] OutcomeSize sizeOf(const RawOutcome& raw) const;

 private:
  void observe(Register source);
  void observe(const Text& text);
  [[nodiscard]] Value valueOf(Register source, const RawOutcome& raw) const;
  [[nodiscard]] std::string render(const Text& text, const RawOutcome& raw, int depth = 0) const;
  [[nodiscard]] std::size_t sizeOf(const Text& text, const RawOutcome& raw, int depth = 0) const;
  void readOutput(const RawOutcome& raw, Outcome& outcome) const;
  void readState(const RawOutcome& raw, Outcome& outcome) const;

  const Program& program_;
  std::vector<Register> registers_;
  std::vector<std::uint32_t> places_;  ///< By register: its place in registers_.
  std::size_t printedCount_ = 0;
  std::shared_ptr<const std::vector<std::string>> columns_;
};

/// The object that a reference names, or null.
const Object* objectAt(const Program& program, Value reference);

}  // namespace jmm
