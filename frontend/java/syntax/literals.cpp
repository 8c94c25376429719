#include "frontend/java/syntax/literals.hpp"

#include <utf8.h>

#include <charconv>
#include <cstdlib>

#include "core/result/errors.hpp"

namespace jmm::frontend {
namespace {

/// JLS 3.10.6: the lines lose their common indentation and their trailing blanks.
std::string withoutIndentation(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\f";
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    lines.push_back(text.substr(0, end));
  }
  std::size_t indent = std::min(lines.back().find_first_not_of(kBlanks), lines.back().size());
  for (const std::string_view line : lines) indent = std::min(indent, line.find_first_not_of(kBlanks));
  std::string result;
  for (std::string_view line : lines) {
    line = line.substr(0, line.find_last_not_of(kBlanks) + 1);
    result.append(line.substr(std::min(indent, line.size()))).push_back('\n');
  }
  result.pop_back();
  return result;
}

std::u16string unescaped(const std::u16string& text) {
  constexpr std::u16string_view kLetters = u"btnfrs";
  constexpr std::u16string_view kMeanings = u"\b\t\n\f\r ";
  const auto isOctal = [&](std::size_t at) {
    return at < text.size() && text[at] >= u'0' && text[at] <= u'7';
  };
  std::u16string result;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at++] != u'\\' || at == text.size()) {
      result += text[at - 1];
    } else if (text[at] == u'u') {
      at = text.find_first_not_of(u'u', at);
      result += static_cast<char16_t>(std::stoi(toUtf8(text.substr(at, 4)), nullptr, 16));
      at += 4;
    } else if (isOctal(at)) {
      const std::size_t end = at + (text[at] <= u'3' ? 3 : 2);
      int code = 0;
      while (at < end && isOctal(at)) code = code * 8 + (text[at++] - u'0');
      result += static_cast<char16_t>(code);
    } else if (const char16_t c = text[at++]; c != u'\n') {
      const std::size_t letter = kLetters.find(c);
      result += letter == std::u16string_view::npos ? c : kMeanings[letter];
    }
  }
  return result;
}

}  // namespace

std::pair<Type, Value> integerLiteral(const ast::Word& token, bool negated) {
  std::string digits = token.text;
  std::erase(digits, '_');
  const bool wide = digits.back() == 'l' || digits.back() == 'L';
  if (wide) digits.pop_back();
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const char mark = static_cast<char>(digits[1] | ' ');
    base = mark == 'x' ? 16 : mark == 'b' ? 2 : 8;
    digits.erase(0, base == 8 ? 1 : 2);
  }
  std::uint64_t bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, base);
  if (end != digits.data() + digits.size()) {
    throw InputError(token.span, "a number that starts with 0 is octal, and cannot hold 8 or 9");
  }
  const std::uint64_t all = wide ? ~std::uint64_t{0} : 0xFFFFFFFFU;
  if (error != std::errc() || bits > (base == 10 ? all / 2 + (negated ? 1 : 0) : all)) {
    throw InputError(token.span, wide ? "this number is too large for a long"
                                      : "this number is too large for an int; end it with L for a long");
  }
  const Type type = wide ? Type::Long : Type::Int;
  return {type, wrap(type, bits)};
}

std::pair<Type, Value> realLiteral(const ast::Word& token) {
  std::string digits = token.text;
  std::erase(digits, '_');
  const bool single = (digits.back() | ' ') == 'f';
  if (single || (digits.back() | ' ') == 'd') digits.pop_back();
  const double value = single ? std::strtof(digits.c_str(), nullptr) : std::strtod(digits.c_str(), nullptr);
  if (std::isinf(value)) throw InputError(token.span, "this number is too large");
  if (single) return {Type::Float, fromFloat(static_cast<float>(value))};
  return {Type::Double, fromDouble(value)};
}

std::u16string quotedLiteral(const ast::Word& token) {
  const std::string& text = token.text;
  if (text.find("\uFFFD") != std::string::npos &&
      token.span.file->bytes.find("\uFFFD") == std::string::npos) {
    throw InputError(token.span, "this literal holds bytes that are not UTF-8; save the file as UTF-8");
  }
  if (!text.starts_with(R"(""")")) return unescaped(toUtf16(text.substr(1, text.size() - 2)));
  const std::size_t start = text.find('\n') + 1;
  return unescaped(
      toUtf16(withoutIndentation(std::string_view(text).substr(start, text.size() - 3 - start))));
}

std::string toUtf8(std::u16string_view text) {
  const auto isHalf = [&](std::size_t at, char16_t kind) {
    return at < text.size() && (text[at] & 0xFC00) == kind;
  };
  std::u16string whole(text);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (isHalf(at, 0xD800) && isHalf(at + 1, 0xDC00)) {
      ++at;
    } else if (isHalf(at, 0xD800) || isHalf(at, 0xDC00)) {
      whole[at] = u'?';
    }
  }
  return utf8::utf16to8(whole);
}

std::u16string toUtf16(const std::string& text) { return utf8::utf8to16(text); }

}  // namespace jmm::frontend
