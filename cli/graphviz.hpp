#pragma once

#include <string>
#include <vector>

namespace jmm::cli {

/// An SVG element for each graph in the DOT language. Throws InputError if Graphviz is missing or fails.
std::vector<std::string> layOutGraphs(const std::vector<std::string>& graphs, double timeout);

}  // namespace jmm::cli
