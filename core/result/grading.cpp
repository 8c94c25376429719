#include "core/result/grading.hpp"

#include <algorithm>
#include <regex>

namespace jmm {

bool idMatches(const std::string& id, const std::string& result) {
  if (id == result) return true;
  if (id.find_first_of("\\.[](){}*+?|^$") == std::string::npos) return false;
  try {
    return std::regex_match(result, std::regex(id));
  } catch (const std::regex_error&) {
    return false;  // An id such as "[1, 2" is meant as plain text.
  }
}

const GradeRule* findGrade(const std::vector<GradeRule>& rules, const std::string& result) {
  const auto firstWith = [&](const auto& fits) -> const GradeRule* {
    const auto rule = std::find_if(rules.begin(), rules.end(), [&](const GradeRule& candidate) {
      return std::any_of(candidate.ids.begin(), candidate.ids.end(), fits);
    });
    return rule == rules.end() ? nullptr : &*rule;
  };
  if (const auto* rule = firstWith([&](const std::string& id) { return id == result; })) return rule;
  if (const auto* rule = firstWith([&](const std::string& id) { return idMatches(id, result); })) return rule;
  const auto fallback =
      std::find_if(rules.begin(), rules.end(), [](const GradeRule& rule) { return rule.ids.empty(); });
  return fallback == rules.end() ? nullptr : &*fallback;
}

std::string_view nameOf(Grade grade) {
  switch (grade) {
    case Grade::Acceptable: return "ACCEPTABLE";
    case Grade::Interesting: return "ACCEPTABLE_INTERESTING";
    case Grade::Forbidden: break;
  }
  return "FORBIDDEN";
}

}  // namespace jmm
