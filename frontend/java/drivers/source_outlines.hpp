#pragma once

#include <map>
#include <optional>

#include "frontend/java/semantics/world.hpp"
#include "frontend/subject/outline.hpp"

namespace jmm::frontend {

/// The outlines of a World's classes. Whatever is looked into may turn out not to be supported, so they hold
/// only what a kind of test asks about: an annotation has its values only if it grades a jcstress test, and
/// a method has its descriptor only if a test may call it.
class SourceOutlines : public subject::Outlines {
 public:
  enum class Depth : std::uint8_t {
    Names,       ///< Nothing is resolved, so nothing fails.
    Supertypes,  ///< With those.
    Members,     ///< Also with fields, actors and outcomes.
  };

  SourceOutlines(World& world, Depth depth) : world_(world), depth_(depth) {}

  /// Its name in class files, by which it can then be found.
  std::string nameOf(Class* declared);
  /// The file's classes, and last its top level.
  std::vector<std::string> homeClasses();
  std::string descriptorOf(const JavaType& type);
  std::string descriptorOf(Method* method);

  const subject::ClassOutline* find(const std::string& name) override;
  [[nodiscard]] Class* classOf(const std::string& name) const { return classes_.at(name); }
  Method* methodOf(const subject::Member& member);

 private:
  subject::ClassOutline outlineOf(Class* declared);
  void addMethods(Class* declared, subject::ClassOutline& outline);
  std::vector<subject::Annotation> convert(const std::vector<ast::Annotation>& given, Class* owner);
  subject::Constant valueOf(const ast::Expression& value, std::string_view element, Class* owner);

  World& world_;
  Depth depth_;
  std::map<std::string, Class*> classes_;
  std::map<std::string, subject::ClassOutline> outlines_;
};

}  // namespace jmm::frontend
