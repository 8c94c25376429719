#pragma once

// A source file without its comments and white space, which is what stored output is tied to. The rules are
// part of the output's format, so they must not follow any front end.

#include <string>
#include <utility>
#include <vector>

#include "core/result/source.hpp"

namespace jmm::runner {

class Essence {
 public:
  Essence(const SourceFile& file, bool isLitmus);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// How much of the text comes before a place in the file.
  [[nodiscard]] std::size_t offsetOf(const Span& span) const;
  /// The line of the file on which that much of the text is followed by more, or 0.
  [[nodiscard]] int lineAt(std::size_t offset) const;

 private:
  std::string text_;
  std::vector<std::pair<int, int>> places_;  ///< The line and the column of each byte of the text.
};

struct UserFile {
  SourcePtr source;
  Essence essence;
};

/// The test's own file, and then the others in the order of their essences.
using UserFiles = std::vector<UserFile>;

}  // namespace jmm::runner
