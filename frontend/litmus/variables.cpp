#include "frontend/litmus/variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace jmm::litmus {
namespace {

constexpr Value kFirstAddress = 0x5A3C0000;
constexpr Value kSpacing = 0x10000;

[[noreturn]] void tooManyVariables() {
  throw LimitReached(fmt::format("the test has more variables than the limit of {} events", kMaxEvents));
}

}  // namespace

DataType dataTypeOf(const Declaration& declaration, Architecture architecture) {
  static constexpr std::array<std::pair<std::string_view, DataType>, 21> kTypes{{
      {"", {4, true}},
      {"int", {4, true}},
      {"atomic_t", {4, true}},
      {"unsigned", {4, false}},
      {"unsigned int", {4, false}},
      {"char", {1, true}},
      {"unsigned char", {1, false}},
      {"short", {2, true}},
      {"unsigned short", {2, false}},
      {"long", {8, true}},
      {"unsigned long", {8, false}},
      {"int8_t", {1, true}},
      {"uint8_t", {1, false}},
      {"int16_t", {2, true}},
      {"uint16_t", {2, false}},
      {"int32_t", {4, true}},
      {"uint32_t", {4, false}},
      {"int64_t", {8, true}},
      {"uint64_t", {8, false}},
      {"intptr_t", {8, true}},
      {"uintptr_t", {8, false}},
  }};
  const int word = architecture == Architecture::X86 ? 4 : 8;
  if (declaration.pointer) return {word, false};
  const auto* known = std::find_if(kTypes.begin(), kTypes.end(),
                                   [&](const auto& entry) { return entry.first == declaration.type; });
  if (known == kTypes.end())
    unsupported(declaration.place.span, fmt::format("the type '{}'", declaration.type));
  return {std::min(word, known->second.bytes), known->second.isSigned};
}

Type typeOfSize(int bytes) {
  return bytes == 1 ? Type::Byte : bytes == 2 ? Type::Short : bytes == 4 ? Type::Int : Type::Long;
}

Value lowBytes(Value value, int bytes) {
  return bytes == 8 ? value : value & ((Value{1} << (8 * bytes)) - 1);
}

Variables::Variables(const Syntax& syntax) {
  // A variable may be declared in one item and set in another, and may point to one that comes later.
  for (const Declaration& item : syntax.initials) {
    if (item.place.isRegister() || (item.type.empty() && !item.pointer)) continue;
    if (numbers_.contains(item.place.name))
      throw InputError(item.place.span, item.place.name + " is declared twice");
    const Value length = item.place.element.value_or(1);
    if (length < 1) throw InputError(item.place.span, "an array needs at least one element");
    if (length > static_cast<Value>(kMaxEvents)) tooManyVariables();
    add({item.place.name,
         {},
         dataTypeOf(item, syntax.architecture),
         item.place.element.has_value(),
         std::vector<Value>(length),
         0,
         item.place.span});
  }
  for (const Declaration& item : syntax.initials) {
    if (item.place.isRegister()) continue;
    if (item.place.element && item.type.empty())
      unsupported(item.place.span, "setting one element of an array");
    const std::size_t number = find(item.place.name, item.place.span);
    if (item.values.empty()) continue;
    if (item.values.size() != variables_[number].initials.size()) {
      throw InputError(item.values[0].span,
                       fmt::format("the number of values must be {}", variables_[number].initials.size()));
    }
    for (std::size_t i = 0; i < item.values.size(); ++i) {
      const Value value = valueOf(item.values[i]);
      variables_[number].initials[i] = value;
    }
  }
}

std::size_t Variables::add(Variable variable) {
  // herd7 takes these for another variable's page-table entry, physical address and tag.
  if (variable.name.starts_with("pte_") || variable.name.starts_with("phy_") ||
      variable.name.ends_with(".atag"))
    unsupported(variable.span, fmt::format("the system location '{}'", variable.name));
  variable.first = static_cast<CellId>(cellCount_);
  cellCount_ += variable.initials.size();
  if (cellCount_ > kMaxEvents) tooManyVariables();
  numbers_[variable.name] = variables_.size();
  variables_.push_back(std::move(variable));
  return variables_.size() - 1;
}

std::size_t Variables::find(const std::string& name, const Span& span) {
  if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
  Variable variable{name};
  variable.span = span;
  return add(std::move(variable));
}

Value Variables::valueOf(const Term& term) {
  if (term.name.empty()) return term.number;
  if (term.isRegister() || term.contents) unsupported(term.span, "a label or a place as a value");
  if (lowered(term.name) == "nop") unsupported(term.span, "code as data");
  const std::size_t number = find(term.name, term.span);
  const Variable& variable = variables_[number];
  const Value element = term.element.value_or(0);
  if (element < 0 || element >= static_cast<Value>(variable.initials.size()))
    throw InputError(term.span, fmt::format("{} has no element {}", term.name, element));
  return addressOf(number) + element * variable.type.bytes;
}

Value Variables::addressOf(std::size_t variable) {
  return kFirstAddress + static_cast<Value>(variable) * kSpacing;
}

std::optional<std::size_t> Variables::variableAt(Value address) const {
  if (address < kFirstAddress || address >= addressOf(variables_.size())) return std::nullopt;
  return (address - kFirstAddress) / kSpacing;
}

std::optional<CellId> Variables::cellAt(Value address) const {
  const auto number = variableAt(address);
  if (!number) return std::nullopt;
  const Variable& variable = variables_[*number];
  const auto offset = static_cast<std::size_t>(address - addressOf(*number));
  const auto bytes = static_cast<std::size_t>(variable.type.bytes);
  if (offset % bytes != 0 || offset / bytes >= variable.initials.size()) return std::nullopt;
  return static_cast<CellId>(index(variable.first) + offset / bytes);
}

std::string Variables::describe(Value address) const {
  const std::size_t number = variableAt(address).value();
  const Value offset = address - addressOf(number);
  return offset == 0 ? variables_[number].name : fmt::format("{}+{}", variables_[number].name, offset);
}

void Variables::noteAccess(std::size_t variable, int bytes, const Span& span) {
  Variable& target = variables_[variable];
  // Tests often leave a type to its default, so a lone variable takes the size of its accesses, provided
  // that this loses nothing of its first value.
  const Value first = lowBytes(target.initials[0], target.type.bytes);
  const bool keepsType = target.isArray || lowBytes(first, bytes) != first;
  const int expected = target.accessBytes != 0 ? target.accessBytes : keepsType ? target.type.bytes : bytes;
  if (bytes != expected) {
    unsupported(span, fmt::format("a mixed-size access ({} bytes of {}, which has {})", bytes, target.name,
                                  expected));
  }
  target.accessBytes = bytes;
}

int Variables::cellBytes(const Variable& variable) {
  return variable.accessBytes != 0 ? variable.accessBytes : variable.type.bytes;
}

std::vector<Cell> Variables::makeCells() const {
  std::vector<Cell> cells{{"null"}};
  cells.reserve(cellCount_);
  for (const Variable& variable : variables_) {
    const Type type = typeOfSize(cellBytes(variable));
    for (std::size_t i = 0; i < variable.initials.size(); ++i) {
      cells.push_back({variable.isArray ? fmt::format("{}[{}]", variable.name, i) : variable.name, type,
                       wrap(type, variable.initials[i]), Cell::Role::Data, false, variable.span});
    }
  }
  return cells;
}

}  // namespace jmm::litmus
