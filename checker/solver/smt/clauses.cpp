#include "checker/solver/smt/clauses.hpp"

#include <algorithm>
#include <array>

namespace jmm::checker {

ClauseWriter::ClauseWriter(const Formula& formula, std::function<void(std::span<const Lit>)> emit)
    : formula_(formula), emit_(std::move(emit)), justified_(2 * std::size_t{formula.size()}) {}

void ClauseWriter::append(Lit lit, int depth) {
  constexpr std::size_t kWidestInline = 3;
  const auto operands = formula_.operandsOf(lit.node());
  if (depth > 0 && lit.negated() && !operands.empty() && operands.size() <= kWidestInline &&
      !justified_[lit.code()]) {
    for (const Lit operand : operands) append(~operand, depth - 1);
    return;
  }
  clause_.push_back(lit);
  if (!justified_[lit.code()]) queue_.push_back(lit);
  justified_[lit.code()] = true;
}

/// Adds `clause` to what `clause_` already holds.
void ClauseWriter::write(std::span<const Lit> clause) {
  for (const Lit lit : clause) {
    if (lit != kNever) append(lit, 2);
  }
  std::ranges::sort(clause_);
  clause_.erase(std::unique(clause_.begin(), clause_.end()), clause_.end());
  const bool trivial =
      (!clause_.empty() && clause_.front() == kAlways) ||
      std::ranges::adjacent_find(clause_, [](Lit a, Lit b) { return a == ~b; }) != clause_.end();
  if (!trivial) emit_(clause_);
  clause_.clear();
}

void ClauseWriter::defineQueued() {
  Lits negations;
  while (!queue_.empty()) {
    const Lit lit = queue_.back();
    queue_.pop_back();
    const auto operands = formula_.operandsOf(lit.node());
    if (operands.empty()) continue;
    if (lit.negated()) {
      negations.clear();
      for (const Lit operand : operands) negations.push_back(~operand);
      clause_.push_back(~lit);
      write(negations);
      continue;
    }
    for (const Lit operand : operands) {
      clause_.push_back(~lit);
      write(std::array{operand});
    }
  }
}

void ClauseWriter::require(std::span<const Lit> clause) {
  if (clause.size() == 1 && !clause[0].negated() && !formula_.operandsOf(clause[0].node()).empty()) {
    for (const Lit operand : formula_.operandsOf(clause[0].node())) write(std::array{operand});
  } else {
    write(clause);
  }
  defineQueued();
}

void ClauseWriter::justify(Lit lit) {
  append(lit, 0);
  clause_.clear();
  defineQueued();
}

}  // namespace jmm::checker
