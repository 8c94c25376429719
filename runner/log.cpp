#include "runner/log.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <functional>
#include <utility>

#include "core/process/files.hpp"
#include "core/result/herd_state.hpp"

namespace jmm::runner {
namespace {

constexpr std::uint64_t kMostInstances = std::uint64_t{1} << 53;

/// Removes the first word of `text`, and the white space after it.
std::string_view takeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(std::min(text.find_first_not_of(" \t", word.size()), text.size()));
  return word;
}

std::string withoutBlanks(std::string_view text) {
  std::string result(text);
  std::erase_if(result, [](char c) { return c == ' ' || c == '\t'; });
  return result;
}

bool endsStates(std::string_view word) {
  return word == "Ok" || word == "No" || word == "Undef" || word == "Loop" || word == "Succeeded" ||
         word == "Failed" || word == "??" || word == "Witnesses";
}

/// The key under which a name is filed. litmus7 drops ".litmus" from a name.
std::string keyOf(std::string_view name) {
  if (name.ends_with(".litmus")) name.remove_suffix(std::string_view(".litmus").size());
  return herdNameOf(name);
}

/// Takes a log line by line. What stands between entries, such as the tests' source and litmus7's
/// parameters, is passed over.
class Reader {
 public:
  Reader(std::string path, std::function<void(LogEntry)> deliver)
      : path_(std::move(path)), deliver_(std::move(deliver)) {}

  void take(std::string_view line, int number) {
    std::string_view rest = line;
    const std::string_view word = takeWord(rest);
    if (word == "jmmcheck-native") {
      start(Part::Harness, number);
    } else if (part_ != Part::Harness && word == "Test" && !rest.empty()) {
      start(Part::Head, number);
      entry_.name = takeWord(rest);
      return;
    }
    switch (part_) {
      case Part::Between: break;
      case Part::Harness: return takeHarnessLine(line, word, rest);
      case Part::Head:
        if (word == "Histogram" || word == "States") part_ = Part::States;
        break;
      case Part::States:
        if (endsStates(word)) part_ = Part::Tail;
        if (part_ == Part::States && !line.empty()) takeState(line, number);
        break;
      case Part::Tail: takeTailLine(line, word, rest);
    }
  }

  void finish() {
    // A line of prose may start with "Test" too, so an entry needs its states.
    if (part_ == Part::States && entry_.damage.empty()) entry_.damage = "it ends among its states";
    if (part_ == Part::Harness) {
      entry_.harnessOutput = std::make_shared<const SourceFile>(
          SourceFile{path_, "", utf8::replace_invalid(std::exchange(harness_, ""))});
    }
    if (part_ != Part::Between && part_ != Part::Head) deliver_(std::move(entry_));
    entry_ = {};
    part_ = Part::Between;
  }

 private:
  enum class Part : std::uint8_t { Between, Harness, Head, States, Tail };

  void start(Part part, int number) {
    finish();
    part_ = part;
    entry_.line = number;
  }

  void takeHarnessLine(std::string_view line, std::string_view word, std::string_view rest) {
    harness_.append(line) += '\n';
    if (word == "test" && entry_.name.empty()) entry_.name = rest;
    if (line == "end") finish();
  }

  /// "1234 :> x=1;" from litmus7, or "x=1;" from herd7.
  void takeState(std::string_view line, int number) {
    LogEntry::State state{1};
    if (const std::size_t mark = line.substr(0, line.find('=')).find('>');
        mark != std::string_view::npos && mark > 0) {
      const std::string digits = withoutBlanks(line.substr(0, mark - 1));
      const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), state.count);
      if (error != std::errc() || end != digits.data() + digits.size()) state.count = kMostInstances + 1;
      state.starred = line[mark - 1] == '*';
      line.remove_prefix(mark + 1);
    }
    const std::optional<Bindings> bindings = parseState(line);
    if (!bindings || state.count > kMostInstances) {
      if (entry_.damage.empty()) entry_.damage = fmt::format("line {} is not a state", number);
    } else if (state.count > 0) {
      LogEntry::State& known = entry_.states[*bindings];
      known = {known.count + state.count, state.starred};
    }
  }

  void takeTailLine(std::string_view line, std::string_view word, std::string_view rest) {
    if (word == "Condition" && entry_.condition.empty()) entry_.condition = rest;
    if (word == "Time" && takeWord(rest) == entry_.name) {
      const double seconds = std::strtod(std::string(rest).c_str(), nullptr);
      if (seconds > 0 && seconds < static_cast<double>(kMostInstances)) entry_.seconds = seconds;
    }
    // The source of the next test, which may have a Hash line of its own, comes after a line of %.
    if (line.starts_with('%')) return finish();
    const std::string setting = withoutBlanks(line);
    if (setting.starts_with("Hash=") && entry_.hash.empty())
      entry_.hash = setting.substr(setting.find('=') + 1);
    if (setting.starts_with("Machine=")) entry_.machine = setting.substr(setting.find('=') + 1);
  }

  std::string path_;
  std::function<void(LogEntry)> deliver_;
  Part part_ = Part::Between;
  LogEntry entry_;
  std::string harness_;
};

bool areRunsOfOneVersion(const LogEntry& a, const LogEntry& b) {
  const auto isPlain = [](const LogEntry& entry) { return !entry.harnessOutput && entry.damage.empty(); };
  return isPlain(a) && isPlain(b) && a.name == b.name && a.hash == b.hash && a.machine == b.machine &&
         (!a.hash.empty() || a.condition.substr(0, a.condition.rfind(" is ")) ==
                                 b.condition.substr(0, b.condition.rfind(" is ")));
}

}  // namespace

std::optional<Bindings> parseState(std::string_view line) {
  Bindings bindings;
  const std::string text = withoutBlanks(line.substr(0, line.find('#')));
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = text.find(';', start);
    const std::size_t sign = text.find('=', start);
    if (end == std::string::npos || sign == start || sign >= end - 1 || end == start) return std::nullopt;
    std::string location = text.substr(start, sign - start);
    if (location.starts_with('[') && location.ends_with(']'))
      location = location.substr(1, location.size() - 2);
    if (!bindings.emplace(location, text.substr(sign + 1, end - sign - 1)).second) return std::nullopt;
    start = end + 1;
  }
  return bindings;
}

Log::Log(const std::string& path) : path_(path) {
  Reader reader(path, [this](LogEntry entry) { add(std::move(entry)); });
  forEachLine(path, [&](std::string_view line, int number) { reader.take(line, number); });
  reader.finish();
  if (entries_.empty())
    throw InputError(path, "this is neither a litmus7 log nor the output of a harness from --emit cpp");
}

void Log::add(LogEntry entry) {
  const std::string key = keyOf(entry.name);
  for (auto [known, end] = byName_.equal_range(key); known != end; ++known) {
    LogEntry& same = entries_[known->second];
    if (!areRunsOfOneVersion(same, entry)) continue;
    same.seconds += entry.seconds;
    for (const auto& [bindings, state] : entry.states) {
      LogEntry::State& sum = same.states[bindings];
      sum = {sum.count + state.count, state.starred};
    }
    return;
  }
  byName_.emplace(key, entries_.size());
  entries_.push_back(std::move(entry));
}

std::vector<std::size_t> Log::entriesNamed(const std::string& name) const {
  std::vector<std::size_t> places;
  for (auto [known, end] = byName_.equal_range(keyOf(name)); known != end; ++known)
    places.push_back(known->second);
  return places;
}

}  // namespace jmm::runner
