#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace jmm {

/// One input file. `text` is valid UTF-8 with "\n" line ends and no leading byte-order mark; bytes
/// in another encoding have become U+FFFD. Its lines are those of `bytes`.
struct SourceFile {
  std::string path;
  std::string bytes;  ///< As saved.
  std::string text;
  bool builtIn = false;  ///< Embedded in the binary.

  /// Line `number` (from 1) without its end; empty past the last.
  [[nodiscard]] std::string_view line(int number) const;
};

using SourcePtr = std::shared_ptr<const SourceFile>;

/// Both throw InputError for a file that is unreadable, too large or not text.
SourcePtr readSource(const std::string& path);
SourcePtr makeSource(std::string path, std::string bytes, bool builtIn = false);

/// A range of source. Lines and columns count from 1, columns in code points; the end is exclusive.
/// Whoever holds a Span also holds the SourcePtr that keeps `file` alive.
struct Span {
  const SourceFile* file = nullptr;
  int line = 0;
  int column = 0;
  int endLine = 0;
  int endColumn = 0;

  bool operator==(const Span&) const = default;
};

/// "line 12" in `home`, "Other.java:12" elsewhere.
std::string describeLine(const Span& span, const SourceFile* home);

/// Names the character at the start of `span`, which fits no token, and how to cure it.
std::string describeStrayCharacter(const Span& span);

}  // namespace jmm
