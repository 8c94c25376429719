#include "core/result/source.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "core/result/errors.hpp"

namespace jmm {
namespace {

std::string withUnixLineEnds(std::string_view text) {
  std::string result;
  result.reserve(text.size() + 1);
  for (std::size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
    result.append(text.substr(0, end)) += '\n';
    text.remove_prefix(end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return std::move(result.append(text));
}

/// The ASCII character that an input method or a word processor replaced, or 0.
char plainFormOf(char32_t c) {
  constexpr char32_t kFullWidthShift = 0xFEE0;
  if (c >= U'\uFF01' && c <= U'\uFF5E') return static_cast<char>(c - kFullWidthShift);
  if (c == U'\u201C' || c == U'\u201D') return '"';
  if (c == U'\u2018' || c == U'\u2019') return '\'';
  if (c == U'\u2013' || c == U'\u2014' || c == U'\u2212') return '-';
  if (c == U'\u3002') return '.';
  if (c == U'\u3001') return ',';
  return 0;
}

}  // namespace

std::string_view SourceFile::line(int number) const {
  std::string_view rest = text;
  for (int i = 1; i < number; ++i) {
    const auto end = rest.find('\n');
    if (end == std::string_view::npos) return {};
    rest.remove_prefix(end + 1);
  }
  return rest.substr(0, rest.find('\n'));
}

SourcePtr makeSource(std::string path, std::string bytes, bool builtIn) {
  if (bytes.size() > kMaxSourceBytes) throw InputError(path, "the file is larger than the limit of 1 MiB");
  if (bytes.find('\0') != std::string::npos) {
    throw InputError(path, "the file holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8");
  }
  std::string_view body = bytes;
  if (body.starts_with("\xEF\xBB\xBF")) body.remove_prefix(3);
  // The added line end keeps a truncated last character from being an error of its own kind.
  std::string text = withUnixLineEnds(body) + '\n';
  if (!utf8::is_valid(text)) text = utf8::replace_invalid(text);
  text.pop_back();
  return std::make_shared<const SourceFile>(
      SourceFile{std::move(path), std::move(bytes), std::move(text), builtIn});
}

SourcePtr readSource(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  std::string bytes;
  std::array<char, 4096> block{};
  while (in && bytes.size() <= kMaxSourceBytes) {
    in.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (!in && !in.eof()) {
    throw InputError(path, "cannot read the file: " + std::generic_category().message(errno));
  }
  return makeSource(path, std::move(bytes));
}

std::string describeLine(const Span& span, const SourceFile* home) {
  if (span.file == nullptr || span.file == home) return fmt::format("line {}", span.line);
  return fmt::format("{}:{}", std::filesystem::path(span.file->path).filename().string(), span.line);
}

std::string describeStrayCharacter(const Span& span) {
  const std::u32string line = utf8::utf8to32(std::string(span.file->line(span.line)));
  const auto at = static_cast<std::size_t>(span.column - 1);
  if (at >= line.size()) return "unexpected end of line";
  const char32_t c = line[at];
  if (c == U'\uFFFD') return "this byte is not UTF-8; save the file as UTF-8";
  if (c == U'"' || c == U'\'') return "this literal is not closed, or holds a bad escape";
  const auto code = static_cast<unsigned>(c);
  if (c < U' ' || c == U'\x7F') return fmt::format("unexpected control character U+{:04X}; delete it", code);
  const std::string shown = utf8::utf32to8(std::u32string(1, c));
  if (const char plain = plainFormOf(c)) {
    return fmt::format("'{}' (U+{:04X}) is not the ASCII '{}'; type that instead", shown, code, plain);
  }
  return fmt::format("unexpected character '{}' (U+{:04X}); delete it", shown, code);
}

}  // namespace jmm
