#pragma once

// The three ways in which a stage fails: bad input, a limit, and a fault of our own.

#include <chrono>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/result/source.hpp"

namespace jmm {

constexpr std::size_t kMaxSourceBytes = std::size_t{1} << 20;
constexpr int kMaxNesting = 200;
constexpr std::size_t kMaxThreads = 64;
constexpr std::size_t kMaxEvents = 5'000;
constexpr std::size_t kMaxOutcomes = 1'000'000;
constexpr std::size_t kMaxTextBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxPrintedBytes = std::size_t{64} << 20;

/// Bad input or usage. what() is the whole diagnostic, with no final line end.
class InputError : public std::runtime_error {
 public:
  /// "file:line:col: error: message", the source line and a caret.
  InputError(const Span& span, std::string_view message);
  /// "where: error: message".
  InputError(std::string_view where, std::string_view message);

  /// The parts of the diagnostic, for formats that keep them apart.
  struct Parts {
    std::string where;
    int line = 0;  ///< 0 if it concerns no line.
    int column = 0;
    std::string message;
  };
  [[nodiscard]] const Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const Parts> parts_;
};

/// Valid input that this engine cannot answer exactly. Another engine may.
class NotSupported : public InputError {
 public:
  /// "`what` is not supported", at `span`, and then `more`.
  NotSupported(const Span& span, const std::string& what, const std::string& more = "")
      : InputError(span, what + " is not supported" + more) {}
};

/// A limit or the time-out stopped a stage. what() names it and what to raise. The checker turns
/// it into the verdict `incomplete`.
class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A fault in jmmcheck.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// An invariant that is checked in release builds too.
inline void ensure(bool holds, const char* invariant) {
  if (!holds) throw InternalError(invariant);
}

class Deadline {
 public:
  /// Never passes.
  Deadline() = default;
  explicit Deadline(double seconds);

  [[nodiscard]] double secondsLeft() const;
  /// Throws LimitReached once the time is up. Costs about 20 ns.
  void check() const;
  [[noreturn]] void expire() const;
  /// This deadline, or `seconds` from now if that is sooner.
  [[nodiscard]] Deadline atMost(double seconds) const;
  /// Leaves that long for the report. If that is a fair part of the time, the limit's message says so.
  [[nodiscard]] Deadline earlierBy(double seconds) const;

 private:
  std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::time_point::max();
  double seconds_ = 0;
  double reserved_ = 0;
};

}  // namespace jmm
