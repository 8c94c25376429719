#include "core/result/grading.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/result/errors.hpp"

namespace jmm {
namespace {

using Pattern = std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)>;

PCRE2_SPTR unitsOf(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.c_str()); }

/// Null if it is malformed. It must match a whole text, in which `.` takes no line end.
Pattern compile(const std::string& id, int& error) {
  const std::unique_ptr<pcre2_compile_context, decltype(&pcre2_compile_context_free)> context(
      pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
  pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
  PCRE2_SIZE offset = 0;
  return {pcre2_compile(unitsOf(id), id.size(), PCRE2_UTF | PCRE2_ANCHORED | PCRE2_ENDANCHORED, &error,
                        &offset, context.get()),
          pcre2_code_free};
}

/// Java reads `[a[b]]` as a union and `[a&&b]` as an intersection, where PCRE2 sees plain characters.
bool combinesClasses(std::string_view id) {
  std::size_t first = std::string_view::npos;
  for (std::size_t at = 0; at < id.size(); ++at) {
    const std::string_view rest = id.substr(at);
    if (rest[0] == '\\') {
      at += rest.starts_with("\\Q") ? std::min(rest.find("\\E"), rest.size()) + 1 : 1;
    } else if (first == std::string_view::npos) {
      if (rest[0] == '[') first = at + (rest.starts_with("[^") ? 2 : 1);
    } else if (rest[0] == '[' || rest.starts_with("&&")) {
      return true;
    } else if (rest[0] == ']' && at > first) {
      first = std::string_view::npos;
    }
  }
  return false;
}

}  // namespace

std::optional<std::string> findFaultInId(const std::string& id) {
  if (combinesClasses(id)) return "it has a character class within another; write \\[ for a bracket";
  int error = 0;
  if (compile(id, error)) return std::nullopt;
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

bool idMatches(const std::string& id, const std::string& result) {
  if (id.empty() || id == result) return !id.empty();
  if (id.find_first_of("\\.[](){}*+?|^$") == std::string::npos) return false;
  int error = 0;
  const Pattern pattern = compile(id, error);
  ensure(pattern != nullptr, "an id is checked before it is matched");
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
      pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
  const int found = pcre2_match(pattern.get(), unitsOf(result), result.size(), 0, 0, data.get(), nullptr);
  if (found < PCRE2_ERROR_NOMATCH)
    throw LimitReached("the id \"" + id + "\" takes too long to match; simplify it");
  return found >= 0;
}

const GradeRule* findGrade(const std::vector<GradeRule>& rules, const std::string& result) {
  const auto has = [](const auto& fits) {
    return [fits](const GradeRule& rule) { return std::ranges::any_of(rule.ids, fits); };
  };
  auto rule =
      std::ranges::find_if(rules, has([&](const std::string& id) { return !id.empty() && id == result; }));
  if (rule == rules.end())
    rule = std::ranges::find_if(rules, has([&](const std::string& id) { return idMatches(id, result); }));
  if (rule != rules.end()) return &*rule;
  const auto fallback =
      std::find_if(rules.rbegin(), rules.rend(), has([](const std::string& id) { return id.empty(); }));
  return fallback == rules.rend() ? nullptr : &*fallback;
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
