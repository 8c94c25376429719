#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace jmm {

/// A file compiled into the binary by CMake's jmm_embed.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

inline std::optional<std::string_view> findEmbedded(std::span<const EmbeddedFile> files,
                                                    std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.text;
  }
  return std::nullopt;
}

}  // namespace jmm
