#pragma once

// The outcome table apart from how it is drawn: one row for each outcome that a model allows or a run saw.

#include <string>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// It points into its Report.
struct Row {
  const Outcome* outcome = nullptr;  ///< A violating one, if the models differ on that.
  std::vector<bool> allowed;         ///< By model.
  std::vector<const Count*> counts;  ///< By run; null if that run did not see it.
  bool weak = false;                 ///< A model allows it, and sc is known not to.
  bool satisfiesQuestion = false;
  bool refutes = false;  ///< A run saw it although a listed model forbids it.
};

std::vector<Row> rowsOf(const Report& report);

/// The rows to show, in order: all of a small table, and of a large one every row that violates or
/// refutes and the `others` most telling of the rest.
std::vector<const Row*> selectRows(const std::vector<Row>& rows, std::size_t others);

/// "yes", "no", or "?" where an incomplete search did not find it.
std::string_view answerOf(const Report& report, const Row& row, std::size_t model);
/// The grade, the broken requirement and what a run says about it.
std::string remarkOf(const Report& report, const Row& row);

/// Whether some model allows an outcome that another is known to forbid.
bool modelsDiffer(const TestResult& result);

}  // namespace jmm::report
