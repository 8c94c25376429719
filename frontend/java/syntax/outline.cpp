#include "frontend/java/syntax/outline.hpp"

#include <algorithm>

namespace jmm::frontend {
namespace {

/// The end of the comment, the literal or the single character that starts here.
std::size_t skip(std::string_view source, std::size_t at) {
  const std::string_view rest = source.substr(at);
  if (rest.starts_with("//")) return source.find('\n', at);
  if (rest.starts_with("/*")) return source.find("*/", at) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return at + 1;
  for (++at; source[at] != rest[0];) at += source[at] == '\\' ? 2 : 1;
  return at + 1;
}

}  // namespace

Outline outlineOf(std::string_view source) {
  Outline outline;
  int line = 1;
  for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
    const bool opensBody = source[at] == '{' && outline.text.ends_with(") ");
    end = skip(source, at);
    for (int depth = opensBody ? 1 : 0; depth > 0; end = skip(source, end)) {
      depth += source[end] == '{' ? 1 : source[end] == '}' ? -1 : 0;
    }
    const std::string_view piece = source.substr(at, end - at);
    const auto lines = std::count(piece.begin(), piece.end(), '\n');
    if (opensBody) {
      const auto column = static_cast<int>(outline.text.size() - outline.text.rfind('\n'));
      outline.bodies[{line, column}] = std::string(line - 1, '\n').append(piece);
      outline.text += "{}";
    }
    if (opensBody || (piece[0] == '/' && piece.size() > 1)) {
      outline.text.append(lines, '\n');
    } else {
      outline.text += piece;
    }
    line += static_cast<int>(lines);
  }
  return outline;
}

}  // namespace jmm::frontend
