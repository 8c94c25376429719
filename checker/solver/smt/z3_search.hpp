#pragma once

#include <memory>

#include "checker/solver/smt/solver.hpp"

namespace jmm::checker {

class Context;

/// Z3's choices depend on all that its context has seen, and searches normally take whichever is idle. This
/// one sees only the formulas that are given to it.
class PrivateSolver {
 public:
  PrivateSolver();
  ~PrivateSolver();

  /// Made on first use.
  Context& context();

 private:
  std::unique_ptr<Context> context_;
};

/// `enumerate`, within one search of Z3. It first reads `excluded`, which holds what the visitor has
/// excluded in earlier searches.
void searchWithZ3(const Formula& formula, const Lits& assumed, const std::vector<Lits>& excluded,
                  const Lits& watched, const SolutionVisitor& visit, const Deadline& deadline);

}  // namespace jmm::checker
