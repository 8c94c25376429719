#include "repair/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <span>

namespace jmm::repair {
namespace {

constexpr std::size_t kContextLines = 3;

bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

std::size_t lineStart(const SourceFile& file, int line) {
  const std::string& bytes = file.bytes;
  std::size_t at = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (int i = 1; i < line; ++i) {
    at = bytes.find_first_of("\r\n", at);
    if (at == std::string::npos) return bytes.size();
    at += bytes.compare(at, 2, "\r\n") == 0 ? 2 : 1;
  }
  return at;
}

/// Bytes in another encoding change the length of a line, but never its ASCII characters, and they
/// stand only in comments, which end in ASCII. So count those, and then the bytes that follow the last.
std::size_t offsetOf(const SourceFile& file, int line, int column) {
  const std::string_view clean = file.line(line);
  std::size_t length = 0;
  for (int i = 1; i < column && length < clean.size(); ++i) {
    do {
      ++length;
    } while (length < clean.size() && continuesCharacter(clean[length]));
  }
  std::size_t at = lineStart(file, line);
  std::size_t tail = 0;
  for (const char c : clean.substr(0, length)) {
    tail = isAscii(c) ? 0 : tail + 1;
    if (isAscii(c)) at = file.bytes.find(c, at) + 1;
  }
  return at + tail;
}

std::string_view leadOf(const Span& span) {
  const std::size_t start = lineStart(*span.file, span.line);
  return std::string_view(span.file->bytes).substr(start, beginOf(span) - start);
}

std::vector<std::span<const Edit>> byFile(const std::vector<Edit>& edits) {
  std::vector<std::span<const Edit>> groups;
  for (auto first = edits.begin(); first != edits.end();) {
    const auto last =
        std::find_if(first, edits.end(), [&](const Edit& edit) { return edit.file != first->file; });
    groups.emplace_back(first, last);
    first = last;
  }
  return groups;
}

/// The bytes from `begin` to `end`, which enclose the edits, after them.
std::string edited(std::span<const Edit> edits, std::size_t begin, std::size_t end) {
  const std::string& bytes = edits.front().file->bytes;
  std::string result;
  for (const Edit& edit : edits) {
    result.append(bytes, begin, edit.begin - begin).append(edit.text);
    begin = edit.end;
  }
  return result.append(bytes, begin, end - begin);
}

/// As git sees them: each keeps its "\n", and a lone CR ends none.
std::vector<std::string> linesOf(std::string_view bytes) {
  std::vector<std::string> lines;
  while (!bytes.empty()) {
    lines.emplace_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
    bytes.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The old lines from `first` to `last`, exclusive, become `added`.
struct Block {
  std::size_t first, last;
  std::vector<std::string> added;
};

std::vector<Block> blocksOf(std::span<const Edit> edits, const std::vector<std::string>& lines) {
  std::vector<std::size_t> starts{0};
  for (const std::string& line : lines) starts.push_back(starts.back() + line.size());
  const auto lineAt = [&](std::size_t offset) {
    return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end() - 1, offset) -
                                    starts.begin()) -
           1;
  };
  std::vector<Block> blocks;
  while (!edits.empty()) {
    Block block{lineAt(edits[0].begin), lineAt(edits[0].end) + 1, {}};
    std::size_t count = 1;
    for (; count < edits.size() && lineAt(edits[count].begin) <= block.last; ++count) {
      block.last = lineAt(edits[count].end) + 1;
    }
    block.added = linesOf(edited(edits.first(count), starts[block.first], starts[block.last]));
    const auto bothHaveLines = [&] { return block.first < block.last && !block.added.empty(); };
    for (; bothHaveLines() && block.added.back() == lines[block.last - 1]; --block.last)
      block.added.pop_back();
    for (; bothHaveLines() && block.added.front() == lines[block.first]; ++block.first) {
      block.added.erase(block.added.begin());
    }
    blocks.push_back(std::move(block));
    edits = edits.subspan(count);
  }
  return blocks;
}

std::string hunksOf(std::span<const Edit> edits) {
  const std::vector<std::string> lines = linesOf(edits.front().file->bytes);
  const std::vector<Block> blocks = blocksOf(edits, lines);
  std::string result;
  std::size_t removedBefore = 0;
  std::size_t addedBefore = 0;
  for (auto block = blocks.begin(); block != blocks.end();) {
    const std::size_t start = block->first - std::min(block->first, kContextLines);
    std::size_t at = start;
    std::size_t newCount = 0;
    std::string body;
    const auto show = [&](char sign, const std::string& line) {
      body += sign + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      if (sign != '-') ++newCount;
    };
    const auto showUpTo = [&](char sign, std::size_t end) {
      for (; at < std::min(end, lines.size()); ++at) show(sign, lines[at]);
    };
    do {
      showUpTo(' ', block->first);
      showUpTo('-', block->last);
      for (const std::string& line : block->added) show('+', line);
    } while (++block != blocks.end() && block->first <= at + 2 * kContextLines);
    showUpTo(' ', at + kContextLines);
    result += fmt::format("@@ -{},{} +{},{} @@\n{}", start + 1, at - start,
                          start + 1 + addedBefore - removedBefore, newCount, body);
    removedBefore += at - start;
    addedBefore += newCount;
  }
  return result;
}

std::filesystem::path fromWorkingFolder(const SourceFile& file) {
  return std::filesystem::proximate(file.path);
}

/// In git's quoted form where a bare name would be misread.
std::string headerName(const std::string& name) {
  const auto special = [](char c) { return c == '"' || c == '\\' || (isAscii(c) && c < ' '); };
  if (std::none_of(name.begin(), name.end(), special))
    return name + (name.find(' ') == std::string::npos ? "" : "\t");
  std::string quoted;
  for (const char c : name)
    quoted += special(c) ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  return '"' + quoted + '"';
}

}  // namespace

std::size_t beginOf(const Span& span) { return offsetOf(*span.file, span.line, span.column); }
std::size_t endOf(const Span& span) { return offsetOf(*span.file, span.endLine, span.endColumn); }

std::string_view textOf(const Span& span) {
  return std::string_view(span.file->bytes).substr(beginOf(span), endOf(span) - beginOf(span));
}

Edit insertBefore(const Span& span, std::string text) {
  return {span.file, beginOf(span), beginOf(span), std::move(text)};
}
Edit insertAfter(const Span& span, std::string text) {
  return {span.file, endOf(span), endOf(span), std::move(text)};
}
Edit replace(const Span& span, std::string text) {
  return {span.file, beginOf(span), endOf(span), std::move(text)};
}

bool startsLine(const Span& span) {
  const std::string_view lead = leadOf(span);
  // Besides ASCII's own, the bytes of the no-break and the ideographic space.
  return lead.find_first_not_of(" \t\f\xC2\xA0\xE3\x80") == std::string_view::npos;
}

std::string separatorBefore(const Span& span) {
  if (!startsLine(span)) return " ";
  const std::string& bytes = span.file->bytes;
  const std::size_t end = bytes.find_first_of("\r\n");
  const std::string lineEnd =
      end == std::string::npos ? "\n" : bytes.substr(end, bytes.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  return lineEnd + std::string(leadOf(span));
}

bool normalise(std::vector<Edit>& edits) {
  std::stable_sort(edits.begin(), edits.end(), [](const Edit& a, const Edit& b) {
    return std::tie(a.file->path, a.begin, a.end) < std::tie(b.file->path, b.begin, b.end);
  });
  const auto overlap = [](const Edit& a, const Edit& b) { return a.file == b.file && b.begin < a.end; };
  return std::adjacent_find(edits.begin(), edits.end(), overlap) == edits.end();
}

std::vector<SourcePtr> applyEdits(const std::vector<Edit>& edits) {
  std::vector<SourcePtr> files;
  for (const std::span<const Edit> group : byFile(edits)) {
    const SourceFile& file = *group.front().file;
    files.push_back(makeSource(file.path, edited(group, 0, file.bytes.size())));
  }
  return files;
}

bool isOutsideWorkingFolder(const SourceFile& file) { return *fromWorkingFolder(file).begin() == ".."; }

std::string unifiedDiff(const std::vector<Edit>& edits) {
  std::string result;
  for (const std::span<const Edit> group : byFile(edits)) {
    const SourceFile& file = *group.front().file;
    const std::filesystem::path path = fromWorkingFolder(file);
    const std::string name = isOutsideWorkingFolder(file) ? path.filename() : path;
    result +=
        fmt::format("--- {}\n+++ {}\n{}", headerName("a/" + name), headerName("b/" + name), hunksOf(group));
  }
  return result;
}

}  // namespace jmm::repair
