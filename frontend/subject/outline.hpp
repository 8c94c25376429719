#pragma once

// What a test's description needs to know of a class, whether it comes from a class file or from the syntax
// tree. Names, descriptors and access flags are those of class files, and text is UTF-8.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/subject/subject.hpp"

namespace jmm::subject {

/// Stands before the simple name of an annotation that was read from the syntax tree.
constexpr std::string_view kUnknownPackage = "?/";

struct Annotation {
  /// An array has several values, or several nested annotations.
  struct Element {
    std::string name;
    std::vector<Constant> values;
    std::vector<Annotation> nested;
  };

  std::string type;
  std::vector<Element> elements;
  Span span;

  /// "Outcomes" for "org/openjdk/jcstress/annotations/Outcome$Outcomes".
  [[nodiscard]] std::string_view simpleName() const;
  /// Empty if the element is left at its default.
  [[nodiscard]] std::vector<Constant> values(std::string_view element = "value") const;
  [[nodiscard]] std::vector<Annotation> nested(std::string_view element = "value") const;
};

struct Declaration {
  std::string name;
  std::uint16_t access = 0;
  std::vector<Annotation> annotations;
  Span span;

  /// Whether it has any of these flags of classfile::Access.
  [[nodiscard]] bool is(unsigned flags) const { return (access & flags) != 0; }
  /// By its simple name, in any package. Null if it has none.
  [[nodiscard]] const Annotation* annotation(std::string_view simpleName) const;
};

struct MemberOutline : Declaration {
  std::string descriptor;
  std::string signature;  ///< Its generic type, if it has one (JVMS 4.7.9.1).
  bool hasParameterAnnotations = false;
};

struct ClassOutline : Declaration {
  std::string dottedName;            ///< "Outer.Inner"; empty for a local or anonymous class.
  std::string outer;                 ///< Empty unless it is a member class.
  std::vector<std::string> members;  ///< Its member classes.
  std::string super;
  std::vector<std::string> interfaces;
  std::string signature;
  std::vector<MemberOutline> fields;
  std::vector<MemberOutline> methods;  ///< In the order of the source.
  std::string origin;                  ///< Its file, for messages that have no span.

  /// Null if it does not declare one.
  [[nodiscard]] const MemberOutline* method(std::string_view called, std::string_view descriptor) const;
  [[nodiscard]] Member refer(const MemberOutline& member) const {
    return {name, member.name, member.descriptor};
  }
  /// Throws InputError at a declaration or an annotation in this class.
  [[noreturn]] void reject(const Span& at, const std::string& message) const;
  /// Throws NotSupported likewise.
  [[noreturn]] void refuse(const Span& at, const std::string& what) const;
};

/// The classes that a test can reach. An outline lives as long as this does.
class Outlines {
 public:
  Outlines() = default;
  Outlines(const Outlines&) = delete;
  Outlines& operator=(const Outlines&) = delete;
  virtual ~Outlines() = default;

  /// Null if there is no such class.
  virtual const ClassOutline* find(const std::string& name) = 0;

  /// The class and those of its superclasses that can be found, nearest first.
  std::vector<const ClassOutline*> lineage(const ClassOutline& start);
  /// Those, and then their interfaces.
  std::vector<const ClassOutline*> ancestors(const ClassOutline& start);
  /// In order; none unless `descriptor` is that of an enum.
  std::vector<Constant> enumConstants(std::string_view descriptor);
};

}  // namespace jmm::subject
