#pragma once

// Which of the user's `assert` statements some execution reaches. One that none does checks nothing.

#include <map>
#include <tuple>

#include "checker/solver/search/findings.hpp"

namespace jmm::checker {

class AssertionCoverage {
 public:
  /// Adds the program's assertions, and notes those that an execution of the model reaches, finished or
  /// not. `outcomes` are some that it is known to have. Throws LimitReached.
  void search(const Job& job, const Model& model, const std::set<RawOutcome>& outcomes);

  /// In the order of their lines.
  [[nodiscard]] std::vector<Span> unreached() const;

 private:
  struct Entry {
    Span span;
    bool reached = false;
  };

  Entry& entryOf(const Assertion& assertion);
  /// Whether the program has a copy of an assertion that is not known to be reached.
  bool hasOpen(const Program& program);
  void searchAcyclic(const Job& job, const Model& model);
  void searchCyclic(const Job& job, const Model& model);

  std::map<std::tuple<std::string, int, int>, Entry> entries_;
};

}  // namespace jmm::checker
