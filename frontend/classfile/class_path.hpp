#pragma once

// Where a program's classes are looked for: in the JDK, in the user's own classes, then in libraries.

#include <memory>
#include <string>
#include <vector>

#include "frontend/classfile/container.hpp"
#include "frontend/classfile/jdk.hpp"

namespace jmm::classfile {

enum class Origin : std::uint8_t { Jdk, Library, User };

struct FoundClass {
  ClassFilePtr file;  ///< Null if there is no such class.
  Origin origin = Origin::Jdk;
};

/// The folders and jars that the entries of a class path stand for, as for `java`: `dir/*` is the jars in a
/// folder, and a jar brings those of its manifest's Class-Path that exist. A missing entry throws InputError.
std::vector<std::string> expandClassPath(const std::vector<std::string>& entries);

/// Copies are cheap, and threads may share one.
class ClassPath {
 public:
  /// `entries` are as the user gave them. Folders hold the user's own classes, and jars libraries.
  ClassPath(JdkPtr jdk, const std::vector<std::string>& entries);

  /// This path, with more of the user's own classes ahead of the others.
  [[nodiscard]] ClassPath with(ContainerPtr classes) const;

  [[nodiscard]] const Jdk& jdk() const { return *jdk_; }
  /// By internal name. Throws InputError if the file is damaged, holds another class, or is for a later JDK.
  [[nodiscard]] FoundClass find(std::string_view name) const;
  /// Each file of that path outside the JDK, in order.
  [[nodiscard]] std::vector<Bytes> resources(const std::string& path) const;

 private:
  struct Entry {
    ContainerPtr files;
    Origin origin;
    bool multiRelease;
  };

  [[nodiscard]] std::optional<Bytes> read(const Entry& entry, const std::string& path) const;

  JdkPtr jdk_;
  std::vector<Entry> entries_;
};

}  // namespace jmm::classfile
