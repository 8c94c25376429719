#include "cli/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <thread>

#include "checker/solver/checker.hpp"

namespace jmm::cli {
namespace {

constexpr int kLargestBound = 1'000'000;
constexpr int kMostJobs = 1024;

constexpr const char* kFooter = R"(Examples:
  jmmcheck Counter.java                      every outcome under all four models
  jmmcheck dcl.mj --fix                      the cheapest repairs, as diffs
  jmmcheck sb.mj --why 'r1 == 0 && r2 == 0'  how that happens, or why it cannot
  jmmcheck sb.mj --run native                compare with this machine
  jmmcheck tests/ -j 4 --format json         a batch, one line for each test

Exit codes:
  0 holds        2 bad input or usage   4 a run saw what the model forbids
  1 violated     3 incomplete search   70 a fault in jmmcheck)";

[[noreturn]] void refuse(std::string_view message) {
  throw InputError("jmmcheck", fmt::format("{}\nRun 'jmmcheck --help' for the options.", message));
}

/// The enumerator whose place in `names` is that of `word`.
template <class Enum>
Enum choose(std::string_view option, const std::string& word, const std::vector<std::string_view>& names) {
  const auto found = std::find(names.begin(), names.end(), word);
  if (found == names.end()) refuse(fmt::format("{} takes {}, not '{}'", option, fmt::join(names, "|"), word));
  return static_cast<Enum>(found - names.begin());
}

Shard parseShard(const std::string& text) {
  Shard shard{0, 0};
  const char* end = text.data() + text.size();
  const char* slash = std::from_chars(text.data(), end, shard.number).ptr;
  const bool whole = slash != end && *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
  if (!whole || shard.number < 1 || shard.number > shard.count) {
    refuse(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", text));
  }
  return shard;
}

template <class Element>
void removeRepeats(std::vector<Element>& list) {
  std::vector<Element> distinct;
  for (const Element& element : list) {
    if (std::find(distinct.begin(), distinct.end(), element) == distinct.end()) distinct.push_back(element);
  }
  list = std::move(distinct);
}

/// Declares options in groups. Each takes one word, so that a file name may follow any of them.
class Declarations {
 public:
  explicit Declarations(CLI::App& app) : app_(app) {}

  void group(const char* name) { app_.option_defaults()->group(name); }

  void word(const char* name, const char* shape, const std::string& help,
            const std::function<void(const std::string&)>& take) {
    app_.add_option_function<std::string>(name, take, help)
        ->type_name(shape)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  void words(const char* name, const char* shape, const std::string& help, std::vector<std::string>& list,
             char separator) {
    app_.add_option(name, list, help)->option_text(shape)->delimiter(separator)->allow_extra_args(false);
  }

  template <class Number>
  void number(const char* name, const char* shape, const std::string& help, Number& value, double least,
              double most) {
    word(name, shape, help, [=, &value](const std::string& text) {
      Number parsed{};
      if (!CLI::detail::lexical_cast(text, parsed) || !(parsed >= least && parsed <= most)) {
        refuse(fmt::format("{} takes a number from {} to {}, not '{}'", name, least, most, text));
      }
      value = parsed;
    });
  }

  /// The number may be left out. A file name in its place is an input.
  void numberOrOne(const char* name, const std::string& help, std::optional<std::size_t>& value,
                   std::vector<std::string>& inputs) {
    const auto take = [name, &value, &inputs](const CLI::results_t& words) {
      value = 1;
      for (const std::string& word : words) {
        if (word.find_first_not_of("0123456789") != std::string::npos) {
          inputs.push_back(word);
        } else if (!word.empty() && (!CLI::detail::lexical_cast(word, *value) || *value == 0)) {
          refuse(fmt::format("{} takes a number from 1, not '{}'", name, word));
        }
      }
      return true;
    };
    app_.add_option(name, take, help)->expected(0, 1)->option_text("[N]");
  }

  void flag(const char* name, const std::string& help, bool& value) { app_.add_flag(name, value, help); }

 private:
  CLI::App& app_;
};

void declareSearch(Declarations& declare, Options& options) {
  declare.group("What to check");
  declare.words("--model", "LIST",
                fmt::format("Any of {} and PATH.cat.\nDefault: {}; for .litmus, its\narchitecture's model",
                            fmt::join(modelNames(), ","), fmt::join(defaultModels(Target::Java), ",")),
                options.models, ',');
  declare.word("--test", "NAME", "One test of a file that has several: Outer.Inner",
               [&](const auto& word) { options.test = word; });
  declare.words("--source-path", "DIR:DIR", "Where to look for other classes", options.sourcePath, ':');
  declare.flag("--fail-on-race", "Count a data race as a violation", options.failOnRace);
  declare.word(
      "--target", "NAME",
      fmt::format("The mapping that a .cat judges, or that --emit uses:\n{}", fmt::join(targetNames(), ", ")),
      [&](const auto& word) {
        const std::vector<std::string> names = targetNames();
        options.target = choose<Target>("--target", word, {names.begin(), names.end()});
      });
  declare.words("--variant", "LIST", "The names that a .cat's if \"variant\" finds true", options.variants,
                ',');
  declare.words("-I", "DIR", "Where to look for a .cat's include files", options.includePath, '\0');

  declare.group("Bounds");
  declare.number("--unroll", "N", "Rounds of a loop, and depth of a recursion. Default: 8", options.unroll, 1,
                 kLargestBound);
  declare.number("--shrink", "N", "Rounds left of a long counted loop; 0 keeps all. Default: 2",
                 options.shrink, 0, kLargestBound);
  declare.number("--timeout", "SECONDS", "For each test. Default: 60", options.timeout, 0.001, 1e9);
}

void declareOutput(Declarations& declare, Options& options) {
  declare.group("What to print");
  declare.word("--format", "text|json|herd", "json is one line for each test; herd is herd7's log",
               [&](const auto& word) {
                 options.format = choose<Format>("--format", word, {"text", "json", "herd"});
               });
  declare.flag("--all", "Never shorten a table or a trace", options.everything);
  declare.flag("--traces", "Add the traces of violations to JSON", options.traces);
  declare.word("--why", "CONDITION", "Show an execution that satisfies it, or the cycle that\nforbids it",
               [&](const auto& word) { options.why = word; });
  declare.flag("--fix", "Print the cheapest repairs as diffs; never edits the file", options.fix);
  declare.numberOrOne("--patch", "Print only the Nth repair, for git apply. Default: 1", options.patch,
                      options.inputs);
  declare.word("--html", "FILE", "Also write a self-contained page with graphs and a stepper",
               [&](const auto& word) { options.html = word; });
  declare.word("--emit", "WHAT",
               "Print instead: cpp or java (a harness), litmus (a herd test),\nasm (instructions by source "
               "line) or dot (a witness graph)",
               [&](const auto& word) {
                 options.emit = choose<Emission>("--emit", word, {"cpp", "java", "litmus", "asm", "dot"});
               });
}

void refuseConflicts(const Options& options) {
  const bool runs = !options.runs.empty() || options.compare;
  if (options.inputs.empty()) refuse("name a .java, .mj or .litmus file, a folder or an @list");
  if (options.emit && (runs || options.fix || options.html || options.format != Format::Text)) {
    refuse("--emit prints nothing else, so it does not go with --run, --compare, --fix, --html or --format");
  }
  if ((options.patch && options.format != Format::Text) || (options.fix && options.format == Format::Herd)) {
    refuse("this --format has no place for what --fix or --patch prints");
  }
  if (options.emit && options.emit != Emission::Dot && options.target == Target::Java) {
    refuse("--emit needs a machine, such as --target x86 or --target arm");
  }
}

}  // namespace

std::variant<Options, Reply> parseOptions(int argc, const char* const* argv) {
  Options options;
  std::vector<std::string> runs;
  bool version = false;
  CLI::App app(
      "Finds every outcome of a small concurrent Java program: if threads only interleave (sc),\n"
      "on x86 (tso), on Arm (arm) and under the Java memory model (jmm).\n",
      "jmmcheck");
  app.footer(kFooter);
  app.get_formatter()->column_width(30);
  app.add_option("FILE", options.inputs, ".java, .mj and .litmus files, folders, and herd's @lists")
      ->option_text("...");
  Declarations declare(app);
  declare.flag("--version", "Print the versions of jmmcheck and Z3 and exit", version);
  declareSearch(declare, options);
  declareOutput(declare, options);
  declare.group("Real runs");
  declare.words("--run", "native|jvm", "Also run the test here and compare with the model", runs, ',');
  declare.number("--seconds", "S", "How long to run each test. Default: 1", options.seconds, 0.001, 1e9);
  declare.word("--compare", "FILE", "Compare what an --emit cpp harness printed elsewhere",
               [&](const auto& word) { options.compare = word; });
  declare.group("Batches");
  int jobs = 1;
  declare.number("-j,--jobs", "N", "Tests to check at once; 0 for one on each core. Default: 1", jobs, 0,
                 kMostJobs);
  declare.word("--shard", "I/N", "Only every Nth file, starting with the Ith",
               [&](const auto& word) { options.shard = parseShard(word); });

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return Reply{app.help()};
  } catch (const CLI::ParseError& error) {
    refuse(error.what());
  }
  if (version) return Reply{fmt::format("jmmcheck {} (Z3 {})\n", JMMCHECK_VERSION, checker::solverVersion())};

  for (const std::string& word : runs)
    options.runs.push_back(choose<Backend>("--run", word, {"native", "jvm"}));
  options.fix |= options.patch.has_value();
  removeRepeats(options.runs);
  removeRepeats(options.models);
  options.jobs = jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
  // A run needs the cores to itself, or its threads never overlap.
  if (!options.runs.empty()) options.jobs = 1;
  refuseConflicts(options);
  return options;
}

}  // namespace jmm::cli
