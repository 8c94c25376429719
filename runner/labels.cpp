#include "runner/labels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <map>

namespace jmm::runner {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::size_t skip(std::string_view text, std::size_t place, std::string_view characters) {
  return std::min(text.find_first_not_of(characters, place), text.size());
}

/// The end of the number at `place`: digits, then groups of digits that each follow one of `joints` or an
/// exponent's sign.
std::size_t endOfNumber(std::string_view text, std::size_t place, std::string_view joints) {
  for (std::size_t end = skip(text, place, kDigits);;) {
    if (end == place || end == text.size() || joints.find(text[end]) == std::string_view::npos) return end;
    const std::size_t group = end + (text.substr(end).starts_with("E-") ? 2 : 1);
    const std::size_t next = skip(text, group, kDigits);
    if (next == group) return end;
    end = next;
  }
}

}  // namespace

std::string withoutIds(std::string_view text) {
  std::map<std::string_view, std::size_t> numbers;
  std::string result;
  for (std::size_t place = 0; place < text.size();) {
    result += text[place];
    if (text[place++] != '@') continue;
    const std::size_t end = skip(text, place, "0123456789abcdef");
    if (end == place) continue;
    result +=
        fmt::format("{:x}", numbers.emplace(text.substr(place, end - place), numbers.size()).first->second);
    place = end;
  }
  return result;
}

std::string withoutClassNames(std::string_view text) {
  const auto isNamePart = [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte >= 0x80 || std::isalnum(byte) != 0 ||
           std::string_view("_$./[;").find(c) != std::string_view::npos;
  };
  std::string result;
  for (const char c : text) {
    while (c == '@' && !result.empty() && isNamePart(result.back())) result.pop_back();
    result += c;
  }
  return result;
}

std::string withoutSpareDigits(std::string_view text) {
  constexpr std::size_t kMostFloatDigits = 9;
  std::string result;
  for (std::size_t place = 0; place < text.size();) {
    const std::size_t end = std::max(place + 1, endOfNumber(text, place, ".E"));
    const std::string number(text.substr(place, end - place));
    place = end;
    if (number.size() == 1 || std::count(number.begin(), number.end(), '.') != 1) {
      result += number;
      continue;
    }
    // The text does not say whether it was a float, but one that has few enough digits may have been.
    const double value = std::strtod(number.c_str(), nullptr);
    const bool isShort =
        std::strtod(fmt::format("{:.{}e}", value, kMostFloatDigits - 1).c_str(), nullptr) == value;
    result += isShort && std::abs(value) < 3e38 && std::abs(value) > 1e-45
                  ? fmt::format("{:a}", static_cast<float>(value))
                  : fmt::format("{:a}", value);
  }
  return result;
}

}  // namespace jmm::runner
