#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/result/source.hpp"
#include "frontend/classfile/container.hpp"

namespace jmm::subject {

/// The source files behind class files. It keeps each one that it gives out, so their spans stay valid as
/// long as it lives. Threads may share it.
class Sources {
 public:
  /// `path` holds folders and sources jars.
  explicit Sources(std::vector<std::string> path) : path_(std::move(path)) {}

  /// Records the file that a class was compiled from. Null says that jmmcheck made the class up.
  void add(const std::string& className, const SourcePtr& source);
  void keep(const SourcePtr& source);

  /// Null if it is not known, and not on the source path either.
  [[nodiscard]] SourcePtr find(const classfile::ClassFile& file) const;
  /// Those that were compiled or found so far, the input first.
  [[nodiscard]] std::vector<SourcePtr> all() const;

 private:
  [[nodiscard]] SourcePtr search(const std::string& relativePath) const;

  std::vector<std::string> path_;
  mutable std::mutex mutex_;
  mutable std::vector<classfile::ContainerPtr> opened_;
  mutable std::vector<SourcePtr> kept_;
  mutable std::map<std::string, SourcePtr> byPath_;
  std::map<std::string, SourcePtr, std::less<>> byClass_;
};

using SourcesPtr = std::shared_ptr<const Sources>;

/// A whole line without its indentation. It has no file if `source` is null.
Span spanOfLine(const SourceFile* source, int line);

}  // namespace jmm::subject
