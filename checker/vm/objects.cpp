#include "checker/vm/objects.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

constexpr std::string_view kBoxedTypes = "ZBCSIFJD";
constexpr std::array<std::string_view, 8> kBoxes{
    "java/lang/Boolean", "java/lang/Byte",  "java/lang/Character", "java/lang/Short",
    "java/lang/Integer", "java/lang/Float", "java/lang/Long",      "java/lang/Double"};

}  // namespace

Objects::Objects(Classes& classes, Heap& heap, const Turn& turn)
    : classes_(classes),
      heap_(heap),
      turn_(turn),
      string_(classes.load("java/lang/String")),
      class_(classes.load("java/lang/Class")),
      bytes_(classes.load("[B")),
      valueOffset_(classes.field(string_.name, "value").offset),
      coderOffset_(classes.field(string_.name, "coder").offset) {}

// A serial number depends on how many such objects this thread has made, and not on what other threads did.
std::uint32_t Objects::nextSerial(const Class& type) {
  const Thread& thread = *turn_.thread;
  const Cell counter = thread.control + kAllocations + type.id % kCounters;
  heap_.setUnhashed(counter, heap_[counter] + 1);
  return static_cast<std::uint32_t>(scramble(scramble(Slot{type.id} << 16 | thread.index) + heap_[counter]));
}

Ref Objects::make(const Class& type) { return heap_.allocate(type, 0, 0, nextSerial(type)); }

Ref Objects::makeArray(const Class& type, Slot length) {
  if (length < 0) throw JavaError{"java/lang/NegativeArraySizeException", std::to_string(length)};
  if (length > std::numeric_limits<std::int32_t>::max() - 2) {
    throw JavaError{"java/lang/OutOfMemoryError", "Requested array size exceeds VM limit"};
  }
  const Thread& thread = *turn_.thread;
  const std::uint64_t site = thread.frames.empty() ? 0 : scramble(thread.top().context());
  const auto elements = static_cast<Variable>(kVariables / 2 + site % (kVariables / 2 - 2));
  return heap_.allocate(type, static_cast<std::uint32_t>(length), elements, nextSerial(type));
}

Ref Objects::makeArray(std::string_view type, const std::vector<Slot>& elements) {
  const Ref array = makeArray(classes_.load(type), std::ssize(elements));
  for (Cell i = 0; i < elements.size(); ++i) heap_.preset(array + kHeaderCells + i, elements[i]);
  return array;
}

Ref Objects::makeBytes(std::string_view bytes) {
  const Ref array = makeArray(bytes_, std::ssize(bytes));
  for (Cell i = 0; i < bytes.size(); ++i) heap_.preset(array + kHeaderCells + i, narrow('B', bytes[i]));
  return array;
}

Ref Objects::newString(std::u16string_view text, bool isConstant) {
  const int coder = std::ranges::any_of(text, [](char16_t unit) { return unit > 0xFF; }) ? 1 : 0;
  const auto length = static_cast<std::uint32_t>(text.size() << coder);
  const Ref bytes = isConstant ? heap_.allocateConstant(bytes_, length) : makeArray(bytes_, length);
  for (Cell i = 0; i < length; ++i) {
    heap_.preset(bytes + kHeaderCells + i, narrow('B', text[i >> coder] >> 8 * (i & coder)));
  }
  const Ref string = isConstant ? heap_.allocateConstant(string_) : make(string_);
  heap_.preset(string + valueOffset_, bytes);
  heap_.preset(string + coderOffset_, coder);
  return string;
}

Ref Objects::makeString(std::string_view text) { return makeString(classfile::toUtf16(text)); }

Ref Objects::intern(std::u16string_view text) {
  Ref& known = interned_[std::u16string(text)];
  if (known == 0) known = newString(text, true);
  return known;
}

Ref Objects::intern(std::string_view text) { return intern(classfile::toUtf16(text)); }

Ref Objects::intern(Ref string) {
  const std::u16string text = charsOf(string);
  if (!heap_.isYoung(string)) interned_.try_emplace(text, string);
  return intern(text);
}

int Objects::modifiersOf(const Class& type) {
  const Class* inner = &type;
  while (inner->element != nullptr) inner = inner->element;
  int modifiers = inner->access & ~classfile::kSynchronized;
  for (const auto& entry : inner->file ? inner->file->innerClasses() : std::vector<classfile::InnerClass>()) {
    if (entry.inner == inner->name) modifiers = entry.access;
  }
  return type.element != nullptr ? (modifiers & 7) | classfile::kFinal | classfile::kAbstract : modifiers;
}

// The length of a mirror is its class's number.
Ref Objects::makeMirror(Class& type) {
  type.mirror = heap_.allocateConstant(class_);
  heap_.preset(type.mirror + kLength, heap_[type.mirror + kLength] | type.id);
  const auto preset = [&](std::string_view name, Slot value) {
    if (const Field* field = class_.findField(name)) heap_.preset(type.mirror + field->offset, value);
  };
  preset("modifiers", modifiersOf(type));
  preset("primitive", type.primitive != 0 ? 1 : 0);
  if (type.element != nullptr) preset("componentType", mirrorOf(*type.element));
  placeInModule(type);
  return type.mirror;
}

