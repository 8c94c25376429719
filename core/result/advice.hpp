#pragma once

// What --fix needs to know about a test, and what it answers.

#include <string>
#include <vector>

#include "core/result/source.hpp"

namespace jmm {

/// A read or a write of a variable that several threads use and one of them writes.
struct SharedAccess {
  Span span;
  Span declaration;

  bool operator==(const SharedAccess&) const = default;
};

struct Sharing {
  std::vector<SourcePtr> sources;  ///< Every file that an access names; the test's own comes first.
  std::vector<SharedAccess> accesses;
};

struct Repair {
  std::string description;  ///< "make helper volatile"
  std::string diff;         ///< A unified diff against the files as they are saved.
};

struct Advice {
  /// Alternatives, cheapest first. With any one of them a complete search finds no violation.
  std::vector<Repair> repairs;
  /// Sentences: what is not enough, why there is no repair, what cut the search short.
  std::vector<std::string> remarks;
};

}  // namespace jmm
