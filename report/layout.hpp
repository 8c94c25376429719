#pragma once

// Text for a terminal: widths, columns, wrapping and colour.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// Reports wrap here whatever the terminal, so that one test always gives the same text.
constexpr std::size_t kPageWidth = 110;

enum class Ink : std::uint8_t { Plain, Bold, Faint, Red, Green, Yellow };

std::string paint(std::string_view text, Ink ink, const Style& style);

/// The terminal columns that UTF-8 text takes.
std::size_t widthOf(std::string_view text);
/// With spaces after it, up to `width` columns.
std::string padded(std::string_view text, std::size_t width);
/// With control characters spelled out, since a program may print what would steer the terminal.
std::string printable(std::string_view text);
/// At most `width` columns of it, ending in "..." if any is lost.
std::string clipped(std::string_view text, std::size_t width);

/// Breaks text at spaces into lines of at most `width` columns; a longer word has a line to itself.
std::vector<std::string_view> wrap(std::string_view text, std::size_t width);
/// `lead` and then `text`, wrapped to the page under its own start.
std::string paragraph(std::string_view lead, std::string_view text);

/// Lines of cells, in columns two spaces apart.
std::string alignColumns(const std::vector<std::vector<std::string>>& lines, std::string_view indent);

/// 65,536
std::string grouped(std::uint64_t number);
/// "1 outcome", "2 outcomes".
std::string counted(std::uint64_t number, std::string_view noun);
/// "a", "a and b", "a, b and c".
std::string listed(std::vector<std::string> items);

/// The source line at which a span starts, without its indentation.
std::string_view sourceAt(const Span& span);

}  // namespace jmm::report
