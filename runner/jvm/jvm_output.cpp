// Reads what the JVM harness printed. Each outcome is spelled by OutcomeReader, from a program made for the
// purpose whose columns and prints are the texts that were seen.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/program/outcome_reader.hpp"
#include "runner/histogram.hpp"
#include "runner/jvm/harness.hpp"
#include "runner/jvm/translation.hpp"
#include "runner/output_lines.hpp"

namespace jmm::runner {
namespace {

std::string readText(OutputLines& lines) {
  const std::string_view digits = lines.word().substr(1);
  std::string text;
  for (std::size_t place = 0; place + 1 < digits.size(); place += 2) {
    unsigned byte = 0;
    std::from_chars(digits.data() + place, digits.data() + place + 2, byte, 16);
    text += static_cast<char>(byte);
  }
  // The checker knows of no wrapper around a .mj file's classes.
  const std::string wrapper = std::string(kWrapper) + "$";
  for (auto place = text.find(wrapper); place != std::string::npos; place = text.find(wrapper, place))
    text.erase(place, wrapper.size());
  return text;
}

/// The checker's printStackTrace prints only the first line.
std::string withoutStackTraces(std::string_view text) {
  std::string kept;
  bool inTrace = false;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    inTrace = (line.starts_with("\tat ") && line.ends_with(")\n")) ||
              (inTrace && (line.starts_with("\t... ") || line.starts_with("Caused by: ")));
    if (!inTrace) kept += line;
  }
  return kept;
}

class CountReader {
 public:
  CountReader(const JvmPlan& plan, const Program& checked, OutputLines& lines)
      : plan_(plan), checked_(checked), lines_(lines) {
    seen_.sources = plan.files;
    seen_.spelling = checked.spelling;
    seen_.grades = checked.grades;
    seen_.registerCount = 1;
  }

  Count read(bool showsOutput) {
    Count count{{}, static_cast<std::uint64_t>(lines_.number(1))};
    RawOutcome raw;
    if (lines_.accept("stop")) {
      count.uncertain = !readStop();
      raw.stop = Stop{};
    }
    std::vector<std::string> values;
    while (lines_.accept("value")) values.push_back(readText(lines_));
    for (std::size_t i = 0; i < checked_.columns.size() && !raw.stop; ++i)
      seen_.columns.push_back({checked_.columns[i].name, {{values.at(i)}}});
    while (lines_.accept("printed")) {
      Print print{readText(lines_), Register{0}};
      print.text = {{withoutStackTraces(readText(lines_))}};
      if (showsOutput) seen_.prints.push_back(std::move(print));
    }
    const OutcomeReader reader(seen_);
    raw.values.assign(reader.registers().size(), 1);
    count.outcome = reader.read(raw).value_or(Outcome{});
    if (!raw.stop) readConditions(values, count.outcome);
    count.uncertain |= mayBeSpelledOtherwise(count.outcome);
    return count;
  }

 private:
  /// Returns whether the stop is proven.
  bool readStop() {
    const std::string kind(lines_.word());
    const bool proven = lines_.number(0, 1) == 1;
    Span span{nullptr, static_cast<int>(lines_.number(0))};
    const std::string exception = readText(lines_);
    Thread& thread = seen_.threads.emplace_back(Thread{readText(lines_)});
    const std::string file = readText(lines_);
    for (std::size_t i = 0; i < plan_.files.size(); ++i) {
      if (file == std::to_string(i)) span.file = plan_.files[i].get();
    }
    const Action action = kind == "assertion" ? Action{Fail{End::Assertion, "assertion failed"}}
                          : kind == "exception"
                              ? Action{Fail{End::Exception, exception}}
                              : Action{RoundEnd{{}, {}, {}, kind == "hang" ? End::Hang : End::Deadlock}};
    thread.code.push_back({action, span});
    return proven;
  }

