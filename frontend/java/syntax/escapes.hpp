#pragma once

// Unicode escapes (JLS 3.3). They are translated before the text is split into tokens, so one can end a
// comment or spell a name.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace jmm::frontend {

struct Translation {
  /// Where a character was written: its index in code points, its line from 1 and its column from 0.
  struct Origin {
    std::size_t index = 0;
    std::size_t line = 1;
    std::size_t column = 0;
  };

  std::string text;
  std::vector<Origin> origins;  ///< One for each code point of `text`, and one for its end.
};

/// Nothing if the text has no escape. Those of surrogates and of U+FFFD stay, for the literal that holds
/// them.
std::optional<Translation> translateEscapes(const std::string& text);

}  // namespace jmm::frontend
