#pragma once

// The places that class files and resources come from.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frontend/classfile/class_file.hpp"

namespace jmm::classfile {

constexpr std::size_t kMaxJarEntries = 1'000'000;

/// Files by their relative paths, with '/' between the parts. Several threads may use one at once. A file
/// that is unreadable or larger than kMaxClassFileBytes throws InputError.
class Container {
 public:
  Container() = default;
  Container(const Container&) = delete;
  Container& operator=(const Container&) = delete;
  virtual ~Container() = default;

  [[nodiscard]] virtual std::optional<Bytes> read(const std::string& path) const = 0;
  /// Sorted.
  [[nodiscard]] virtual std::vector<std::string> list() const = 0;
  /// How a message names one of its files.
  [[nodiscard]] virtual std::string describe(const std::string& path) const = 0;
};

using ContainerPtr = std::shared_ptr<const Container>;

/// A folder, or a jar or other zip file. Throws InputError if it is missing or damaged.
ContainerPtr openContainer(const std::string& path);
ContainerPtr inMemory(std::map<std::string, Bytes> files);

/// A whole file from the disk. Throws InputError.
Bytes readBytes(const std::string& path);

}  // namespace jmm::classfile
