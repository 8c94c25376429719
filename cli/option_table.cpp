#include "cli/option_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/TypeTools.hpp>
#include <algorithm>
#include <charconv>
#include <limits>
#include <thread>

namespace jmm::cli {
namespace {

using Words = std::vector<std::string>;
using Apply = decltype(Option::apply);

constexpr int kLargestBound = 1'000'000;
constexpr int kMostJobs = 1024;
constexpr int kMostProcessors = 256;
constexpr int kMostCalls = 8;
constexpr double kMostSeconds = 1e9;

template <class Number>
Number parseNumber(std::string_view name, const std::string& text, double least, double most) {
  Number parsed{};
  if (!CLI::detail::lexical_cast(text, parsed) || !(parsed >= least && parsed <= most))
    refuseUsage(fmt::format("{} takes a number from {} to {}, not '{}'", name, least, most, text));
  return parsed;
}

/// The place of `word` in `words`.
std::size_t choose(std::string_view name, const std::string& word, const Words& words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end())
    refuseUsage(fmt::format("{} takes {}, not '{}'", name, fmt::join(words, "|"), word));
  return static_cast<std::size_t>(found - words.begin());
}

template <class Element>
void addNew(std::vector<Element>& list, const Element& element) {
  if (std::ranges::find(list, element) == list.end()) list.push_back(element);
}

/// The parts that are not empty. There must be one.
Words split(std::string_view name, const std::string& text, char separator) {
  Words parts = CLI::detail::split(text, separator);
  std::erase(parts, "");
  if (parts.empty()) refuseUsage(fmt::format("{} needs a value", name));
  return parts;
}

Option flag(const char* name, bool Options::*member, std::string help) {
  return {{name}, "", std::move(help), [member](Options& options, const std::string&) {
            options.*member = true;
          }};
}

Option text(const char* name, const char* shape, std::optional<std::string> Options::*member, Paths paths,
            std::string help) {
  const Apply apply = [member](Options& options, const std::string& word) { options.*member = word; };
  return {{name}, shape, std::move(help), apply, {}, paths};
}

template <class Number>
Option number(const char* name, const char* shape, Number Options::*member, double least, double most,
              std::string_view help) {
  const Apply apply = [=](Options& options, const std::string& word) {
    options.*member = parseNumber<Number>(name, word, least, most);
  };
  return {{name}, shape, fmt::format("{} Default: {}.", help, Options().*member), apply};
}

/// Each use adds to the list.
Option list(const Words& names, const char* shape, Words Options::*member, char separator, Paths paths,
            std::string help, Words words = {}) {
  const Apply apply = [=](Options& options, const std::string& word) {
    // A script may well pass a search path that is empty.
    if (separator == ':' && word.find_first_not_of(':') == std::string::npos) return;
    for (const std::string& part : split(names[0], word, separator)) addNew(options.*member, part);
  };
  return {names, shape, std::move(help), apply, std::move(words), paths};
}

/// `words` are in the order of the enumerators.
template <class Enum, class Member>
Option choice(const char* name, const char* shape, Member Options::*member, const Words& words,
              std::string help) {
  const Apply apply = [=](Options& options, const std::string& word) {
    options.*member = static_cast<Enum>(choose(name, word, words));
  };
  return {{name}, shape, std::move(help), apply, words};
}

const Words& engineWords() {
  static const Words kWords{"auto", std::string(nameOf(Engine::Solver)),
                            std::string(nameOf(Engine::Explorer))};
  return kWords;
}

void takeEngine(Options& options, const std::string& word) {
  const std::size_t place = choose("--engine", word, engineWords());
  options.engine = place == 0 ? std::nullopt : std::optional(static_cast<Engine>(place - 1));
}

const Words& backendWords() {
  static const Words kWords{"native", "jvm"};
  return kWords;
}

void takeRuns(Options& options, const std::string& word) {
  for (const std::string& part : split("--run", word, ','))
    addNew(options.runs, static_cast<Backend>(choose("--run", part, backendWords())));
}

void takeProperty(Options& options, const std::string& word) {
  const std::size_t sign = std::min(word.find('='), word.size());
  if (sign == 0) refuseUsage("-D takes the name of a property, as in -Dname=value");
  options.properties[word.substr(0, sign)] = word.substr(std::min(sign + 1, word.size()));
}

void takeStall(Options& options, const std::string& word) {
  options.stall = parseNumber<double>("--stall", word, 0, std::numeric_limits<double>::infinity());
}

void takeOneThread(Options& options, const std::string& word) {
  options.oneThread.push_back(split("--one-thread", word, ','));
}

void takeTimeout(Options& options, const std::string& word) {
  options.timeout = parseNumber<double>("--timeout", word, 0.001, kMostSeconds);
  options.timeoutGiven = true;
}

/// The number may be left out, so a file name in its place is an input.
void takePatch(Options& options, const std::string& word) {
  const bool isNumber = word.find_first_not_of("0123456789") == std::string::npos;
  if (!isNumber) options.inputs.push_back(word);
  options.patch = isNumber && !word.empty() ? parseNumber<int>("--patch", word, 1, kLargestBound) : 1;
  options.fix = true;
}

void takeJobs(Options& options, const std::string& word) {
  const int jobs = parseNumber<int>("--jobs", word, 0, kMostJobs);
  options.jobs = jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency());
}

