#include "runner/output_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/result/errors.hpp"

namespace jmm::runner {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

bool OutputLines::accept(std::string_view keyword) {
  if (!trimmed(line_).empty()) fail("this line is too long");
  while (!rest_.empty()) {
    const std::size_t end = std::min(rest_.find('\n'), rest_.size());
    const std::string_view line = trimmed(rest_.substr(0, end));
    const bool matches = line.substr(0, line.find_first_of(" \t")) == keyword;
    if (!line.empty() && !matches) return false;
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++lineNumber_;
    if (matches) {
      line_ = line.substr(keyword.size());
      return true;
    }
  }
  return false;
}

OutputLines& OutputLines::expect(std::string_view keyword) {
  if (accept(keyword)) return *this;
  if (rest_.empty())
    throw InputError(output_.path,
                     "the harness's output ends early; let it run to its end, and copy all of it");
  ++lineNumber_;
  fail(fmt::format("a harness's output has a line that starts with '{}' here", keyword));
}

std::string_view OutputLines::word() {
  line_ = trimmed(line_);
  const std::string_view found = line_.substr(0, line_.find_first_of(" \t"));
  if (found.empty()) fail("this line is too short");
  line_.remove_prefix(found.size());
  return found;
}

std::int64_t OutputLines::number(std::int64_t least, std::int64_t most) {
  const std::string_view digits = word();
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size() || value < least || value > most) {
    fail(fmt::format("'{}' is not a number that a harness prints here", digits));
  }
  return value;
}

std::string OutputLines::text() { return std::string(trimmed(std::exchange(line_, {}))); }

void OutputLines::finish() {
  accept("\n");  // No line matches, so it only skips the blank ones.
  ++lineNumber_;
  if (!rest_.empty()) fail("more follows the end of the harness's output; compare one run at a time");
}

void OutputLines::fail(std::string_view message) const {
  throw InputError(Span{&output_, lineNumber_, 1, lineNumber_, 1}, message);
}

}  // namespace jmm::runner
