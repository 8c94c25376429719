#pragma once

// Edits of files as they are saved, so that a byte-order mark, CRLF, comments in another encoding and a
// missing last line end all survive.

#include <string>
#include <string_view>
#include <vector>

#include "core/result/source.hpp"

namespace jmm::repair {

/// Replaces the bytes from `begin` to `end`.
struct Edit {
  const SourceFile* file;
  std::size_t begin;
  std::size_t end;
  std::string text;

  bool operator==(const Edit&) const = default;
};

/// Where a span, which must begin and end at tokens, lies in SourceFile::bytes.
std::size_t beginOf(const Span& span);
std::size_t endOf(const Span& span);
std::string_view textOf(const Span& span);

Edit insertBefore(const Span& span, std::string text);
Edit insertAfter(const Span& span, std::string text);
Edit replace(const Span& span, std::string text);

/// Whether only white space stands before the span in its line.
bool startsLine(const Span& span);
/// What puts something inserted before the span on a line of its own, with the same indentation, or
/// a space if the span shares its line.
std::string separatorBefore(const Span& span);

/// Sorts the edits. Insertions at one place keep their order. False if two overlap.
bool normalise(std::vector<Edit>& edits);

/// The new form of each file that normalised edits touch.
std::vector<SourcePtr> applyEdits(const std::vector<Edit>& edits);

/// Paths are relative to the working folder; a file outside it gets its bare name.
std::string unifiedDiff(const std::vector<Edit>& edits);
bool isOutsideWorkingFolder(const SourceFile& file);

}  // namespace jmm::repair
