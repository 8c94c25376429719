// Reads what the JVM harness printed.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/result/label.hpp"
#include "frontend/classfile/names.hpp"
#include "runner/histogram.hpp"
#include "runner/jvm/harness.hpp"
#include "runner/output_lines.hpp"

namespace jmm::runner {
namespace {

using subject::Kind;

std::string readText(OutputLines& lines) {
  const std::string_view digits = lines.word().substr(1);
  std::string text;
  for (std::size_t place = 0; place + 1 < digits.size(); place += 2) {
    unsigned byte = 0;
    std::from_chars(digits.data() + place, digits.data() + place + 2, byte, 16);
    text += static_cast<char>(byte);
  }
  return text;
}

/// A stack trace keeps only its first line, since the rest has the harness's frames in it.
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
  CountReader(const JvmPlan& plan, OutputLines& lines)
      : plan_(plan), subject_(plan.test.subject), reads_(plan.reads()), lines_(lines) {
    std::vector<std::string> names;
    for (const subject::Column& column : subject_.columns) names.push_back(column.name);
    columns_ = std::make_shared<const std::vector<std::string>>(std::move(names));
  }

  Count read() {
    Count count{{}, static_cast<std::uint64_t>(lines_.number(1))};
    Outcome& outcome = count.outcome;
    outcome.columns = columns_;
    if (lines_.accept("stop")) count.uncertain = !readStop(outcome);
    while (lines_.accept("value")) outcome.values.push_back(readText(lines_));
    if (outcome.end == End::Normal && subject_.kind != Kind::Termination) readConditions(outcome);
    while (lines_.accept("printed")) {
      std::string thread = readText(lines_);
      const std::string text = withoutStackTraces(readText(lines_));
      addOutput(outcome, std::move(thread), text);
    }
    spellLabel(outcome,
               subject_.kind == Kind::Jcstress      ? Spelling::Jcstress
               : subject_.kind == Kind::Termination ? Spelling::Termination
                                                    : Spelling::Named,
               subject_.grades);
    // A failure is one however it is spelled.
    const bool failed =
        outcome.end == End::Assertion || outcome.end == End::Exception || outcome.end == End::Exit;
    count.uncertain |= !failed && mayBeSpelledOtherwise(outcome);
    return count;
  }

 private:
  /// Returns whether the stop is proven.
  bool readStop(Outcome& outcome) {
    const std::string kind(lines_.word());
    const bool proven = lines_.number(0, 1) == 1;
    Span span{nullptr, static_cast<int>(lines_.number(0))};
    const std::string message = readText(lines_);
    const std::string thread = readText(lines_);
    span.file = sourceOf(classfile::internalName(readText(lines_)));
    const auto ends = {End::Assertion, End::Exception, End::Exit, End::Hang};
    const auto* end = std::ranges::find_if(ends, [&](End one) { return nameOf(one) == kind; });
    endAbnormally(outcome, {end != ends.end() ? *end : End::Deadlock, message, thread, span,
                            sourceOf(plan_.test.subject.owner)});
    return proven;
  }

  [[nodiscard]] const SourceFile* sourceOf(const std::string& className) const {
    const classfile::ClassFilePtr file =
        className.empty() ? nullptr : plan_.test.classes.find(className).file;
    return file ? plan_.test.sources->find(*file).get() : nullptr;
  }

  /// Leaves only the columns' values.
  void readConditions(Outcome& outcome) const {
    const auto holds = [&](const subject::Condition& condition) {
      const auto read = std::ranges::find_if(reads_, [&](const subject::Column& column) {
        const auto* call = std::get_if<subject::Call>(&column.value);
        return call != nullptr && call->method == condition.holds.method;
      });
      return outcome.values.at(read - reads_.begin()) == "true";
    };
    outcome.satisfiesQuestion = subject_.question && holds(*subject_.question);
    const auto broken = std::ranges::find_if_not(subject_.requirements, holds);
    outcome.violates = broken != subject_.requirements.end();
    if (outcome.violates) outcome.remark = "breaks " + broken->text;
    outcome.values.resize(columns_->size());
  }

  /// Whether it may hold a number or a text that is the JDK's own choice, for which the checker has a
  /// stand-in.
  [[nodiscard]] bool mayBeSpelledOtherwise(const Outcome& outcome) const {
    if (plan_.uses({"hashCode", "identityHashCode", "getId", "threadId", "availableProcessors"})) return true;
    // A time or a wide draw may stand in a column too. A small draw takes every value.
    if (plan_.uses({"nanoTime", "currentTimeMillis", "Date", "now", "random", "nextLong", "nextDouble",
                    "nextFloat", "nextGaussian", "nextInt", "UUID"}))
      return true;
    // The common pool names its threads as it likes, and they may print after their instance has ended.
    if (plan_.uses({"supplyAsync", "runAsync", "parallel", "parallelStream"}) && plan_.uses({"out", "err"}))
      return true;
    const bool iterates = plan_.uses({"keySet", "entrySet", "values", "HashSet", "forEach"}) ||
                          outcome.text.find('{') != std::string::npos;
    if (iterates && plan_.uses({"HashMap", "HashSet", "Hashtable", "ConcurrentHashMap"})) return true;

    std::string shown;
    for (const std::string& value : outcome.values) shown += value;
    for (const auto& [thread, lines] : outcome.output) {
      for (const std::string& line : lines) shown += line;
    }
    if (outcome.output.empty() && shown.find_first_not_of("-0123456789") == std::string::npos) return false;
    const auto shows = [&](const char* text) { return shown.find(text) != std::string::npos; };
    // Nothing is known of what the classes on the class path use.
    return !plan_.test.onDisk.empty() || shows("Exception") || shows("Error") || shows("Thread[") ||
           shows("java.") || shows("$Lambda") ||
           plan_.uses({"getMessage", "getLocalizedMessage", "setName", "setDaemon", "Random",
                       "ThreadLocalRandom", "newCachedThreadPool", "getProperty", "getenv", "Logger",
                       "getClass"});
  }

  const JvmPlan& plan_;
  const subject::Subject& subject_;
  std::vector<subject::Column> reads_;
  std::shared_ptr<const std::vector<std::string>> columns_;
  OutputLines& lines_;
};

}  // namespace

Run readJvmOutput(const JvmPlan& plan, const SourceFile& output) {
  OutputLines lines(output);
  Run run;
  run.backend = "jvm";
  run.cpu = lines.expect("cpu").text();
  run.compiler = lines.expect("compiler").text();
  run.seconds = static_cast<double>(lines.expect("microseconds").number(0)) / 1e6;
  const auto unfinished = static_cast<std::uint64_t>(lines.expect("cut").number(0));
  CountReader reader(plan, lines);
  while (lines.accept("outcome")) run.iterations += run.histogram.emplace_back(reader.read()).count;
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
  return run;
}

}  // namespace jmm::runner
