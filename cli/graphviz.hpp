#pragma once

#include <string>
#include <vector>

namespace jmm::cli {

/// An SVG element for each graph in the DOT language, or "" for one on which Graphviz fails or is slow, or
/// for which `seconds` leave no time. Throws InputError if Graphviz is missing.
std::vector<std::string> layOutGraphs(const std::vector<std::string>& graphs, double seconds);

}  // namespace jmm::cli
