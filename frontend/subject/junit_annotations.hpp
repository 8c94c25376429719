#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/subject/outline.hpp"

namespace jmm::subject {

/// The annotations that JUnit 5 sees on something: its own, those on the classes of these, and what a
/// repeated one holds.
class JunitAnnotations {
 public:
  JunitAnnotations(Outlines& outlines, const Declaration& declared);

  /// `type` is an internal name. One from the syntax tree fits by its simple name.
  [[nodiscard]] const Annotation* find(std::string_view type) const;
  /// In org.junit.jupiter.api.
  [[nodiscard]] const Annotation* jupiter(std::string_view name) const;
  [[nodiscard]] const std::vector<Annotation>& all() const { return all_; }
  /// Throws NotSupported if one of them brings in code or a condition that jmmcheck does not run.
  void requirePlain(const ClassOutline& owner) const;

 private:
  void add(Outlines& outlines, const Annotation& given);

  std::vector<Annotation> all_;
  std::optional<Annotation> unknown_;
};

}  // namespace jmm::subject
