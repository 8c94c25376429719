#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace jmm::report {

/// The version of the JSON lines.
constexpr std::uint64_t kSchema = 1;

/// Writes JSON as it goes. A result may hold millions of values, too many to build as a tree first.
class JsonWriter {
 public:
  /// `bracket` is '{' or '['.
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& key(std::string_view name);

  JsonWriter& text(std::string_view value);
  JsonWriter& number(std::uint64_t value);
  JsonWriter& real(double value);
  JsonWriter& boolean(bool value) { return literal(value ? "true" : "false"); }
  JsonWriter& null() { return literal("null"); }

  /// An array, each element written by `write`.
  template <class Range, class Write>
  JsonWriter& array(const Range& range, const Write& write) {
    open('[');
    for (const auto& element : range) write(element);
    return close(']');
  }

  template <class Range>
  JsonWriter& texts(const Range& range) {
    return array(range, [this](std::string_view element) { text(element); });
  }

  void reserve(std::size_t bytes) { json_.reserve(json_.size() + bytes); }
  std::string take() { return std::move(json_); }

 private:
  void separate();
  JsonWriter& literal(std::string_view json);

  std::string json_;
  bool afterValue_ = false;
};

}  // namespace jmm::report
