#include "frontend/java/syntax/escapes.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>

namespace jmm::frontend {
namespace {

/// The character and the length of the escape with which `rest` begins, or else of its first character.
std::pair<char32_t, std::size_t> firstOf(std::u32string_view rest) {
  constexpr std::size_t kDigits = 4;
  const std::pair<char32_t, std::size_t> plain{rest[0], 1};
  if (!rest.starts_with(U"\\u")) return plain;
  const std::size_t start = std::min(rest.find_first_not_of(U'u', 1), rest.size());
  const std::u32string_view digits = rest.substr(start, kDigits);
  if (digits.size() < kDigits || digits.find_first_not_of(U"0123456789abcdefABCDEF") != digits.npos)
    return plain;
  const auto code = static_cast<char32_t>(std::stoul(utf8::utf32to8(digits), nullptr, 16));
  if ((code >= 0xD800 && code < 0xE000) || code == 0xFFFD) return plain;
  return {code == U'\r' ? U'\n' : code, start + kDigits};
}

}  // namespace

std::optional<Translation> translateEscapes(const std::string& text) {
  if (text.find("\\u") == std::string::npos) return std::nullopt;
  const std::u32string written = utf8::utf8to32(text);
  Translation result;
  Translation::Origin at;
  bool isEscaped = false;  // An odd number of backslashes comes just before.
  while (at.index < written.size()) {
    const char32_t first = written[at.index];
    const auto [c, length] =
        firstOf(std::u32string_view(written).substr(at.index, isEscaped ? 1 : written.npos));
    utf8::append(c, std::back_inserter(result.text));
    result.origins.push_back(at);
    isEscaped = !isEscaped && first == U'\\' && length == 1;
    at = first == U'\n' ? Translation::Origin{at.index + 1, at.line + 1, 0}
                        : Translation::Origin{at.index + length, at.line, at.column + length};
  }
  result.origins.push_back(at);
  return result;
}

}  // namespace jmm::frontend
