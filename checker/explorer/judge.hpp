#pragma once

// From the transcripts of an execution that has ended to the row that a user sees.

#include "checker/explorer/findings.hpp"
#include "checker/explorer/places.hpp"
#include "frontend/subject/subject.hpp"

namespace jmm::explorer {

/// Adds the output, and the end if it is not normal. Returns what was observed, by column.
std::vector<std::string> readTranscripts(const vm::Runtime& vm, Places& places,
                                         const std::optional<Stuck>& stuck, Outcome& outcome);

class Judge {
 public:
  Judge(const vm::Runtime& runtime, const subject::Subject& subject, Places& places);

  /// Nothing for a state that is no end of the test's.
  [[nodiscard]] std::optional<Outcome> outcomeOf(const std::optional<Stuck>& stuck) const;

 private:
  const vm::Runtime& vm_;
  const subject::Subject& subject_;
  Places& places_;
  std::shared_ptr<const std::vector<std::string>> columns_;
};

}  // namespace jmm::explorer
