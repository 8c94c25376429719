#pragma once

// From the numbers that a back end reads off an execution to the row that a user sees.

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "program/program.hpp"

namespace jmm {

/// The Fail, Cut, RoundEnd, Lock or Join at which a thread stopped short. The epilogue counts as the
/// thread after the last.
struct Stop {
  ThreadId thread;
  std::uint32_t instruction;

  auto operator<=>(const Stop&) const = default;
};

const Instruction& instructionAt(const Program& program, Stop stop);

/// Of the stops of one execution, that with the lowest rank names its end, the first thread's on a
/// tie. A stop without a rank (a stuck daemon) leaves the end normal.
std::optional<int> rankOf(const Program& program, Stop stop);

struct RawOutcome {
  std::optional<Stop> stop;   ///< The stop that names the end. It is not a Cut.
  std::vector<Value> values;  ///< The last value of each of OutcomeReader::registers().

  auto operator<=>(const RawOutcome&) const = default;
};

struct Outcome {
  End end = End::Normal;
  std::string text;  ///< The row's label, which identifies the outcome.
  std::shared_ptr<const std::vector<std::string>> columns;
  std::vector<std::string> values;  ///< One for each column; none after an abnormal end.
  std::vector<std::pair<std::string, std::vector<std::string>>> output;  ///< Each thread's lines.
  bool violates = false;
  bool satisfiesQuestion = false;
  std::optional<Grade> grade;
  std::string remark;        ///< The grade's description, or the requirement that it breaks.
  std::size_t scenario = 0;  ///< Its place in Test::scenarios.
};

/// Roughly the bytes of an outcome's label.
struct OutcomeSize {
  std::size_t values = 0;
  std::size_t printed = 0;
};

/// The order of a table's rows: by scenario, end and values, with numbers in numeric order.
bool precedes(const Outcome& a, const Outcome& b);

/// Sorts, and merges outcomes with one label; the merged one violates or satisfies if any did.
void sortAndMerge(std::vector<Outcome>& outcomes);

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

/// "normal", "assertion", "exception", "hang" or "deadlock".
std::string_view nameOf(End end);

}  // namespace jmm
