#pragma once

#include "core/result/embedded.hpp"
#include "core/result/errors.hpp"

namespace jmm {

/// The fixed parts of the harnesses, by their paths in the checkout.
std::span<const EmbeddedFile> harnessFiles();

inline std::string_view harnessFile(std::string_view path) {
  const auto text = findEmbedded(harnessFiles(), path);
  ensure(text.has_value(), "a part of the harness was not embedded");
  return text.value_or("");
}

}  // namespace jmm
