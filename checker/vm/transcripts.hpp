#pragma once

// What each thread has printed, observed and failed with. A transcript is a number, the same for the same
// entries, so a state holds just that.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "checker/vm/values.hpp"
#include "core/result/outcome.hpp"

namespace jmm::vm {

struct Entry {
  enum class Kind : std::uint8_t { Printed, Repeated, Observed, Failed };

  Kind kind = Kind::Printed;
  std::string thread;  ///< Its name at the time.
  std::string text;
  int column = 0;         ///< Of an observation.
  End end = End::Normal;  ///< Of a failure.
  Site site;

  auto operator<=>(const Entry&) const = default;
};

class Transcripts {
 public:
  using Id = std::uint32_t;
  static constexpr Id kEmpty = 0;

  /// Throws LimitReached once all transcripts together are too long.
  Id append(Id before, Entry entry);
  /// `after` is `before` and what one round of an endless loop added. Returns the transcript of any number of
  /// rounds, in which each of those entries stands once.
  Id fold(Id before, Id after);
  [[nodiscard]] std::vector<const Entry*> entriesOf(Id id) const;
  [[nodiscard]] std::size_t size() const { return links_.size(); }
  [[nodiscard]] bool hasFolded() const { return hasFolded_; }
  [[nodiscard]] bool hasFailure(Id id) const { return failures_[id]; }

 private:
  using Link = std::pair<Id, Entry>;

  std::map<Link, Id> ids_;
  std::vector<const Link*> links_{nullptr};
  std::vector<bool> failures_{false};
  std::size_t bytes_ = 0;
  bool hasFolded_ = false;
};

}  // namespace jmm::vm
