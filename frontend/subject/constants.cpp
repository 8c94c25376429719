#include "frontend/subject/constants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "frontend/classfile/names.hpp"
#include "frontend/subject/editor.hpp"

namespace jmm::subject {
namespace {

constexpr std::string_view kLetters = "ZBSCIJFD";
constexpr std::array<std::string_view, 8> kBoxes{"Boolean", "Byte", "Short", "Character",
                                                 "Integer", "Long", "Float", "Double"};

Constant ofBits(std::string_view descriptor, std::int64_t bits) {
  return {descriptor.size() == 1 ? Constant::Kind::Primitive : Constant::Kind::Box,
          {primitiveOf(descriptor)},
          bits};
}

std::string literalOf(const Constant& constant) {
  switch (constant.descriptor[0]) {
    case 'Z': return constant.bits != 0 ? "true" : "false";
    case 'C':
      return constant.bits >= 'a' && constant.bits <= 'z'
                 ? fmt::format("'{}'", static_cast<char>(constant.bits))
                 : fmt::format("(char) {}", constant.bits);
    case 'F':
    case 'D': {
      const std::string text = fmt::format("{}", numberOf(constant));
      return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
    }
    default: return std::to_string(constant.bits);
  }
}

}  // namespace

char primitiveOf(std::string_view descriptor) {
  for (std::size_t i = 0; i < kBoxes.size(); ++i) {
    if (descriptor == kLetters.substr(i, 1) || descriptor == fmt::format("Ljava/lang/{};", kBoxes.at(i)))
      return kLetters[i];
  }
  return 0;
}

Constant stringConstant(std::string text) {
  return {Constant::Kind::String, "Ljava/lang/String;", 0, std::move(text)};
}

Constant wholeConstant(std::string_view descriptor, std::int64_t value) {
  const char letter = primitiveOf(descriptor);
  return letter == 'F' || letter == 'D' ? realConstant(descriptor, static_cast<double>(value))
                                        : ofBits(descriptor, value);
}

Constant realConstant(std::string_view descriptor, double value) {
  return ofBits(descriptor, primitiveOf(descriptor) == 'F'
                                ? std::bit_cast<std::int32_t>(static_cast<float>(value))
                                : std::bit_cast<std::int64_t>(value));
}

double numberOf(const Constant& constant) {
  if (constant.descriptor == "F") return std::bit_cast<float>(static_cast<std::int32_t>(constant.bits));
  return constant.descriptor == "D" ? std::bit_cast<double>(constant.bits)
                                    : static_cast<double>(constant.bits);
}

std::string sourceOf(const Constant& constant) {
  if (constant.kind == Constant::Kind::Enum) return sourceOfType(constant.descriptor) + "." + constant.text;
  if (constant.kind != Constant::Kind::Primitive && constant.kind != Constant::Kind::Box)
    return textOf(constant);
  static constexpr std::array kForms{"{}", "(byte) {}", "(short) {}", "{}", "{}", "{}L", "{}f", "{}"};
  const std::size_t type = kLetters.find(constant.descriptor);
  const std::string literal = fmt::format(fmt::runtime(kForms.at(type)), literalOf(constant));
  return constant.kind == Constant::Kind::Box ? fmt::format("{}.valueOf({})", kBoxes.at(type), literal)
                                              : literal;
}

std::string textOf(const Constant& constant) {
  switch (constant.kind) {
    case Constant::Kind::Primitive:
    case Constant::Kind::Box: return literalOf(constant);
    case Constant::Kind::String: return javaString(constant.text);
    case Constant::Kind::Enum: return constant.text;
    case Constant::Kind::Class: return sourceOfType(constant.descriptor) + ".class";
    case Constant::Kind::EmptyArray: return "new " + sourceOfType(constant.descriptor) + " {}";
    case Constant::Kind::Null: break;
  }
  return "null";
}

std::string sourceOfType(std::string_view descriptor) {
  std::string name = descriptor == "V" ? "void" : classfile::typeName(descriptor);
  constexpr std::string_view kImplied = "java.lang.";
  if (name.starts_with(kImplied) && name.find('.', kImplied.size()) == std::string::npos)
    name.erase(0, kImplied.size());
  std::ranges::replace(name, '$', '.');
  return name;
}

}  // namespace jmm::subject
