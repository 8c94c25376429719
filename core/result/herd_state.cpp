#include "core/result/herd_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace jmm {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isKept(char c) { return isLetter(c) || isDigit(c) || c == '.'; }

bool isNumber(std::string_view text) {
  constexpr std::size_t kMostDigits = 19;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.size() <= kMostDigits && std::ranges::all_of(text, isDigit) &&
         (text[0] != '0' || text.size() == 1);
}

bool isName(std::string_view text) {
  return !text.empty() && (isLetter(text[0]) || text[0] == '_') &&
         std::ranges::all_of(text, [](char c) { return isKept(c) || c == '_'; });
}

/// Other text than a name gets `$` before it, `_` for a lone space, and `__` and two hexadecimal digits for
/// any other byte that a name cannot have.
std::string asName(std::string_view text) {
  if (isName(text)) return std::string(text);
  std::string name = "$";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (isKept(text[i])) {
      name += text[i];
    } else if (text[i] == ' ' && i + 1 < text.size() && isKept(text[i + 1])) {
      name += '_';
    } else {
      name += fmt::format("__{:02x}", static_cast<unsigned char>(text[i]));
    }
  }
  return name;
}

std::string asLocation(std::string_view column) {
  const std::size_t bracket = column.find('[');
  const bool isElement = column.ends_with(']') && bracket != std::string_view::npos &&
                         isName(column.substr(0, bracket)) && isDigit(column[bracket + 1]) &&
                         isNumber(column.substr(bracket + 1, column.size() - bracket - 2));
  // A line that starts with one of these words ends the states.
  for (const std::string_view word : {"Ok", "No", "Undef", "Loop", "Failed", "Succeeded"}) {
    if (column.starts_with(word)) return '[' + asName(column) + ']';
  }
  return isElement ? std::string(column) : asName(column);
}

}  // namespace

HerdStates::HerdStates(const TestResult& result) {
  const std::vector<std::string>* columns = nullptr;
  for (const ModelResult& model : result.models) {
    for (const Outcome& outcome : model.outcomes) {
      if (columns == nullptr) columns = outcome.columns.get();
    }
  }
  hasColumns_ = columns != nullptr && !columns->empty();
  if (!hasColumns_) {
    locations_ = {"$outcome"};
    return;
  }
  std::ranges::transform(*columns, std::back_inserter(locations_), asLocation);
}

std::string HerdStates::spell(const Outcome& outcome) const {
  const bool hasValues = hasColumns_ && outcome.values.size() == locations_.size();
  std::string line;
  for (std::size_t i = 0; i < locations_.size(); ++i) {
    const bool takesLabel = i == 0 && !(hasValues && outcome.output.empty());
    const std::string_view value = takesLabel  ? outcome.text
                                   : hasValues ? outcome.values[i]
                                               : std::string_view();
    line += fmt::format("{}{}={};", i == 0 ? "" : " ", locations_[i],
                        isNumber(value) ? std::string(value) : asName(value));
  }
  return line;
}

std::string herdNameOf(std::string_view test) {
  std::string name(test);
  std::ranges::replace_if(
      name, [](char c) { return !isKept(c) && std::string_view("/-+[]").find(c) == std::string_view::npos; },
      '_');
  return name;
}

}  // namespace jmm
