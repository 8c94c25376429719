#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/result/source.hpp"

namespace jmm::runner {

/// Reads what a harness printed: lines that each start with a keyword. Every mismatch is an InputError
/// that points at its line.
class OutputLines {
 public:
  explicit OutputLines(const SourceFile& output) : output_(output), rest_(output.text) {}

  /// Moves to the next line that is not blank, if it starts with this keyword.
  bool accept(std::string_view keyword);
  /// The same, but it must.
  OutputLines& expect(std::string_view keyword);

  std::string_view word();
  std::int64_t number(std::int64_t least = INT64_MIN, std::int64_t most = INT64_MAX);
  /// What is left of the line.
  std::string text();
  /// Nothing may be left.
  void finish();

  [[noreturn]] void fail(std::string_view message) const;

 private:
  const SourceFile& output_;
  std::string_view rest_;
  std::string_view line_;
  int lineNumber_ = 0;
};

}  // namespace jmm::runner
