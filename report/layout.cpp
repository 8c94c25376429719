#include "report/layout.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <array>

#include "core/result/width.hpp"

namespace jmm::report {

std::string paint(std::string_view text, Ink ink, const Style& style) {
  static constexpr std::array<std::string_view, 6> kCodes{"", "1", "2", "1;31", "32", "33"};
  if (!style.colour || ink == Ink::Plain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(index(ink)), text);
}

std::size_t widthOf(std::string_view text) {
  std::size_t width = 0;
  for (const auto* at = text.begin(); at != text.end();) {
    width += widthOfCharacter(utf8::next(at, text.end()));
  }
  return width;
}

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text).append(width - std::min(width, widthOf(text)), ' ');
}

std::string printable(std::string_view text) {
  std::string valid;
  // The added space keeps a truncated last character from being an error of its own kind.
  const std::string ended = std::string(text) + ' ';
  utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
  valid.pop_back();
  std::string shown;
  for (const char c : valid) {
    const auto code = static_cast<unsigned char>(c);
    if (c == '\t' || c == '\n') {
      shown += ' ';
    } else if (code < ' ' || code == 0x7F) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += c;
    }
  }
  return shown;
}

std::string clipped(std::string_view text, std::size_t width) {
  if (widthOf(text) <= width) return std::string(text);
  const auto* end = text.begin();
  std::size_t used = 3;
  while (used + 2 <= width) used += widthOfCharacter(utf8::next(end, text.end()));
  return std::string(text.begin(), end) + "...";
}

std::vector<std::string_view> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  std::size_t start = 0;
  std::size_t used = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(' ', at + 1), text.size());
    const std::size_t word = widthOf(text.substr(at, end - at));
    if (at > start && used + word > width) {
      lines.push_back(text.substr(start, at - start));
      start = at + 1;
      used = word - 1;
    } else {
      used += word;
    }
    at = end;
  }
  lines.push_back(text.substr(start));
  return lines;
}

std::string paragraph(std::string_view lead, std::string_view text) {
  const std::size_t indent = widthOf(lead);
  const std::string safe = printable(text);
  std::string result;
  for (const std::string_view line : wrap(safe, kPageWidth - std::min(indent, kPageWidth / 2))) {
    result.append(result.empty() ? std::string(lead) : std::string(indent, ' ')).append(line) += '\n';
  }
  return result;
}

std::string alignColumns(const std::vector<std::vector<std::string>>& lines, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    // A line's last cell may run over, so that one long remark does not push the others apart.
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
      widths[i] = std::max(widths[i], widthOf(printable(cells[i])));
    }
  }
  std::string result;
  for (const auto& cells : lines) {
    std::string line(indent);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      line += padded(printable(cells[i]), widths[i] == 0 ? 0 : widths[i] + 2);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    result.append(line) += '\n';
  }
  return result;
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string listed(std::vector<std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  const std::string last = std::move(items.back());
  items.pop_back();
  return fmt::format("{} and {}", fmt::join(items, ", "), last);
}

std::string_view sourceAt(const Span& span) {
  if (span.file == nullptr) return {};
  std::string_view line = span.file->line(span.line);
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t")));
  return line;
}

}  // namespace jmm::report
