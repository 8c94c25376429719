#pragma once

// A log of runs on another machine: litmus7's, herd7's, or a campaign's, which is the outputs of its
// harnesses one after the other. Nothing in it is trusted.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/program/test.hpp"

namespace jmm::runner {

/// Locations and values as `x` and `1`, without brackets.
using Bindings = std::map<std::string, std::string>;

/// Nothing if it is not a state line such as `0:X1=1; [x]=2;`.
std::optional<Bindings> parseState(std::string_view line);

/// All that a log says about one version of one test. Repeated runs are added up.
struct LogEntry {
  struct State {
    std::uint64_t count = 0;
    bool starred = false;  ///< litmus7 found the condition true, or for `forall` false.
  };

  std::string name;
  int line = 0;
  std::string hash;  ///< herd's digest of the test, if the log has it.
  std::string condition;
  std::string machine;  ///< In jmmcheck's own logs of Java tests.
  double seconds = 0;
  std::map<Bindings, State> states;
  std::string damage;       ///< Why it cannot be read, if it cannot.
  SourcePtr harnessOutput;  ///< If set, it is a harness's output, and only the name and the line apply.
};

class Log {
 public:
  /// Throws InputError if the file cannot be read or has no entry.
  explicit Log(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::vector<LogEntry>& entries() const { return entries_; }
  /// The places of the entries that have the test's name.
  [[nodiscard]] std::vector<std::size_t> entriesOf(const Test& test) const { return entriesNamed(test.name); }
  [[nodiscard]] std::vector<std::size_t> entriesNamed(const std::string& name) const;
  [[nodiscard]] bool isOneHarnessOutput() const { return entries_.size() == 1 && entries_[0].harnessOutput; }

 private:
  void add(LogEntry entry);

  std::string path_;
  std::vector<LogEntry> entries_;
  std::multimap<std::string, std::size_t> byName_;
};

}  // namespace jmm::runner
