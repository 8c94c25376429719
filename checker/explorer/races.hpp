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
  using Pairs = std::map<std::pair<std::pair<vm::Site, vm::Site>, vm::Variable>,
                         std::string>;  ///< To the variable's name.

  Races(const vm::Runtime& runtime, const AccessLog& log) : vm_(runtime), log_(log) {}

  /// Whether the running thread is in the JDK's thread-safe code, whose races are by design.
  bool isTrusted(const vm::Access& access);
  /// Before the event is added to the log. Writes up to `cover` are ordered before it by a final field.
  void check(const Event& event, bool isReported, Time cover);

  [[nodiscard]] const Pairs& races() const { return races_; }
  /// The statement, then the write that came between its read and its write.
  [[nodiscard]] const Pairs& lostUpdates() const { return lostUpdates_; }
  /// Those with unordered accesses that are not both volatile. With none, the program has only its sc
  /// outcomes.
  [[nodiscard]] const std::set<std::uint64_t>& weakCells() const { return weak_; }
  void noteWeak(const vm::Access& access) { weak_.insert(keyOf(vm_.heap, access)); }
  /// An old cell, or a variable in all young objects.
  static std::uint64_t keyOf(const vm::Heap& heap, const vm::Access& access) {
    return std::uint64_t{access.variable} << 32 | (heap.isYoung(access.object) ? 0 : access.cell);
  }
  static vm::Variable variableOf(std::uint64_t key) { return static_cast<vm::Variable>(key >> 32); }
  /// The JDK's own code has read a value that a model would let it miss.
  void noteTrust() { trustsRace_ = true; }
  [[nodiscard]] bool trustsRace() const { return trustsRace_; }
  [[nodiscard]] std::size_t discoveries() const {
    return races_.size() + lostUpdates_.size() + weak_.size() + (trustsRace_ ? 1 : 0);
  }

 private:
  enum class Standing : std::uint8_t { Unknown, Trusted, Untrusted, AtFields, AsCaller };

  void compare(const Event& earlier, const Event& later, bool isReported);
  void checkUpdate(const Event& write);

  const vm::Runtime& vm_;
  const AccessLog& log_;
  Pairs races_;
  Pairs lostUpdates_;
  std::set<std::uint64_t> weak_;
  bool trustsRace_ = false;
  std::unordered_set<std::uint64_t> compared_;
  std::vector<Standing> standings_;  ///< By class.
};

}  // namespace jmm::explorer
