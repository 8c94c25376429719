#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "checker/solver/checker.hpp"
#include "cli/option_table.hpp"
#include "report/layout.hpp"

namespace jmm::cli {
namespace {

constexpr const char* kHeader =
    R"(Finds every outcome of a small concurrent Java program: if threads only interleave (sc),
on x86 (tso), on Arm (arm) and under the Java memory model (jmm).

Usage: jmmcheck FILE... [OPTION...]

A FILE is a .java, .mj, .class, .jar or .litmus file, a folder, or one of herd's @lists.
)";

constexpr const char* kFooter = R"(
Examples:
  jmmcheck Counter.java                      every outcome under all four models
  jmmcheck dcl.mj --fix                      the cheapest repairs, as diffs
  jmmcheck sb.mj --why 'r1 == 0 && r2 == 0'  how that happens, or why it cannot
  jmmcheck sb.mj --run native                compare with this machine
  jmmcheck tests/ -j 4 --format json         a batch, one line for each test

Exit codes:
  0 holds        2 bad input or usage   4 a run saw what the model forbids
  1 violated     3 incomplete search   70 a fault in jmmcheck
)";

std::string help() {
  std::string text = kHeader;
  for (const OptionGroup& group : optionTable()) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) {
      constexpr std::size_t kIndent = 24;
      std::string lead = fmt::format("  {} {}", fmt::join(option.names, ", "), option.value);
      if (lead.size() >= kIndent) text += std::exchange(lead, "") + '\n';
      text += report::paragraph(report::padded(lead, kIndent), option.help);
    }
  }
  return text + kFooter;
}

/// java spells some long names with one dash, which CLI11 would read as several short ones.
bool isJavaSpelling(const std::string& name) { return name.size() > 2 && name[1] != '-'; }

void declare(CLI::App& app, const Option& option, Options& options, std::vector<std::string>& arguments) {
  std::vector<std::string> names = option.names;
  std::erase_if(names, isJavaSpelling);
  for (const std::string& name : option.names) {
    if (isJavaSpelling(name)) std::ranges::replace(arguments, name, names[0]);
  }
  const std::string joined = fmt::to_string(fmt::join(names, ","));
  if (!option.apply) {
    app.set_help_flag(joined);
  } else if (option.value.empty()) {
    app.add_flag_callback(joined, [&] { option.apply(options, ""); });
  } else {
    const auto take = [&](const CLI::results_t& words) {
      for (const std::string& word : words) option.apply(options, word);
      return true;
    };
    app.add_option(joined, take, "")
        ->expected(option.needsValue() ? 1 : 0, 1)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
}

void refuseConflicts(const Options& options) {
  const bool runs = !options.runs.empty() || options.compare;
  const bool reports = runs || options.fix || options.html || options.format != Format::Text;
  if (options.inputs.empty() && options.classes.empty())
    refuseUsage("name a .java, .mj, .class, .jar or .litmus file, a folder, an @list or a --class");
  if ((options.emit || options.campaign) && reports) {
    refuseUsage(
        fmt::format("{} prints nothing else, so it does not go with --run, --compare, --fix, --html or "
                    "--format",
                    options.emit ? "--emit" : "--campaign"));
  }
  if (const auto option = options.needsSolver(); option && options.engine == Engine::Explorer)
    refuseUsage(*option +
                " works from the solver's form of a program, so it does not go with --engine explorer");
  if (options.emit && options.campaign) refuseUsage("--campaign does not go with --emit");
  if ((options.patch && options.format != Format::Text) || (options.fix && options.format == Format::Herd))
    refuseUsage("this --format has no place for what --fix or --patch prints");
  if (((options.emit && options.emit != Emission::Dot) || options.campaign) &&
      options.target == Target::Java) {
    refuseUsage(fmt::format("{} needs a machine, such as --target x86 or --target arm",
                            options.emit ? "--emit" : "--campaign"));
  }
}

}  // namespace

std::optional<std::string> Options::needsSolver() const {
  if (std::ranges::count(runs, Backend::Native) > 0) return "--run native";
  if (campaign) return "--campaign";
  if (compare) return "--compare";
  if (emit == Emission::Cpp) return "--emit cpp";
  if (emit == Emission::Litmus) return "--emit litmus";
  if (emit == Emission::Assembly) return "--emit asm";
  return std::nullopt;
}

std::string programVersion() { return JMMCHECK_VERSION; }

std::variant<Options, Reply> parseOptions(int argc, const char* const* argv) {
  Options options;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  CLI::App app;
  app.add_option("FILE", options.inputs);
  for (const OptionGroup& group : optionTable()) {
    for (const Option& option : group.options) declare(app, option, options, arguments);
  }
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return Reply{help()};
  } catch (const CLI::ParseError& error) {
    refuseUsage(error.what());
  }
  if (options.version)
    return Reply{fmt::format("jmmcheck {} (Z3 {})\n", programVersion(), checker::solverVersion())};
  // A run needs the cores to itself, or its threads never overlap.
  if (!options.runs.empty()) options.jobs = 1;
  refuseConflicts(options);
  return options;
}

}  // namespace jmm::cli
