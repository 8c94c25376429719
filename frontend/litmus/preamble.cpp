#include "frontend/litmus/preamble.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <filesystem>

namespace jmm::litmus {
namespace {

/// Past white space, in the forms that web pages leave too, and comments.
std::size_t skipSpace(const SourceFile& file, std::size_t at) {
  while (at < file.text.size()) {
    const std::string_view rest = std::string_view(file.text).substr(at);
    const std::size_t next = rest.starts_with("\xC2\xA0")       ? at + 2
                             : rest.starts_with("\xE3\x80\x80") ? at + 3
                             : rest[0] <= ' ' && rest[0] > 0    ? at + 1
                                                                : skipComment(file, at, true);
    if (next == at) break;
    at = next;
  }
  return at;
}

std::string_view wordAt(std::string_view text, std::size_t at) {
  const auto* end = std::find_if(text.begin() + at, text.end(), [](char c) {
    return c <= ' ' || c > '~' || std::string_view("{(\";").find(c) != std::string_view::npos;
  });
  return {text.begin() + at, end};
}

/// A variant changes what instructions mean. Only "mixed" is harmless, as mixed sizes are refused anyway.
void refuseVariant(const SourceFile& file, std::size_t at) {
  const std::string_view text = file.text;
  std::string_view line = text.substr(at, text.find('\n', at) - at);
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos || lowered(line.substr(0, line.find_first_of(" \t="))) != "variant")
    return;
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(" \t", equals + 1)));
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  if (!line.empty() && line != "mixed") unsupported(spanAt(file, at), fmt::format("the variant '{}'", line));
}

/// The offset of the '{' that opens the initial state. One in a comment, a quotation or the value of a
/// Key=value line does not.
std::size_t findInitialState(const SourceFile& file, std::size_t at) {
  const std::string_view text = file.text;
  while ((at = skipSpace(file, at)) < text.size() && text[at] != '{') {
    const std::size_t stop = text.find_first_of("={(\"\n", at);
    if (stop == std::string_view::npos) break;
    if (text[stop] == '=') {
      refuseVariant(file, at);
      at = std::min(text.find('\n', stop), text.size());
    } else if (text[stop] == '"') {
      const std::size_t closing = text.find('"', stop + 1);
      at = (closing == std::string_view::npos ? stop : closing) + 1;
    } else {
      at = std::max(stop, at + 1);
    }
  }
  if (at < text.size() && text[at] == '{') return at;
  throw InputError(spanAt(file, text.size()), "unexpected end of file, expecting the initial state in { }");
}

}  // namespace

std::size_t skipComment(const SourceFile& file, std::size_t at, bool inPreamble) {
  const std::string_view text = file.text;
  // In x86 tests '#' starts a comment, and in AArch64 ones a number.
  if (text[at] == '#' && text.find_first_not_of(" \t\n(#", at) != at + 1)
    return std::min(text.find('\n', at), text.size());
  if (text[at] != '(' && text[at] != '/') return at;
  const std::string_view opening = text.substr(at, 2);
  if (opening == "//") return std::min(text.find('\n', at), text.size());
  if (opening == "/*") {
    if (const auto end = text.find("*/", at + 2); end != std::string_view::npos) return end + 2;
  } else if (opening == "(*") {
    int depth = 0;
    for (std::size_t i = at; i < text.size(); ++i) {
      const std::string_view pair = text.substr(i, 2);
      if (pair != "(*" && pair != "*)") continue;
      depth += pair == "(*" ? 1 : -1;
      ++i;
      if (depth == 0) return i + 1;
    }
  } else {
    return at;
  }
  if (inPreamble) return std::min(text.find('\n', at), text.size());
  throw InputError(spanAt(file, at), "this comment is not closed");
}

Span spanAt(const SourceFile& file, std::size_t offset) {
  const std::string_view before = std::string_view(file.text).substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const int number = static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1;
  const int column = static_cast<int>(utf8::unchecked::distance(line.begin(), line.end())) + 1;
  return {&file, number, column, number, column + 1};
}

Preamble readPreamble(const SourceFile& file) {
  const std::size_t start = skipSpace(file, 0);
  const std::string_view architecture = wordAt(file.text, start);
  const std::size_t nameStart = skipSpace(file, start + architecture.size());
  const std::string_view name = wordAt(file.text, nameStart);
  if (architecture.empty() || name.empty()) {
    throw InputError(spanAt(file, start),
                     "a litmus test starts with its architecture and its name, as in 'X86 SB'");
  }
  const auto* known = std::ranges::find_if(kArchitectures, [&](const ArchitectureFacts& one) {
    return lowered(one.name) == lowered(architecture);
  });
  if (known == kArchitectures.end())
    unsupported(spanAt(file, start), fmt::format("the architecture '{}'", architecture));
  Preamble preamble{static_cast<Architecture>(known - kArchitectures.begin()), std::string(name),
                    findInitialState(file, nameStart + name.size())};
  if (name == "--") preamble.name = std::filesystem::path(file.path).stem().string();
  if (name.ends_with(".litmus")) preamble.name.erase(preamble.name.rfind('.'));
  return preamble;
}

}  // namespace jmm::litmus
