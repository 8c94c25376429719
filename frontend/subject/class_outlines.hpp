#pragma once

#include <map>
#include <optional>

#include "frontend/classfile/class_path.hpp"
#include "frontend/subject/outline.hpp"
#include "frontend/subject/sources.hpp"

namespace jmm::subject {

/// The outlines of class files. Their spans are whole lines, in the sources that can be found.
class ClassOutlines : public Outlines {
 public:
  ClassOutlines(classfile::ClassPath classes, SourcesPtr sources)
      : classes_(std::move(classes)), sources_(std::move(sources)) {}

  const ClassOutline* find(const std::string& name) override;

 private:
  classfile::ClassPath classes_;
  SourcesPtr sources_;
  std::map<std::string, std::optional<ClassOutline>> read_;
};

}  // namespace jmm::subject
