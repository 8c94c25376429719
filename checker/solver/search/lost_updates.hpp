#pragma once

// A statement such as `n++` loses an update if another thread's write comes, in coherence order, after the
// write that the statement read and before its own.

#include <map>
#include <tuple>

#include "checker/solver/search/findings.hpp"

namespace jmm::checker {

class LostUpdates {
 public:
  /// Adds those that some execution of the model has, finished or not. `raceFree` says that the program
  /// is known to have no data race and only the outcomes of sc. Throws LimitReached.
  void search(const Job& job, const Model& model, bool raceFree);

  /// One for each variable and pair of lines, in the order of the lines.
  [[nodiscard]] std::vector<Race> found() const;

 private:
  using Line = std::pair<std::string, int>;
  using Key = std::tuple<Line, Line, std::string>;

  std::map<Key, Race> found_;
};

}  // namespace jmm::checker
