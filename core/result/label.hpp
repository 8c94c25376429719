#pragma once

// The one way in which an outcome's label is spelled, so that the rows of both engines and of real runs
// can be compared as text.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/result/outcome.hpp"
#include "core/result/source.hpp"

namespace jmm {

enum class Spelling : std::uint8_t {
  Named,        ///< r1=0, r2=1
  Jcstress,     ///< 0, 1
  Termination,  ///< TERMINATED or STALE; ERROR if its one value, "an actor threw", is "true"
  Herd,         ///< 0:X0=1; [x]=2;
};

/// Where a thread stopped short.
struct Ending {
  End end;
  std::string_view message;  ///< "assertion failed", "NullPointerException"; unused for a stuck thread.
  std::string_view thread;
  Span span;
  const SourceFile* home = nullptr;  ///< The test's own file, whose name is left out.
};

/// Makes the outcome a violation with that end: "assertion failed in main at line 3",
/// "hang: a loops for ever at line 7" or "deadlock: b waits for ever at Lock.java:9".
void endAbnormally(Outcome& outcome, const Ending& ending);

/// Adds all that a thread printed, split into lines. The threads stay sorted by name.
void addOutput(Outcome& outcome, std::string thread, std::string_view printed);

/// Makes `text` from the columns and values (or from what endAbnormally left) and the output. The two
/// jcstress spellings drop the output, and take `grade`, `remark` and `violates` from `grades`. Call it
/// once, last.
void spellLabel(Outcome& outcome, Spelling spelling, const std::vector<GradeRule>& grades);

/// The label without what was printed on the way to an abnormal end.
std::string_view headlineOf(const Outcome& outcome);

}  // namespace jmm
