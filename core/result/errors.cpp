#include "core/result/errors.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "core/result/width.hpp"

namespace jmm {
namespace {

std::string located(const Span& span, std::string_view message) {
  if (span.file == nullptr) return fmt::format("error: {}", message);
  // The line is that of a class file, whose source is not at hand.
  if (span.file->text.empty() && span.line > 1)
    return fmt::format("{}:{}: error: {}", span.file->path, span.line, message);
  constexpr std::size_t kContext = 100;
  const std::u32string line = utf8::utf8to32(std::string(span.file->line(span.line)));
  const std::size_t at = std::min(line.size(), static_cast<std::size_t>(std::max(span.column, 1) - 1));
  const std::size_t from = at - std::min(at, kContext);
  std::u32string shown = line.substr(from, at - from + kContext);
  std::replace_if(
      shown.begin(), shown.end(), [](char32_t c) { return c < U' ' && c != U'\t'; }, U' ');
  std::string indent;
  for (std::size_t i = from; i < at; ++i)
    indent += line[i] == U'\t' ? "\t" : std::string(widthOfCharacter(shown[i - from]), ' ');
  return fmt::format("{}:{}:{}: error: {}\n{}\n{}^", span.file->path, span.line, span.column, message,
                     utf8::utf32to8(shown), indent);
}

}  // namespace

InputError::InputError(const Span& span, std::string_view message)
    : std::runtime_error(located(span, message)),
      parts_(std::make_shared<const Parts>(Parts{span.file != nullptr ? span.file->path : "", span.line,
                                                 span.column, std::string(message)})) {}

InputError::InputError(std::string_view where, std::string_view message)
    : std::runtime_error(fmt::format("{}: error: {}", where, message)),
      parts_(std::make_shared<const Parts>(Parts{std::string(where), 0, 0, std::string(message)})) {}

Deadline::Deadline(double seconds) : seconds_(seconds) {
  constexpr double kTenYears = 3e8;
  const std::chrono::duration<double> length(std::min(seconds, kTenYears));
  end_ = std::chrono::steady_clock::now() + std::chrono::duration_cast<std::chrono::nanoseconds>(length);
}

double Deadline::secondsLeft() const {
  return std::chrono::duration<double>(end_ - std::chrono::steady_clock::now()).count();
}

void Deadline::check() const {
  if (std::chrono::steady_clock::now() >= end_) expire();
}

void Deadline::expire() const {
  constexpr double kFairPart = 0.05;
  if (reserved_ > kFairPart * seconds_) {
    throw LimitReached(
        fmt::format("the search stopped early, so that its many outcomes can be reported within the time-out "
                    "of {:g} s; raise --timeout",
                    seconds_));
  }
  throw LimitReached(fmt::format("the time-out of {:g} s passed; raise --timeout", seconds_));
}

Deadline Deadline::earlierBy(double seconds) const {
  Deadline earlier = *this;
  earlier.reserved_ += seconds;
  earlier.end_ -=
      std::chrono::duration_cast<std::chrono::steady_clock::duration>(std::chrono::duration<double>(seconds));
  return earlier;
}

Deadline Deadline::atMost(double seconds) const {
  Deadline sooner = *this;
  sooner.end_ = std::min(end_, Deadline(seconds).end_);
  return sooner;
}

}  // namespace jmm
