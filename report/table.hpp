#pragma once

#include <string>

#include "report/report.hpp"

namespace jmm::report {

/// Outcomes as rows, models and runs as columns, and a legend for the marks in use.
std::string drawTable(const Report& report, const Style& style);

}  // namespace jmm::report