  /// A .mj file's question and requirements follow its columns.
  void readConditions(const std::vector<std::string>& values, Outcome& outcome) const {
    const std::size_t columns = checked_.columns.size();
    if (values.size() < columns + checked_.requirements.size()) return;
    const std::size_t first = values.size() - checked_.requirements.size();
    outcome.satisfiesQuestion = first > columns && values[columns] == "true" && checked_.question &&
                                checked_.question->span.file == plan_.files[0].get();
    for (std::size_t i = 0; i < checked_.requirements.size() && !outcome.violates; ++i) {
      outcome.violates = values[first + i] != "true";
      if (outcome.violates) outcome.remark = "breaks " + checked_.requirements[i].text;
    }
  }

  /// Whether it may hold a number or a text that is the JDK's own choice, for which the checker has a
  /// stand-in.
  [[nodiscard]] bool mayBeSpelledOtherwise(const Outcome& outcome) const {
    const auto uses = [&](std::initializer_list<const char*> words) {
      return std::any_of(words.begin(), words.end(),
                         [&](const char* word) { return plan_.words.contains(word); });
    };
    if (uses({"hashCode", "identityHashCode", "getId", "threadId"})) return true;
    // The common pool names its threads as it likes, and they may print after their instance has ended.
    if (uses({"supplyAsync", "runAsync"}) && !checked_.prints.empty()) return true;
    const bool iterates = uses({"keySet", "entrySet", "values", "HashSet", "forEach"}) ||
                          outcome.text.find('{') != std::string::npos;
    if (iterates && uses({"HashMap", "HashSet", "Hashtable", "ConcurrentHashMap"})) return true;

    std::string shown;
    for (const std::string& value : outcome.values) shown += value;
    for (const auto& [thread, lines] : outcome.output) {
      for (const std::string& line : lines) shown += line;
    }
    if (outcome.output.empty() && shown.find_first_not_of("-0123456789") == std::string::npos) return false;
    const auto shows = [&](const char* text) { return shown.find(text) != std::string::npos; };
    // The checker tells threads of one name apart, and names a thread once.
    const bool renames =
        std::any_of(checked_.threads.begin(), checked_.threads.end(), [](const Thread& thread) {
          return thread.name == "Thread" || thread.name.find('#') != std::string::npos;
        });
    return renames || shows("Exception") || shows("Error") || shows("Thread[") || shows("java.") ||
           shows("$Lambda") ||
           uses({"getMessage", "getLocalizedMessage", "getClass", "setName", "setDaemon", "nanoTime",
                 "currentTimeMillis", "Date", "random", "Random", "ThreadLocalRandom",
                 "newCachedThreadPool"});
  }

  const JvmPlan& plan_;
  const Program& checked_;
  OutputLines& lines_;
  Program seen_;
};

}  // namespace

Run readJvmOutput(const Test& test, const JvmPlan& plan, const SourceFile& output) {
  OutputLines lines(output);
  Run run;
  run.backend = "jvm";
  run.cpu = lines.expect("cpu").text();
  run.compiler = lines.expect("compiler").text();
  std::uint64_t unfinished = 0;
  for (std::size_t scenario = 0; scenario < plan.programs.size(); ++scenario) {
    lines.expect("scenario").number();
    run.seconds += static_cast<double>(lines.expect("microseconds").number(0)) / 1e6;
    unfinished += static_cast<std::uint64_t>(lines.expect("cut").number(0));
    while (lines.accept("outcome")) {
      Count count = CountReader(plan, plan.programs[scenario], lines)
                        .read(test.kind == Test::Kind::Threads || test.kind == Test::Kind::Main);
      count.outcome = inScenario(std::move(count.outcome), test, scenario);
      run.iterations += count.count;
      run.histogram.push_back(std::move(count));
    }
  }
  lines.expect("end").finish();
  run.iterations += unfinished;
  sortAndMerge(run.histogram);
  if (unfinished != 0) {
    run.notes.emplace_back(
        "An instance had not ended at the time limit, and was not compared; raise --seconds past 10 to wait "
        "longer.");
  }
  if (std::any_of(run.histogram.begin(), run.histogram.end(),
                  [](const Count& count) { return count.outcome.end == End::Hang; })) {
    run.notes.emplace_back("The run stopped at the first hang, since a JVM cannot end a thread that spins.");
  }
  if (!plan.programs[0].shrunk.empty())
    run.notes.emplace_back("The JVM ran the whole program, and the model judged the shrunk one.");
  return run;
}

}  // namespace jmm::runner
