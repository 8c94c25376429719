#pragma once

// Every option, once. The parser, --help, the manual page and the shells' completions are made from this.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "cli/options.hpp"

namespace jmm::cli {

/// What a shell offers for an option's value, beside its words.
enum class Paths : std::uint8_t { None, Files, Models, Folders };

struct Option {
  std::vector<std::string> names;  ///< With their dashes.
  /// The shape of its one word, so that a file name may follow any option. Empty for a flag; in brackets
  /// if it may be left out.
  std::string value;
  std::string help;
  /// Called for each use, in order, with "" if there is no word. Throws InputError.
  std::function<void(Options&, const std::string&)> apply;
  std::vector<std::string> words;  ///< The values to offer.
  Paths paths = Paths::None;

  [[nodiscard]] bool needsValue() const { return !value.empty() && value[0] != '['; }
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

const std::vector<OptionGroup>& optionTable();

/// Throws the InputError for bad usage.
[[noreturn]] void refuseUsage(std::string_view message);

}  // namespace jmm::cli
