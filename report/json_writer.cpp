#include "report/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace jmm::report {

void JsonWriter::separate() {
  if (afterValue_) json_ += ',';
  afterValue_ = true;
}

JsonWriter& JsonWriter::literal(std::string_view json) {
  separate();
  json_ += json;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  json_ += bracket;
  afterValue_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  json_ += bracket;
  afterValue_ = true;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  json_ += ':';
  afterValue_ = false;
  return *this;
}

JsonWriter& JsonWriter::text(std::string_view value) {
  const auto standsForItself = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::all_of(value.begin(), value.end(), standsForItself)) {
    return literal(nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  // Growing the text once, already filled with quotes, is faster than four small appends.
  const std::size_t start = json_.size();
  const std::size_t comma = afterValue_ ? 1 : 0;
  json_.append(comma + value.size() + 2, '"');
  if (afterValue_) json_[start] = ',';
  std::copy(value.begin(), value.end(), json_.begin() + static_cast<std::ptrdiff_t>(start + comma + 1));
  afterValue_ = true;
  return *this;
}

JsonWriter& JsonWriter::number(std::uint64_t value) { return literal(fmt::format_int(value).c_str()); }

JsonWriter& JsonWriter::real(double value) { return literal(nlohmann::json(value).dump()); }

}  // namespace jmm::report
