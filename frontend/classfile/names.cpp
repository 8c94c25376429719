#include "frontend/classfile/names.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace jmm::classfile {
namespace {

constexpr std::string_view kPrimitives = "ZBSCIJFDV";

/// The length of the field descriptor that `text` starts with, or 0.
std::size_t fieldLength(std::string_view text) {
  constexpr std::size_t kMaxDimensions = 255;
  const std::size_t at = text.find_first_not_of('[');
  if (at > kMaxDimensions) return 0;
  if (text[at] != 'L')
    return text[at] != 'V' && kPrimitives.find(text[at]) != std::string_view::npos ? at + 1 : 0;
  const std::size_t end = text.find(';', at);
  return end == std::string_view::npos || end == at + 1 || text[at + 1] == '[' ? 0 : end + 1;
}

/// Calls `each` with the parameters, and returns what follows them.
template <class Each>
std::string_view walkParameters(std::string_view method, Each each) {
  method.remove_prefix(1);
  while (const std::size_t length = fieldLength(method)) {
    each(method.substr(0, length));
    method.remove_prefix(length);
  }
  return method;
}

std::string replaced(std::string_view text, char from, char to) {
  std::string result(text);
  std::ranges::replace(result, from, to);
  return result;
}

}  // namespace

bool isFieldDescriptor(std::string_view text) { return !text.empty() && fieldLength(text) == text.size(); }

bool isMethodDescriptor(std::string_view text) {
  constexpr int kMaxParameters = 255;
  if (!text.starts_with('(')) return false;
  int count = 0;
  const std::string_view rest = walkParameters(text, [&](std::string_view) { ++count; });
  return count <= kMaxParameters && rest.starts_with(')') &&
         (rest == ")V" || isFieldDescriptor(rest.substr(1)));
}

std::vector<std::string_view> parametersOf(std::string_view method) {
  std::vector<std::string_view> parameters;
  walkParameters(method, [&](std::string_view one) { parameters.push_back(one); });
  return parameters;
}

std::string_view resultOf(std::string_view method) {
  return walkParameters(method, [](std::string_view) {}).substr(1);
}

std::string_view classOf(std::string_view field) {
  return field.starts_with('L') ? field.substr(1, field.size() - 2) : field;
}

std::string typeName(std::string_view field) {
  static constexpr std::array<const char*, 9> kNames{"boolean", "byte",  "short",  "char", "int",
                                                     "long",    "float", "double", "void"};
  if (field.starts_with('[')) return typeName(field.substr(1)) + "[]";
  return field.starts_with('L') ? binaryName(classOf(field)) : kNames.at(kPrimitives.find(field[0]));
}

std::string internalName(std::string_view binary) { return replaced(binary, '.', '/'); }
std::string binaryName(std::string_view internal) { return replaced(internal, '/', '.'); }
std::string shortName(std::string_view internal) {
  return replaced(internal.substr(internal.rfind('/') + 1), '$', '.');
}

std::string_view packageOf(std::string_view internal) {
  const std::size_t slash = internal.rfind('/');
  return internal.substr(0, slash == std::string_view::npos ? 0 : slash);
}

// The modified form has encoded surrogates and an overlong NUL, which a UTF-8 library rejects.
std::u16string toUtf16(std::string_view text) {
  std::u16string result;
  result.reserve(text.size());
  for (std::size_t i = 0; i < text.size();) {
    const auto lead = static_cast<unsigned char>(text[i++]);
    const int more = lead < 0xC0 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t point = more > 0 ? lead & (0x3F >> more) : lead < 0x80 ? lead : 0xFFFD;
    for (int left = more; left > 0; --left) {
      if (i == text.size() || (text[i] & 0xC0) != 0x80) {
        point = 0xFFFD;
        break;
      }
      point = point << 6 | (text[i++] & 0x3F);
    }
    if (point > 0xFFFF) result += static_cast<char16_t>(0xD7C0 + (point >> 10));
    result += static_cast<char16_t>(point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
  }
  return result;
}

std::string toUtf8(std::u16string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint32_t point = text[i];
    if (point >> 10 == 0x36 && i + 1 < text.size() && text[i + 1] >> 10 == 0x37) {
      point = 0x10000 + ((point & 0x3FF) << 10 | (text[++i] & 0x3FF));
    }
    utf8::append(point >> 11 == 0x1B ? '?' : point, std::back_inserter(result));
  }
  return result;
}

}  // namespace jmm::classfile
