#include "frontend/subject/junit_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/subject/constants.hpp"

namespace jmm::subject {
namespace {

using Row = std::vector<Constant>;

/// A decimal number, a truth value or a letter, as JUnit's implicit conversion reads it.
std::optional<Constant> parse(const std::string& text, std::string_view type) {
  const char letter = primitiveOf(type);
  if (letter == 'Z')
    return text == "true" || text == "false" ? std::optional(wholeConstant(type, text == "true" ? 1 : 0))
                                             : std::nullopt;
  if (letter == 'C') return text.size() == 1 ? std::optional(wholeConstant(type, text[0])) : std::nullopt;
  if (letter == 'F' || letter == 'D') {
    char* end = nullptr;
    const double value = letter == 'F' ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
    return !text.empty() && *end == '\0' ? std::optional(realConstant(type, value)) : std::nullopt;
  }
  std::int64_t value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  const int bits = letter == 'B' ? 8 : letter == 'S' ? 16 : letter == 'I' ? 32 : 64;
  const bool fits = (value >> (bits - 1)) == 0 || (value >> (bits - 1)) == -1;
  return fits && std::to_string(value) == text ? std::optional(wholeConstant(type, value)) : std::nullopt;
}

class Provider {
 public:
  Provider(Outlines& outlines, const ClassOutline& owner, const MemberOutline& method)
      : outlines_(outlines),
        owner_(owner),
        method_(method),
        types_(classfile::parametersOf(method.descriptor)) {}

  std::vector<Row> provide() {
    if (types_.empty()) return {{}};
    if (method_.hasParameterAnnotations) refuse("an annotation on a test's parameter");
    const JunitAnnotations annotations(outlines_, method_);
    for (const Annotation& source : annotations.all()) {
      if (source.type.starts_with("org/junit/jupiter/params/provider/")) add(source);
    }
    if (rows_.empty()) owner_.reject(method_.span, "this @ParameterizedTest has no arguments");
    for (Row& row : rows_) {
      if (row.size() < types_.size()) refuse("a parameter that JUnit must resolve");
      row.resize(types_.size());
      for (std::size_t i = 0; i < row.size(); ++i) row[i] = convert(row[i], types_[i]);
    }
    return std::move(rows_);
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const { owner_.refuse(method_.span, what); }

  void add(const Annotation& source) {
    const std::string_view name = source.simpleName();
    if (name == "ValueSource") {
      for (const Annotation::Element& element : source.elements) {
        for (const Constant& value : element.values) rows_.push_back({value});
      }
    } else if (name == "NullSource") {
      rows_.push_back({Constant{}});
    } else if (name == "EmptySource" || name == "NullAndEmptySource") {
      if (name != "EmptySource") rows_.push_back({Constant{}});
      if (!types_[0].starts_with('[') && types_[0] != "Ljava/lang/String;")
        refuse("an empty collection as an argument");
      rows_.push_back({types_[0][0] == '[' ? Constant{Constant::Kind::EmptyArray, std::string(types_[0])}
                                           : stringConstant("")});
    } else if (name == "EnumSource") {
      addEnum(source);
    } else if (name == "CsvSource") {
      if (source.elements.size() != 1 || source.values().empty())
        refuse("a @CsvSource with more than a list of rows");
      for (const Constant& line : source.values()) addLine(line.text);
    } else if (source.nested().empty()) {
      refuse(fmt::format("a test that needs @{}", name));
    }
  }

  void addEnum(const Annotation& source) {
    const std::string type = source.values().empty() ? std::string(types_[0]) : source.values()[0].descriptor;
    const std::string mode = source.values("mode").empty() ? "INCLUDE" : source.values("mode")[0].text;
    if ((mode != "INCLUDE" && mode != "EXCLUDE") || !source.values("from").empty() ||
        !source.values("to").empty())
      refuse("an @EnumSource with patterns or a range");
    const Row names = source.values("names");
    for (const Constant& constant : outlines_.enumConstants(type)) {
      const bool isNamed = std::ranges::count(names, constant.text, &Constant::text) != 0;
      if (names.empty() || isNamed == (mode == "INCLUDE")) rows_.push_back({constant});
    }
  }

  /// A field is trimmed. An empty one is null, and one in quotes is what they enclose.
  void addLine(std::string_view line) {
    Row& row = rows_.emplace_back();
    for (std::size_t at = 0; at <= line.size();) {
      const std::size_t end = std::min(line.find(',', at), line.size());
      std::string_view field = line.substr(at, end - at);
      field.remove_prefix(std::min(field.find_first_not_of(" \t"), field.size()));
      field = field.substr(0, field.find_last_not_of(" \t") + 1);
      const bool quoted = field.size() >= 2 && field.starts_with('\'') && field.ends_with('\'');
      if (quoted) field = field.substr(1, field.size() - 2);
      if (field.find_first_of("'\n\r") != std::string_view::npos)
        refuse("a comma, a quote or a line end within a field of @CsvSource");
      row.push_back(field.empty() && !quoted ? Constant{} : stringConstant(std::string(field)));
      at = end + 1;
    }
  }

  Constant convert(Constant value, std::string_view type) {
    using Is = Constant::Kind;
    const bool takesAny = type == "Ljava/lang/Object;";
    if (value.kind == Is::Primitive) {
      constexpr std::string_view kWidening = "BSIJFD";
      const char from = value.descriptor[0];
      const std::size_t rank = from == 'C' ? 1 : kWidening.find(from);
      const std::size_t target = type.size() == 1 ? kWidening.find(type) : std::string_view::npos;
      if (takesAny || primitiveOf(type) == from) {
        value.kind = type.size() == 1 ? Is::Primitive : Is::Box;
        return value;
      }
      if (target != std::string_view::npos && rank < target)
        return from == 'F' ? realConstant(type, numberOf(value)) : wholeConstant(type, value.bits);
    } else if (takesAny || (value.kind == Is::Null    ? type.size() > 1
                            : value.kind == Is::Class ? type == "Ljava/lang/Class;"
                                                      : type == value.descriptor)) {
      return value;
    } else if (value.kind == Is::String) {
      if (type == "Ljava/lang/CharSequence;") return value;
      if (const auto parsed = primitiveOf(type) != 0 ? parse(value.text, type) : std::nullopt) return *parsed;
      for (const Constant& constant : outlines_.enumConstants(type)) {
        if (constant.text == value.text) return constant;
      }
    }
    refuse(fmt::format("converting the argument {} to {}", textOf(value), sourceOfType(type)));
  }

  Outlines& outlines_;
  const ClassOutline& owner_;
  const MemberOutline& method_;
  std::vector<std::string_view> types_;
  std::vector<Row> rows_;
};

}  // namespace

std::vector<std::vector<Constant>> argumentsOf(Outlines& outlines, const ClassOutline& owner,
                                               const MemberOutline& method) {
  return Provider(outlines, owner, method).provide();
}

}  // namespace jmm::subject
