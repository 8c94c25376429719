#pragma once

// One class file (JVMS chapter 4), checked for its structure. Its bytecode is left as it is.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jmm::classfile {

constexpr std::size_t kMaxClassFileBytes = std::size_t{16} << 20;

/// The bytes of a file, and whatever keeps them in memory.
struct Bytes {
  std::string_view data;
  std::shared_ptr<const void> owner;

  static Bytes of(std::string text);
};

enum Access : std::uint16_t {
  kPublic = 0x1,
  kPrivate = 0x2,
  kProtected = 0x4,
  kStatic = 0x8,
  kFinal = 0x10,
  kSynchronized = 0x20,
  kVolatile = 0x40,
  kBridge = 0x40,
  kTransient = 0x80,
  kVarargs = 0x80,
  kNative = 0x100,
  kInterface = 0x200,
  kAbstract = 0x400,
  kSynthetic = 0x1000,
  kAnnotation = 0x2000,
  kEnum = 0x4000,
};

enum class Tag : std::uint8_t {
  None = 0,
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Field = 9,
  Method = 10,
  InterfaceMethod = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
  Module = 19,
  Package = 20,
};

struct Constant {
  Tag tag = Tag::None;
  std::uint16_t first = 0;  ///< A pool index; a method handle's kind; a call site's bootstrap method.
  std::uint16_t second = 0;
  std::int64_t bits = 0;  ///< A number. An int or a float is sign-extended.
  std::string_view text;
};

/// A field or a method as the constant pool names it. A call site has no owner.
struct Reference {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
};

struct Annotation;

struct ElementValue {
  /// As in JVMS 4.7.16.1: a primitive's letter, 's' string, 'e' enum, 'c' class, '@' or '['.
  char tag = 0;
  std::int64_t bits = 0;
  std::string_view text;  ///< The string, the enum constant's name, or the class's descriptor.
  std::string_view type;  ///< The enum's descriptor.
  std::vector<ElementValue> elements;
  std::shared_ptr<const Annotation> annotation;
};

struct Annotation {
  std::string_view type;  ///< A descriptor: "Lorg/junit/Test;".
  std::vector<std::pair<std::string_view, ElementValue>> elements;

  /// Null if it is left at its default.
  [[nodiscard]] const ElementValue* find(std::string_view name) const;
};

struct Attribute {
  std::string_view name;
  std::string_view data;
};

struct Handler {
  std::uint16_t start, end, target;
  std::uint16_t type;  ///< A pool index, or 0 for any exception.
};

struct LineStart {
  std::uint16_t offset, line;
};

struct LocalVariable {
  std::uint16_t start, length, slot;
  std::string_view name;
  std::string_view descriptor;
};

struct Code {
  std::uint16_t maxStack = 0;
  std::uint16_t maxLocals = 0;
  std::string_view bytecode;
  std::vector<Handler> handlers;
  std::vector<LineStart> lines;  ///< Sorted by offset.
  std::vector<LocalVariable> locals;
};

/// A field, a method or a record component.
struct Member {
  std::uint16_t access = 0;
  std::string_view name;
  std::string_view descriptor;
  std::vector<Attribute> attributes;
};

struct InnerClass {
  std::string_view inner;
  std::string_view outer;       ///< Empty for a local or anonymous class.
  std::string_view simpleName;  ///< Empty for an anonymous class.
  std::uint16_t access;
};

struct Bootstrap {
  std::uint16_t method;  ///< The pool index of a method handle.
  std::vector<std::uint16_t> arguments;
};

std::optional<std::string_view> findAttribute(std::span<const Attribute> attributes, std::string_view name);

/// Names are internal ones ("java/util/Map$Entry") in the format's modified UTF-8, and all views point into
/// the bytes, which the ClassFile keeps. Attributes are read on demand. Whatever finds the file malformed
/// throws InputError.
class ClassFile {
 public:
  /// `where` names the file in messages.
  ClassFile(Bytes bytes, std::string where);

  std::string origin;
  int version = 0;  ///< 61 for Java 17.
  std::uint16_t access = 0;
  std::string_view name;
  std::string_view super;  ///< Empty for Object.
  std::vector<std::string_view> interfaces;
  std::vector<Member> fields;
  std::vector<Member> methods;
  std::vector<Attribute> attributes;

  [[nodiscard]] std::size_t poolSize() const { return pool_.size(); }
  [[nodiscard]] const Constant& constant(std::size_t index) const;
  [[nodiscard]] const Constant& constant(std::size_t index, Tag expected) const;
  [[nodiscard]] std::string_view utf8(std::size_t index) const { return constant(index, Tag::Utf8).text; }
  [[nodiscard]] std::string_view className(std::size_t index) const;
  /// A Field, Method, InterfaceMethod, Dynamic or InvokeDynamic entry.
  [[nodiscard]] Reference reference(std::size_t index) const;

  /// Nothing for an abstract or a native method.
  [[nodiscard]] std::optional<Code> code(const Member& method) const;
  /// The visible and the invisible annotations among the attributes of the class or of a member.
  [[nodiscard]] std::vector<Annotation> annotations(std::span<const Attribute> of) const;
  /// The pool index in an attribute that holds just one (ConstantValue, Signature, SourceFile), or 0.
  [[nodiscard]] std::uint16_t indexIn(std::span<const Attribute> of, std::string_view attribute) const;
  /// The text of Signature or SourceFile; empty if there is none.
  [[nodiscard]] std::string_view textIn(std::span<const Attribute> of, std::string_view attribute) const;
  /// The classes in Exceptions, NestMembers or PermittedSubclasses.
  [[nodiscard]] std::vector<std::string_view> classesIn(std::span<const Attribute> of,
                                                        std::string_view attribute) const;
  [[nodiscard]] std::vector<InnerClass> innerClasses() const;
  /// For a local or anonymous class. The method's name is empty in an initialiser.
  [[nodiscard]] std::optional<Reference> enclosingMethod() const;
  [[nodiscard]] std::vector<Bootstrap> bootstraps() const;
  [[nodiscard]] std::optional<std::vector<Member>> recordComponents() const;
  /// The names and flags in MethodParameters.
  [[nodiscard]] std::optional<std::vector<Member>> parameters(const Member& method) const;

  [[noreturn]] void reject(std::string_view why) const;

 private:
  class Reader;

  void readPool(Reader& in);
  [[nodiscard]] std::vector<Attribute> readAttributes(Reader& in) const;
  [[nodiscard]] std::vector<Member> readMembers(Reader& in, bool haveAccess) const;
  [[nodiscard]] Annotation readAnnotation(Reader& in, int depth) const;
  [[nodiscard]] ElementValue readElement(Reader& in, int depth) const;

  Bytes bytes_;
  std::vector<Constant> pool_;
};

using ClassFilePtr = std::shared_ptr<const ClassFile>;

}  // namespace jmm::classfile
