#include "runner/log_entry.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>

#include "core/result/herd_state.hpp"
#include "core/result/label.hpp"
#include "runner/histogram.hpp"

namespace jmm::runner {
namespace {

/// `x` for `[x]`, and a register in lower case.
std::string plainLocation(std::string location) {
  if (location.starts_with('[') && location.ends_with(']')) return location.substr(1, location.size() - 2);
  if (location.find(':') == std::string::npos) return location;
  for (char& c : location) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return location;
}

/// The decimal numbers that a hexadecimal one may stand for, as it has lost its sign and size. Any other
/// value stands for itself.
std::vector<std::string> readingsOf(const std::string& value) {
  std::uint64_t bits = 0;
  const char* end = value.data() + value.size();
  if (value.size() < 3 || !value.starts_with("0x") ||
      std::from_chars(value.data() + 2, end, bits, 16).ptr != end)
    return {value};
  std::vector<std::string> readings{std::to_string(bits), std::to_string(static_cast<std::int64_t>(bits))};
  if (bits <= UINT32_MAX) readings.push_back(std::to_string(static_cast<std::int32_t>(bits)));
  if (bits <= UINT16_MAX) readings.push_back(std::to_string(static_cast<std::int16_t>(bits)));
  if (bits <= UINT8_MAX) readings.push_back(std::to_string(static_cast<std::int8_t>(bits)));
  return readings;
}

/// The comparisons in a condition, whatever their order and spelling.
std::set<std::string> atomsOf(std::string_view condition) {
  std::set<std::string> atoms;
  while (!condition.empty()) {
    const std::string_view word = condition.substr(0, condition.find_first_of(" ()/\\~"));
    condition.remove_prefix(std::min(word.size() + 1, condition.size()));
    const std::size_t sign = word.find('=');
    if (sign == 0 || sign == std::string_view::npos) continue;
    atoms.insert(plainLocation(std::string(word.substr(0, sign))) + '=' +
                 readingsOf(std::string(word.substr(sign + 1))).front());
  }
  return atoms;
}

/// The digest that a generator left in the test's head, or "".
std::string hashIn(const SourceFile& test) {
  constexpr std::string_view kKey = "\nHash=";
  const std::size_t key = test.text.find(kKey);
  if (key == std::string::npos || key > test.text.find("\n{")) return "";
  const std::size_t start = key + kKey.size();
  return test.text.substr(start, test.text.find_first_of(" \t\n", start) - start);
}

[[noreturn]] void refuseVersion(const Log& log, std::string_view evidence) {
  throw InputError(log.path(), fmt::format("it is from another version of the test: {}", evidence));
}

/// Spells the states of a log as a litmus test's outcomes are spelled.
class LitmusStates {
 public:
  LitmusStates(const Log& log, const TestResult& result) : log_(log) {
    for (const ModelResult& model : result.models) {
      for (const Outcome& outcome : model.outcomes) {
        if (!columns_) columns_ = outcome.columns;
        for (std::size_t i = 0; i < outcome.values.size(); ++i) values_.emplace(i, outcome.values[i]);
      }
    }
  }

  [[nodiscard]] Outcome read(const Bindings& state) const {
    Bindings plain;
    std::vector<std::string> own;
    for (const auto& [location, value] : state) {
      plain.emplace(plainLocation(location), value);
      own.push_back(location);
    }
    Outcome outcome;
    outcome.columns = columns_ ? columns_ : std::make_shared<const std::vector<std::string>>(own);
    for (const std::string& column : *outcome.columns) {
      const auto found = plain.find(plainLocation(column));
      if (found != plain.end()) outcome.values.push_back(spell(outcome.values.size(), found->second));
    }
    if (outcome.values.size() != outcome.columns->size() || outcome.values.size() != state.size()) {
      refuseVersion(log_, fmt::format("it shows {}, and the test {}", fmt::join(own, " "),
                                      fmt::join(*outcome.columns, " ")));
    }
    spellLabel(outcome, Spelling::Herd, {});
    return outcome;
  }

