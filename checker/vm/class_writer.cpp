#include "checker/vm/class_writer.hpp"

#include <fmt/format.h>

#include "checker/vm/objects.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

std::string u2(std::size_t value) { return {static_cast<char>(value >> 8), static_cast<char>(value)}; }
std::string u4(std::size_t value) { return u2(value >> 16) + u2(value); }

/// Where a type's instruction stands in a group of int, long, float, double and reference.
int variantOf(char type) {
  return isReference(type) ? 4 : type == 'J' ? 1 : type == 'F' ? 2 : type == 'D' ? 3 : 0;
}

Op shifted(Op first, int by) { return static_cast<Op>(static_cast<int>(first) + by); }

}  // namespace

ClassWriter::ClassWriter(const std::string& name, std::string_view super,
                         const std::vector<std::string_view>& interfaces)
    : name_(name) {
  header_ = u2(kFinal | kSynthetic) + u2(type(name));
  header_ += u2(type(super)) + u2(interfaces.size());
  for (const std::string_view interface : interfaces) header_ += u2(type(interface));
}

std::uint16_t ClassWriter::constant(Tag tag, const std::string& body) {
  const auto [place, isNew] = indices_.try_emplace(static_cast<char>(tag) + body, indices_.size() + 1);
  if (isNew) pool_ += place->first;
  return place->second;
}

std::uint16_t ClassWriter::utf8(std::string_view text) {
  return constant(Tag::Utf8, u2(text.size()).append(text));
}
std::uint16_t ClassWriter::type(std::string_view name) { return constant(Tag::Class, u2(utf8(name))); }

void ClassWriter::addField(std::string_view name, std::string_view descriptor, std::uint16_t access) {
  fields_ += u2(access) + u2(utf8(name));
  fields_ += u2(utf8(descriptor)) + u2(0);
  ++fieldCount_;
}

void ClassWriter::begin(std::string_view name, std::string_view descriptor, std::uint16_t access) {
  methods_ += u2(access) + u2(utf8(name));
  methods_ += u2(utf8(descriptor)) + u2(1);
  ++methodCount_;
  descriptor_ = descriptor;
  isStatic_ = (access & kStatic) != 0;
  code_.clear();
}

void ClassWriter::emit(Op op, std::string_view name) {
  emit(op);
  code_ += u2(type(name));
  if (op == Op::NewArrays) code_ += '\1';
}

void ClassWriter::emit(Op op, const Reference& member) {
  const std::string owner = u2(type(member.owner));
  const std::string name = u2(utf8(member.name));
  const std::string both = u2(constant(Tag::NameAndType, name + u2(utf8(member.descriptor))));
  emit(op);
  code_ += u2(constant(isInvoke(op) ? Tag::Method : Tag::Field, owner + both));
  if (op == Op::InvokeInterface) code_ += u2(0);
}

void ClassWriter::load(int parameter) {
  constexpr char kWidePrefix = '\xC4';
  const auto parameters = parametersOf(descriptor_);
  int slot = isStatic_ || parameter < 0 ? 0 : 1;
  for (int i = 0; i < parameter; ++i) slot += slotsOf(parameters.at(i)[0]);
  code_ += kWidePrefix;
  emit(shifted(Op::Load, variantOf(parameter < 0 ? 'L' : parameters.at(parameter)[0])));
  code_ += u2(slot);
}

void ClassWriter::pushConstant(std::uint16_t index) {
  emit(shifted(Op::Ldc, 1));
  code_ += u2(index);
}

void ClassWriter::pushInt(std::int32_t value) {
  pushConstant(constant(Tag::Integer, u4(static_cast<std::uint32_t>(value))));
}

// A slot is only its bits, so a float is pushed as an int and a double as a long.
void ClassWriter::pushNumber(char type, Slot bits) {
  if (!isWide(type)) return pushInt(static_cast<std::int32_t>(bits));
  pushInt(static_cast<std::int32_t>(bits >> 32));
  pushInt(static_cast<std::int32_t>(bits));
  emit(Op::InvokeStatic, {"jmmcheck/vm/Linkage", "join", "(II)J"});
}

void ClassWriter::pushString(std::string_view text) { pushConstant(constant(Tag::String, u2(utf8(text)))); }

void ClassWriter::widen(char from, char to) {
  const int source = variantOf(from);
  const int target = variantOf(to);
  if (source != target) emit(shifted(Op::I2L, 3 * source + target - (target > source ? 1 : 0)));
}

void ClassWriter::convert(std::string_view from, std::string_view to) {
  if (from == to) return;
  if (to == "V") return emit(isWide(from[0]) ? Op::Pop2 : Op::Pop);
  if (from == "V") return emit(Op::Constant);
  if (!isReference(from[0]) && !isReference(to[0])) return widen(from[0], to[0]);
  if (!isReference(from[0])) {
    const std::string_view box = Objects::boxOf(from[0]);
    return emit(Op::InvokeStatic, {box, "valueOf", fmt::format("({})L{};", from, box)});
  }
  if (isReference(to[0])) {
    if (to != "Ljava/lang/Object;") emit(Op::CheckCast, classOf(to));
    return;
  }
  const char held = from == "Ljava/lang/Character;" ? 'C' : to[0];
  const std::string_view box = held == 'Z' || held == 'C' ? Objects::boxOf(held) : "java/lang/Number";
  emit(Op::CheckCast, box);
  emit(Op::InvokeVirtual, {box, typeName(std::string(1, held)) + "Value", fmt::format("(){}", held)});
  widen(held, to[0]);
}

void ClassWriter::end() {
  const char result = resultOf(descriptor_)[0];
  emit(result == 'V' ? Op::Return : shifted(Op::ReturnValue, variantOf(result)));
  // No instruction takes less than a byte or pushes more than two slots.
  const std::string body = u2(std::min<std::size_t>(code_.size(), 600) + 2) +
                           u2(slotsOfParameters(descriptor_) + 1) + u4(code_.size()) + code_ + u2(0) + u2(0);
  methods_ += u2(utf8("Code")) + u4(body.size()) + body;
}

ClassFilePtr ClassWriter::finish() const {
  constexpr int kJava17 = 61;
  return std::make_shared<const ClassFile>(
      Bytes::of("\xCA\xFE\xBA\xBE" + u4(kJava17) + u2(indices_.size() + 1) + pool_ + header_ +
                u2(fieldCount_) + fields_ + u2(methodCount_) + methods_ + u2(0)),
      name_);
}

}  // namespace jmm::vm
