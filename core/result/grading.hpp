#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace jmm {

enum class Grade : std::uint8_t { Acceptable, Interesting, Forbidden };

/// One jcstress @Outcome.
struct GradeRule {
  std::vector<std::string> ids;  ///< Exact results or patterns. An empty one makes the default case.
  Grade grade;
  std::string description;
};

/// Why an id cannot be read as the java.util.regex pattern that it is, if so.
std::optional<std::string> findFaultInId(const std::string& id);

/// Whether a faultless id names this result, exactly or as a pattern over all of it.
bool idMatches(const std::string& id, const std::string& result);

/// The rule that grades a result: by exact id, else the first matching pattern, else the last default
/// case. Null if none does, which means FORBIDDEN.
const GradeRule* findGrade(const std::vector<GradeRule>& rules, const std::string& result);

/// jcstress's own word: "ACCEPTABLE", "ACCEPTABLE_INTERESTING" or "FORBIDDEN".
std::string_view nameOf(Grade grade);

}  // namespace jmm