void takeShard(Options& options, const std::string& word) {
  Shard shard{0, 0};
  const char* end = word.data() + word.size();
  const char* slash = std::from_chars(word.data(), end, shard.number).ptr;
  const bool whole = slash != end && *slash == '/' && std::from_chars(slash + 1, end, shard.count).ptr == end;
  if (!whole || shard.number < 1 || shard.number > shard.count)
    refuseUsage(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", word));
  options.shard = shard;
}

// clang-format off
std::vector<OptionGroup> makeTable() {
  const Options defaults;
  return {
    {"What to check", {
      list({"--model"}, "LIST", &Options::models, ',', Paths::Models,
           fmt::format("Any of {} and PATH.cat, with commas between. Default: {}; for a litmus test, its "
                       "architecture's model.",
                       fmt::join(modelNames(), ", "), fmt::join(defaultModels(Target::Java), ",")),
           modelNames()),
      text("--test", "NAME", &Options::test, Paths::None, "One test of a file that has several: Outer.Inner."),
      list({"--class"}, "NAME", &Options::classes, ',', Paths::None,
           "Check this class of the class path or the JDK."),
      list({"--class-path", "-cp", "-classpath"}, "PATH", &Options::classPath, ':', Paths::Files,
           "Folders and jars with the classes that the program uses, as for java. DIR/* stands for a folder's "
           "jars."),
      list({"--source-path"}, "PATH", &Options::sourcePath, ':', Paths::Files,
           "Folders and sources jars, with colons between, in which to look for the sources of other classes."),
      flag("--fail-on-race", &Options::failOnRace, "Count a data race as a violation."),
      choice<Target>("--target", "NAME", &Options::target, targetNames(),
                     fmt::format("The mapping that a .cat model judges, or that --emit and --campaign use: {}.",
                                 fmt::join(targetNames(), ", "))),
      list({"--variant"}, "LIST", &Options::variants, ',', Paths::None,
           "The variants that a .cat model finds true."),
      list({"-I"}, "DIR", &Options::includePath, '\0', Paths::Folders,
           "Where to look for the files that a .cat model includes."),
    }},
    {"How Java is run", {
      {{"--engine"}, "NAME",
       "solver is Z3 on the source and needs no JDK; explorer runs class files. Default: auto, which chooses.",
       takeEngine, engineWords()},
      text("--java-home", "DIR", &Options::javaHome, Paths::Folders,
           "The JDK whose classes are checked. Default: JAVA_HOME, else that of java on the PATH."),
      number("--processors", "N", &Options::processors, 1, kMostProcessors, "What availableProcessors answers."),
      {{"-D"}, "NAME=VALUE", "Set a system property.", takeProperty},
      {{"--stall"}, "SECONDS",
       fmt::format("The longest time-out that may pass at any moment; inf for all. Default: {}.", defaults.stall),
       takeStall},
    }},
    {"A class with no test", {
      list({"--methods"}, "LIST", &Options::methods, ',', Paths::None,
           "The methods to call. Default: the public ones."),
      {{"--one-thread"}, "LIST", "Methods that only one thread calls. It may be given several times.",
       takeOneThread},
      number("--calls", "N", &Options::calls, 2, kMostCalls, "The most concurrent calls in a scenario."),
    }},
    {"Bounds", {
      number("--unroll", "N", &Options::unroll, 1, kLargestBound,
             "The solver's rounds of a loop, and depth of a recursion."),
      number("--shrink", "N", &Options::shrink, 0, kLargestBound,
             "The rounds left of a long counted loop; 0 keeps all."),
      {{"--timeout"}, "SECONDS", fmt::format("The time for each test. Default: {}.", defaults.timeout), takeTimeout},
      number("--memory", "GB", &Options::memory, 0.01, kLargestBound, "The explorer's memory for each test."),
    }},
    {"What to print", {
      choice<Format>("--format", "NAME", &Options::format, {"text", "json", "herd", "junit", "sarif"},
                     "text; json, one line for each test; herd, herd7's log; or one junit or sarif document for "
                     "the whole batch."),
      flag("--all", &Options::everything, "Never shorten a table, a list or a trace, and search on after a violation."),
      flag("--traces", &Options::traces, "Add the traces of violations to JSON."),
      text("--why", "CONDITION", &Options::why, Paths::None,
           "Show an execution that satisfies it, or the cycle that forbids it."),
      flag("--fix", &Options::fix, "Print the cheapest repairs as diffs. No file is edited."),
      {{"--patch"}, "[N]", "Print only the Nth repair, for git apply. Default: 1.", takePatch},
      text("--html", "FILE", &Options::html, Paths::Files,
           "Also write a self-contained page with graphs and a stepper, or the table of a compared log."),
      choice<Emission>("--emit", "WHAT", &Options::emit, {"cpp", "java", "litmus", "asm", "dot"},
                       "Print instead: cpp or java (a harness), litmus (a herd test), asm (instructions by "
                       "source line) or dot (a witness graph)."),
    }},
    {"Real runs", {
      {{"--run"}, "LIST",
       "Also run the test here (native, jvm) and compare with the models. This executes the file with your rights.",
       takeRuns, backendWords()},
      number("--seconds", "S", &Options::seconds, 0.001, kMostSeconds, "How long to run each test."),
      text("--campaign", "DIR", &Options::campaign, Paths::Folders,
           "Write a folder that builds and runs the tests on another machine."),
      text("--compare", "FILE", &Options::compare, Paths::Files,
           "Judge a litmus7 log, a campaign's log, or what an --emit cpp harness printed."),
    }},
    {"Batches", {
      {{"-j", "--jobs"}, "N", "Cores to use; 0 for all. Default: 1.", takeJobs},
      {{"--shard"}, "I/N", "Only every Nth file, starting with the Ith.", takeShard},
    }},
    {"Other", {
      flag("--version", &Options::version, "Print the versions of jmmcheck and Z3."),
      {{"-h", "--help"}, "", "Print the options.", nullptr},
    }},
  };
}
// clang-format on

}  // namespace

const std::vector<OptionGroup>& optionTable() {
  static const std::vector<OptionGroup> kTable = makeTable();
  return kTable;
}

void refuseUsage(std::string_view message) {
  throw InputError("jmmcheck", fmt::format("{}\nRun 'jmmcheck --help' for the options.", message));
}

}  // namespace jmm::cli