void Objects::placeInModule(Class& type) {
  const Class* inner = &type;
  while (inner->element != nullptr) inner = inner->element;
  const bool isOwn = inner->primitive != 0 || isOwnName(inner->name);
  auto module = modules_.find(isOwn ? "java/lang" : std::string(classfile::packageOf(inner->name)));
  if (module == modules_.end()) module = modules_.find("");
  if (module == modules_.end()) return;
  heap_.preset(cellOf(type.mirror, "module"), module->second.first);
  heap_.preset(cellOf(type.mirror, "classLoader"), module->second.second);
}

void Objects::assignModule(const std::string& package, Ref module) {
  if (heap_.isYoung(module)) return;
  modules_[package] = {module, getRef(module, "loader")};
  if (package != "java/lang" && !package.empty()) return;
  for (std::size_t id = 0; id < classes_.size(); ++id) {
    if (classes_.at(id).mirror == 0) continue;
    // The classes that are loaded before the first module is defined all belong to it.
    if (getRef(classes_.at(id).mirror, "module") == 0)
      heap_.preset(cellOf(classes_.at(id).mirror, "module"), module);
  }
}

Ref Objects::makeStatics(Class& type) {
  if (type.staticShape == nullptr) throw Unlinkable{"a field handle was forged"};
  type.statics = heap_.allocateConstant(*type.staticShape);
  for (const Field& field : type.fields) {
    const std::uint16_t index = type.file->indexIn(field.member->attributes, "ConstantValue");
    if (index == 0 || !field.is(classfile::kStatic)) continue;
    const classfile::Constant& value = type.file->constant(index);
    heap_.preset(type.statics + field.offset, isReference(field.type()) ? intern(type.file->utf8(value.first))
                                                                        : narrow(field.type(), value.bits));
  }
  return type.statics;
}

Ref Objects::checked(Ref object, const Class& type) const {
  if (object == 0) throwNull();
  if (!heap_.classOf(object).isA(type)) {
    throw Unlinkable{fmt::format("the bytecode uses a {} as a {}",
                                 classfile::binaryName(heap_.classOf(object).name),
                                 classfile::binaryName(type.name))};
  }
  return object;
}

std::string Objects::bytesOf(Ref array) const {
  const Slot* first = heap_.address(checked(array, bytes_) + kHeaderCells);
  return {first, first + heap_.lengthOf(array)};
}

std::u16string Objects::charsOf(Ref string) const {
  const std::string bytes = bytesOf(heap_.referenceAt(checked(string, string_) + valueOffset_));
  const int coder = static_cast<int>(heap_[string + coderOffset_] & 1);
  std::u16string text(bytes.size() >> coder, 0);
  for (std::size_t i = 0; i < text.size() << coder; ++i) {
    text[i >> coder] |= static_cast<char16_t>(static_cast<std::uint8_t>(bytes[i]) << 8 * (i & coder));
  }
  return text;
}

std::string Objects::textOf(Ref string) const { return classfile::toUtf8(charsOf(string)); }

Class& Objects::classIn(Ref mirror) const { return classes_.at(heap_.lengthOf(checked(mirror, class_))); }

const Field* Objects::fieldOf(Ref object, std::string_view name) const {
  if (object == 0) throwNull();
  for (const Field* field : heap_.classOf(object).layout) {
    if (field->name == name) return field;
  }
  return nullptr;
}

Cell Objects::cellOf(Ref object, std::string_view field) const {
  const Field* found = fieldOf(object, field);
  if (found == nullptr)
    throw Unlinkable{fmt::format("{} has no field {}", heap_.classOf(object).name, field)};
  return object + found->offset;
}

Ref Objects::getRef(Ref object, std::string_view field) const {
  const Cell cell = cellOf(object, field);
  return isReference(fieldOf(object, field)->type()) ? heap_.referenceAt(cell) : 0;
}

Ref Objects::fieldsOfThread(Ref thread) const {
  return classes_.path().jdk().release() >= 21 ? getRef(thread, "holder") : thread;
}

void Objects::put(Ref object, std::string_view field, Slot value) {
  const Field* found = fieldOf(object, field);
  if (found != nullptr && !isReference(found->type())) heap_.set(object + found->offset, value);
}

void Objects::putRef(Ref object, std::string_view field, Ref value) {
  const Field* found = fieldOf(object, field);
  if (found != nullptr && isReference(found->type())) heap_.set(object + found->offset, value, true);
}

char Objects::typeInBox(Ref object) const {
  const auto* const found = std::ranges::find(kBoxes, heap_.classOf(object).name);
  return found == kBoxes.end() ? '\0' : kBoxedTypes[found - kBoxes.begin()];
}

std::string_view Objects::boxOf(char type) { return kBoxes.at(kBoxedTypes.find(type)); }

}  // namespace jmm::vm
