#pragma once

#include <functional>
#include <span>

#include "checker/solver/smt/formula.hpp"

namespace jmm::checker {

/// Turns a formula into clauses. A gate is defined only in the directions in which it is used
/// (Plaisted and Greenbaum), and a small one is written into the clause that uses it.
class ClauseWriter {
 public:
  ClauseWriter(const Formula& formula, std::function<void(std::span<const Lit>)> emit);

  void require(std::span<const Lit> clause);
  /// Makes `lit` true only if the gate behind it is.
  void justify(Lit lit);
  /// Whether the clauses so far rely on `lit` being true only for a reason.
  [[nodiscard]] bool isUsed(Lit lit) const { return justified_[lit.code()]; }

 private:
  void write(std::span<const Lit> clause);
  void append(Lit lit, int depth);
  void defineQueued();

  const Formula& formula_;
  std::function<void(std::span<const Lit>)> emit_;
  std::vector<bool> justified_;
  Lits queue_;
  Lits clause_;
};

}  // namespace jmm::checker
