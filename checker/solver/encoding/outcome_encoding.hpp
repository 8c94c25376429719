#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/solver/encoding/execution_encoding.hpp"
#include "checker/solver/encoding/value_replay.hpp"

namespace jmm::checker {

/// A reason why an execution is not known to its end.
struct Gap {
  std::string text;
  bool deepens = false;  ///< Unrolling further may close it.

  auto operator<=>(const Gap&) const = default;
};

/// How an encoded execution ends and what it shows.
class OutcomeEncoding {
 public:
  /// With `unroll` the bound at which the program was lowered.
  /// With `replay`, values that would be costly to encode are left to a ValueReplay.
  OutcomeEncoding(ExecutionEncoding& execution, int unroll, bool replay = false);

  /// The literals that `read` looks at.
  [[nodiscard]] const Lits& watched() const { return watched_; }
  /// The outcome of a solution, unless a gap hides it. Adds the gaps that it reaches, and to `reasons`
  /// true literals that leave no other outcome and no other gap.
  std::optional<RawOutcome> read(const Assignment& solution, std::vector<Gap>& gaps, Lits& reasons) const;

  /// Whether the execution has this outcome.
  Lit is(const RawOutcome& outcome);
  [[nodiscard]] Lit reachesGap() const { return anyGap_; }
  /// Whether a gap leaves the execution without an outcome.
  [[nodiscard]] Lit isHidden() const { return hidden_; }
  [[nodiscard]] Lit epilogueRuns() const { return epilogueRuns_; }
  [[nodiscard]] Lit endsNormally() const { return normal_; }

 private:
  struct Ending {
    Stop stop;
    Lit chosen;
  };

  Lit findGaps(int unroll);
  [[nodiscard]] std::vector<std::pair<TermId, const ValueSet*>> knownFinalValues() const;
  void settleFinalValues();
  void restrictFinalValues();

  ExecutionEncoding& execution_;
  std::size_t printedCount_;
  std::vector<const EncodedValue*> values_;
  std::unique_ptr<ValueReplay> replay_;
  std::vector<Ending> endings_;
  std::vector<std::pair<Gap, Lit>> gaps_;
  Lit anyGap_;
  Lit hidden_;
  Lit epilogueRuns_;
  Lit normal_;
  Lits watched_;
};

}  // namespace jmm::checker
