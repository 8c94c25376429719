#pragma once

// Writes the small classes that stand behind lambdas, string concatenation and reflection. Their code has no
// branches. They are loaded and checked like any other.

#include <map>
#include <string>
#include <vector>

#include "checker/vm/code.hpp"

namespace jmm::vm {

inline constexpr std::string_view kObject = "Ljava/lang/Object;";

class ClassWriter {
 public:
  explicit ClassWriter(const std::string& name, std::string_view super = "java/lang/Object",
                       const std::vector<std::string_view>& interfaces = {});

  void addField(std::string_view name, std::string_view descriptor, std::uint16_t access);

  /// The calls that follow write this method's code, until `end`.
  void begin(std::string_view name, std::string_view descriptor, std::uint16_t access);
  void emit(Op op) { code_ += static_cast<char>(op); }
  /// NewArrays makes one dimension.
  void emit(Op op, std::string_view type);
  void emit(Op op, const classfile::Reference& member);
  /// The receiver is parameter -1.
  void load(int parameter);
  void pushInt(std::int32_t value);
  void pushNumber(char type, Slot bits);
  void pushString(std::string_view text);
  /// An Object[], for whose elements `push` is called with each index.
  template <class Push>
  void pushArray(std::size_t length, Push push) {
    pushInt(static_cast<std::int32_t>(length));
    emit(Op::NewArray, "java/lang/Object");
    for (std::size_t i = 0; i < length; ++i) {
      emit(Op::Dup);
      pushInt(static_cast<std::int32_t>(i));
      push(i);
      emit(Op::SetRefElement);
    }
  }
  /// Casts, boxes, unboxes or widens the top of the stack, between two descriptors. 'V' drops or makes a
  /// null.
  void convert(std::string_view from, std::string_view to);
  /// Returns the top of the stack, if the method has a result.
  void end();

  [[nodiscard]] classfile::ClassFilePtr finish() const;

 private:
  std::uint16_t constant(classfile::Tag tag, const std::string& body);
  std::uint16_t utf8(std::string_view text);
  std::uint16_t type(std::string_view name);
  void pushConstant(std::uint16_t index);
  void widen(char from, char to);

  std::string name_;
  std::map<std::string, std::uint16_t> indices_;
  std::string pool_, header_, fields_, methods_, code_, descriptor_;
  std::uint16_t fieldCount_ = 0, methodCount_ = 0;
  bool isStatic_ = false;
};

}  // namespace jmm::vm
