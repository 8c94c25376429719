#pragma once

// Data races and lost updates, as happens-before shows them on each path.

#include <map>
#include <set>
#include <string>
#include <unordered_set>

#include "checker/explorer/access_log.hpp"
#include "checker/vm/runtime.hpp"

namespace jmm::explorer {

class Races {
 public:
  using Pairs = std::map<std::pair<vm::Site, vm::Site>, std::string>;  ///< To the variable's name.

  Races(const vm::Runtime& runtime, const AccessLog& log) : vm_(runtime), log_(log) {}

  /// Whether the running thread is in the JDK's thread-safe code, whose races are by design.
  bool isTrusted(const vm::Access& access);
  /// Before the event is added to the log.
  void check(const Event& event);

  [[nodiscard]] const Pairs& races() const { return races_; }
  /// The statement, then the write that came between its read and its write.
  [[nodiscard]] const Pairs& lostUpdates() const { return lostUpdates_; }
  /// Those with unordered accesses that are not both volatile. With none, the program has only its sc
  /// outcomes.
  [[nodiscard]] const std::set<vm::Variable>& weakVariables() const { return weak_; }
  [[nodiscard]] bool trustsRace() const { return trustsRace_; }

 private:
  enum class Standing : std::uint8_t { Unknown, Trusted, Untrusted, AtFields, AsCaller };

  void compare(const Event& earlier, const Event& later);
  void checkUpdate(const Event& write);

  const vm::Runtime& vm_;
  const AccessLog& log_;
  Pairs races_;
  Pairs lostUpdates_;
  std::set<vm::Variable> weak_;
  bool trustsRace_ = false;
  std::unordered_set<std::uint64_t> compared_;
  std::vector<Standing> standings_;  ///< By class.
};

}  // namespace jmm::explorer