 private:
  [[nodiscard]] std::string spell(std::size_t column, const std::string& value) const {
    if (value.size() > 2 && value.starts_with('{') && value.ends_with('}')) return spellArray(value);
    const std::vector<std::string> readings = readingsOf(value);
    const auto known = std::ranges::find_if(readings, [&](const std::string& one) {
      return values_.contains({column, one});
    });
    return known != readings.end() ? *known : readings.front();
  }

  static std::string spellArray(const std::string& value) {
    std::vector<std::string> elements;
    for (std::size_t start = 1; start < value.size();) {
      const std::size_t end = std::min(value.find(',', start), value.size() - 1);
      elements.push_back(readingsOf(value.substr(start, end - start)).front());
      start = end + 1;
    }
    return fmt::format("{{{}}}", fmt::join(elements, ","));
  }

  const Log& log_;
  std::shared_ptr<const std::vector<std::string>> columns_;  ///< Null if no model has an outcome.
  std::set<std::pair<std::size_t, std::string>> values_;     ///< That each column has under some model.
};

void readLitmusStates(const Log& log, const LogEntry& entry, const Test& test, const TestResult& result,
                      Reading& reading) {
  const HerdCondition& condition = test.herd.value();
  if (const std::string own = hashIn(*test.source); !own.empty() && !entry.hash.empty() && own != entry.hash)
    refuseVersion(log, fmt::format("it has Hash={}, and the test Hash={}", entry.hash, own));
  if (!entry.condition.empty() && atomsOf(entry.condition) != atomsOf(condition.text))
    reading.doubt = "its condition is not the test's";
  const LitmusStates states(log, result);
  for (const auto& [bindings, state] : entry.states) {
    Count& count = reading.run.histogram.emplace_back(Count{states.read(bindings), state.count});
    count.outcome.satisfiesQuestion =
        state.starred != (condition.quantifier == HerdCondition::Quantifier::Forall);
  }
}

/// jmmcheck wrote these, and a state that no model has cannot be spelled as a label again.
void readJavaStates(const Log& log, const LogEntry& entry, const TestResult& result, Run& run) {
  const HerdStates spelling(result);
  std::map<Bindings, const Outcome*> known;
  std::set<std::string> locations;
  for (const ModelResult& model : result.models) {
    for (const Outcome& outcome : model.outcomes) {
      const Bindings state = parseState(spelling.spell(outcome)).value_or(Bindings());
      for (const auto& [location, value] : state) locations.insert(location);
      known.emplace(state, &outcome);
    }
  }
  for (const auto& [bindings, state] : entry.states) {
    Count& count = run.histogram.emplace_back(Count{{}, state.count});
    if (const auto found = known.find(bindings); found != known.end()) {
      count.outcome = *found->second;
      continue;
    }
    for (const auto& [location, value] : bindings) {
      if (!location.starts_with('$') && !known.empty() && !locations.contains(location))
        refuseVersion(log, fmt::format("it shows {}, and the test does not", location));
      count.outcome.text += fmt::format("{}{}={}", count.outcome.text.empty() ? "" : ", ", location, value);
      // Such a text may differ from a model's in an object's id alone.
      count.uncertain |= value.starts_with('$');
    }
    count.uncertain |= run.machine == Target::Java;
  }
}

}  // namespace

Reading readEntry(const Log& log, std::size_t place, const Test& test, const TestResult& result,
                  Target machine, const RunOptions& options) {
  const LogEntry& entry = log.entries().at(place);
  Reading reading;
  Run& run = reading.run;
  if (entry.harnessOutput) {
    run = readNativeOutput(test, entry.harnessOutput, options);
    run.machine = targetOfOutput(entry.harnessOutput);
    return reading;
  }
  if (!entry.damage.empty()) throw InputError(log.path(), entry.damage);
  run.backend = "log";
  run.seconds = entry.seconds;
  run.machine = test.herd ? test.target : findTarget(entry.machine).value_or(machine);
  test.herd ? readLitmusStates(log, entry, test, result, reading) : readJavaStates(log, entry, result, run);
  for (const Count& count : run.histogram) run.iterations += count.count;
  sortAndMerge(run.histogram);
  return reading;
}

}  // namespace jmm::runner
