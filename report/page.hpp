#pragma once

#include <functional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// Gives an SVG picture for each graph in the DOT language, or "" for one that it could not draw.
using GraphLayout = std::function<std::vector<std::string>(const std::vector<std::string>&)>;

/// One HTML file that needs nothing else.
std::string asHtml(const Report& report, const GraphLayout& layOut);

}  // namespace jmm::report
