// Usage: describe TEMPLATE OUTPUT
// Fills the slots in the manual page and in the shells' completions from the option table.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <map>

#include "cli/option_table.hpp"
#include "core/process/files.hpp"

namespace jmm::cli {
namespace {

std::string escaped(std::string_view text, const std::map<char, std::string_view>& spellings) {
  std::string result;
  for (const char c : text) {
    const auto special = spellings.find(c);
    special != spellings.end() ? result += special->second : result += c;
  }
  return result;
}

std::string asRoff(std::string_view text) { return escaped(text, {{'-', "\\-"}, {'\\', "\\e"}}); }

std::string manualEntry(const Option& option) {
  std::vector<std::string> names;
  names.reserve(option.names.size());
  for (const std::string& name : option.names) names.push_back("\\fB" + asRoff(name) + "\\fR");
  return fmt::format(".TP\n{}{}\n\\&{}\n", fmt::join(names, ", "),
                     option.value.empty() ? "" : " \\fI" + asRoff(option.value) + "\\fR",
                     asRoff(option.help));
}

std::string bashCase(const Option& option) {
  if (!option.needsValue()) return "";
  static const std::map<Paths, std::string_view> kKinds{
      {Paths::None, "none"}, {Paths::Files, "files"}, {Paths::Models, "models"}, {Paths::Folders, "folders"}};
  return fmt::format("    {}) _jmmcheck_value '{}' {} \"$word\" ;;\n", fmt::join(option.names, " | "),
                     fmt::join(option.words, " "), kKinds.at(option.paths));
}

std::string zshAction(const Option& option) {
  const std::string words = fmt::to_string(fmt::join(option.words, " "));
  switch (option.paths) {
    case Paths::Files: return "_files";
    case Paths::Folders: return "_directories";
    case Paths::Models:
      return fmt::format(
          R"({{_alternative "models\:model\:_sequence compadd - {}" "files\:model\:_files -g \*.cat"}})",
          words);
    case Paths::None: break;
  }
  return words.empty() ? "" : option.value == "LIST" ? "_sequence compadd - " + words : '(' + words + ')';
}

std::string zshSpecifications(const Option& option) {
  const std::string help = escaped(option.help, {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
  const std::string value = option.needsValue() ? fmt::format(":{}:{}", option.value, zshAction(option)) : "";
  std::string lines;
  for (const std::string& name : option.names)
    lines += fmt::format("  '{}{}[{}]{}' \\\n", value.empty() ? "" : "*", name, help, value);
  return lines;
}

std::map<std::string, std::string> slots() {
  std::map<std::string, std::string> texts{{"@VERSION@", programVersion()}};
  for (const OptionGroup& group : optionTable()) {
    texts["@MANUAL@\n"] += fmt::format(".SS {}\n", group.title);
    for (const Option& option : group.options) {
      texts["@MANUAL@\n"] += manualEntry(option);
      texts["    # @BASH@\n"] += bashCase(option);
      texts["@NAMES@"] += fmt::format("{} ", fmt::join(option.names, " "));
      texts["@ZSH@\n"] += zshSpecifications(option);
    }
  }
  return texts;
}

}  // namespace
}  // namespace jmm::cli

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  try {
    std::string text = jmm::readSource(argv[1])->text;
    for (const auto& [slot, filling] : jmm::cli::slots()) {
      if (const auto at = text.find(slot); at != std::string::npos) text.replace(at, slot.size(), filling);
    }
    jmm::replaceFile(argv[2], text);
  } catch (const jmm::InputError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
