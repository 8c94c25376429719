#pragma once

// An installed JDK, and the classes and resources in its image (lib/modules).

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/classfile/class_file.hpp"

namespace jmm::classfile {

/// It never changes, so threads may share it.
class Jdk {
 public:
  /// The JDK in `home`, else in $JAVA_HOME, else that of `java` on the PATH. Throws InputError if there is
  /// none, or if it is not release 17, 21 or 25.
  static std::shared_ptr<const Jdk> open(const std::optional<std::string>& home);

  [[nodiscard]] const std::string& home() const { return home_; }
  [[nodiscard]] const std::string& version() const { return version_; }  ///< "17.0.15"
  [[nodiscard]] int release() const { return release_; }

  /// The module that has this package ("java/util"), or nothing.
  [[nodiscard]] std::optional<std::string_view> moduleOf(std::string_view package) const;
  /// A class file or a resource, by its path in a module: "java/lang/Object.class".
  [[nodiscard]] std::optional<Bytes> read(std::string_view module, std::string_view path) const;

 private:
  void mapImage();
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
  [[nodiscard]] std::string_view slice(std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] std::uint32_t word(std::uint64_t offset) const;
  [[nodiscard]] std::string_view text(std::uint64_t offset) const;

  std::string home_;
  std::string version_;
  int release_ = 0;
  Bytes image_;
  std::uint32_t buckets_ = 0;
  std::uint64_t locations_ = 0, strings_ = 0, contents_ = 0;  ///< Where the image's sections start.
};

using JdkPtr = std::shared_ptr<const Jdk>;

}  // namespace jmm::classfile
