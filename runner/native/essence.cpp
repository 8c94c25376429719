#include "runner/native/essence.hpp"

#include <algorithm>

namespace jmm::runner {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

/// The length of the comment that opens the text, kNone if it is never closed, or 0.
std::size_t commentIn(std::string_view text, bool isLitmus) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) {
    const std::size_t end = text.find("*/", 2);
    return end != kNone ? end + 2 : kNone;
  }
  if (!isLitmus || !text.starts_with("(*")) return 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at, 2);
    if (pair != "(*" && pair != "*)") continue;
    ++at;
    depth += pair == "(*" ? 1 : -1;
    if (depth == 0) return at + 1;
  }
  return kNone;
}

/// The length of the Java literal that opens the text, or 0.
std::size_t literalIn(std::string_view text) {
  if (text[0] != '"' && text[0] != '\'') return 0;
  const std::string_view quote = text.substr(0, text.starts_with(R"(""")") ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote)) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + quote.size(), text.size());
}

}  // namespace

Essence::Essence(const SourceFile& file, bool isLitmus) {
  std::pair place(1, 1);
  bool hasComments = true;
  for (std::string_view rest = file.text; !rest.empty();) {
    std::size_t comment = hasComments ? commentIn(rest, isLitmus) : 0;
    hasComments &= comment != kNone;
    if (!hasComments) comment = 0;
    const std::size_t literal = isLitmus ? 0 : literalIn(rest);
    const std::string_view part = rest.substr(0, std::max({comment, literal, std::size_t{1}}));
    // An escape can end a Java comment early, and so hide code in it.
    const bool kept =
        comment > 0 ? part.find("\\u") != kNone : literal > 0 || part.find_first_of(" \t\n\f") == kNone;
    for (const char c : part) {
      if (kept) {
        text_ += c;
        places_.push_back(place);
      }
      if (c == '\n') {
        place = {place.first + 1, 1};
      } else if ((static_cast<unsigned char>(c) & 0xC0U) != 0x80) {
        ++place.second;
      }
    }
    rest.remove_prefix(part.size());
  }
}

std::size_t Essence::offsetOf(const Span& span) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(places_, std::pair(span.line, span.column)) -
                                  places_.begin());
}

int Essence::lineAt(std::size_t offset) const { return offset < places_.size() ? places_[offset].first : 0; }

}  // namespace jmm::runner
