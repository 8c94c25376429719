#pragma once

// Observed values computed outside the solver.
//
// Where a value has so many possibilities that it all but identifies its execution, arithmetic in the
// formula costs much and prunes nothing. The solver then chooses only rf and co; the values are computed
// from each solution, and what is excluded is the choices that they came from.

#include <span>

#include "checker/solver/encoding/execution_encoding.hpp"

namespace jmm::checker {

class ValueReplay {
 public:
  static bool pays(const ExecutionEncoding& execution);

  /// Adds the literals that `read` looks at to `watched`.
  ValueReplay(ExecutionEncoding& execution, Lits& watched);

  /// Fills `values` with those of the first observed terms, and adds true literals that fix them to
  /// `reasons`. Returns false if a value is computed from itself.
  bool read(const Assignment& solution, std::span<Value> values, Lits& reasons);

 private:
  enum class State : std::uint8_t { Unknown, Pending, Known };

  struct Entry {
    bool prepared = false;
    ExecutionEncoding::Sources sources;  ///< For a term that is one of others.
    State state = State::Unknown;
    Value value = 0;
  };

  void prepare(TermId id, Lits& watched);
  Value valueOf(TermId id, const Assignment& solution, Lits& reasons);

  ExecutionEncoding& execution_;
  const Terms& terms_;
  std::vector<Entry> entries_;
  std::vector<TermId> visited_;
  bool circular_ = false;
};

}  // namespace jmm::checker
