#include "core/program/java_text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace jmm {
namespace {

/// The shortest digits that identify a finite number's magnitude, as d.ddd times 10^exponent.
struct Decimal {
  std::string digits;
  int exponent;
};

template <class Real>
Decimal shortestDecimal(Real x) {
  std::array<char, 40> buffer{};
  auto* end = std::to_chars(buffer.begin(), buffer.end(), std::fabs(x), std::chars_format::scientific).ptr;
  const std::string text(buffer.begin(), end);
  const auto e = text.find('e');
  Decimal decimal{text.substr(0, e), std::stoi(text.substr(e + 1))};
  std::erase(decimal.digits, '.');
  return decimal;
}

/// The digits before and after the point.
std::pair<std::string, std::string> positional(Decimal decimal) {
  if (decimal.exponent < 0) return {"0", std::string(-decimal.exponent - 1, '0') + decimal.digits};
  const auto whole = static_cast<std::size_t>(decimal.exponent) + 1;
  decimal.digits.resize(std::max(whole, decimal.digits.size()), '0');
  return {decimal.digits.substr(0, whole), decimal.digits.substr(whole)};
}

template <class Real>
std::string printReal(Real x) {
  if (std::isnan(x)) return "NaN";
  const char* sign = std::signbit(x) ? "-" : "";
  if (std::isinf(x)) return fmt::format("{}Infinity", sign);
  const Decimal decimal = shortestDecimal(x);
  const bool plain = decimal.exponent >= -3 && decimal.exponent < 7;
  const auto [whole, fraction] = positional({decimal.digits, plain ? decimal.exponent : 0});
  return fmt::format("{}{}.{}{}", sign, whole, fraction.empty() ? "0" : fraction,
                     plain ? "" : fmt::format("E{}", decimal.exponent));
}

struct Specifier {
  std::string flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char conversion = 's';

  [[nodiscard]] bool has(char flag) const { return flags.find(flag) != std::string::npos; }
};

std::optional<Specifier> parseSpecifier(std::string_view text) {
  if (text.empty()) return Specifier{};
  if (text.size() < 2 || text.front() != '%') return std::nullopt;
  Specifier specifier;
  const char* at = text.data() + 1;
  const char* last = text.data() + text.size() - 1;
  while (at < last && std::string_view("-0+,").find(*at) != std::string_view::npos) specifier.flags += *at++;
  at = std::from_chars(at, last, specifier.width).ptr;
  if (at < last && *at == '.') at = std::from_chars(at + 1, last, specifier.precision.emplace()).ptr;
  specifier.conversion = *last;
  constexpr std::size_t kWidest = 1000;
  if (at != last || specifier.width > kWidest || specifier.precision.value_or(0) > kWidest)
    return std::nullopt;
  return specifier;
}

std::string padded(const Specifier& specifier, const std::string& text) {
  const auto length = static_cast<std::size_t>(utf8::distance(text.begin(), text.end()));
  const std::string fill(specifier.width - std::min(specifier.width, length), ' ');
  return specifier.has('-') ? text + fill : fill + text;
}

std::string number(const Specifier& specifier, bool negative, std::string whole,
                   const std::string& fraction) {
  if (specifier.has(',')) {
    for (auto at = whole.size(); at > 3; at -= 3) whole.insert(at - 3, ",");
  }
  const std::string sign = negative ? "-" : specifier.has('+') ? "+" : "";
  std::string digits = fraction.empty() ? whole : whole + "." + fraction;
  if (specifier.has('0') && sign.size() + digits.size() < specifier.width) {
    digits.insert(0, specifier.width - sign.size() - digits.size(), '0');
  }
  return padded(specifier, sign + digits);
}

/// Java rounds the shortest decimal form half up, where C rounds the exact binary value.
std::string fixed(const Specifier& specifier, double x) {
  if (!std::isfinite(x)) return padded(specifier, printReal(x));
  const std::size_t places = specifier.precision.value_or(6);
  auto [whole, fraction] = positional(shortestDecimal(x));
  bool carry = fraction.size() > places && fraction[places] >= '5';
  fraction.resize(places, '0');
  std::string digits = whole + fraction;
  for (auto digit = digits.rbegin(); carry && digit != digits.rend(); ++digit) {
    carry = *digit == '9';
    *digit = carry ? '0' : static_cast<char>(*digit + 1);
  }
  if (carry) digits.insert(0, "1");
  const std::size_t point = digits.size() - places;
  return number(specifier, std::signbit(x), digits.substr(0, point), digits.substr(point));
}

std::uint64_t unsignedBits(Type type, Value value) {
  const int width = type == Type::Byte ? 8 : type == Type::Short ? 16 : type == Type::Int ? 32 : 64;
  return static_cast<std::uint64_t>(value) & (~std::uint64_t{0} >> (64 - width));
}

}  // namespace

std::string printValue(Type type, Value value) {
  switch (type) {
    case Type::Boolean: return value != 0 ? "true" : "false";
    case Type::Char: {
      const auto unit = static_cast<char16_t>(value);
      const bool surrogate = unit >= 0xD800 && unit <= 0xDFFF;
      return surrogate ? "?" : utf8::utf16to8(std::u16string(1, unit));
    }
    case Type::Float: return printReal(asFloat(value));
    case Type::Double: return printReal(asDouble(value));
    default: return fmt::format_int(value).str();
  }
}

bool canFormat(std::string_view specifier, Type type) {
  const auto parsed = parseSpecifier(specifier);
  if (!parsed) return false;
  switch (parsed->conversion) {
    case 's': return true;
    case 'b': return type == Type::Boolean;
    case 'c': return type == Type::Char;
    case 'f': return isFloating(type);
    case 'd':
    case 'x':
    case 'X': return type == Type::Byte || type == Type::Short || type == Type::Int || type == Type::Long;
    default: return false;
  }
}

std::string formatText(std::string_view specifier, std::string text) {
  if (specifier.empty()) return text;
  const Specifier parsed = parseSpecifier(specifier).value();
  if (parsed.precision) text = utf8::utf32to8(utf8::utf8to32(text).substr(0, *parsed.precision));
  return padded(parsed, text);
}

std::string formatValue(std::string_view specifier, Type type, Value value) {
  if (specifier.empty()) return printValue(type, value);
  const Specifier parsed = parseSpecifier(specifier).value();
  switch (parsed.conversion) {
    case 'd': return number(parsed, value < 0, printValue(type, value).substr(value < 0 ? 1 : 0), "");
    case 'x': return number(parsed, false, fmt::format("{:x}", unsignedBits(type, value)), "");
    case 'X': return number(parsed, false, fmt::format("{:X}", unsignedBits(type, value)), "");
    case 'f': return fixed(parsed, type == Type::Float ? asFloat(value) : asDouble(value));
    default: return formatText(specifier, printValue(type, value));
  }
}

}  // namespace jmm
