// Starting dot costs more than a small graph does, so one process draws them all, smallest first. When it
// stops short, its finished pictures are kept and another takes over.

#include "cli/graphviz.hpp"

#include <algorithm>
#include <numeric>

#include "core/process/workspace.hpp"
#include "core/result/errors.hpp"

namespace jmm::cli {
namespace {

constexpr double kLongestGraph = 5;

std::vector<std::string> finishedPictures(const std::string& output) {
  constexpr std::string_view kClosing = "</svg>";
  std::vector<std::string> pictures;
  for (auto start = output.find("<svg"); start != std::string::npos; start = output.find("<svg", start + 1)) {
    const std::size_t end = output.find(kClosing, start);
    if (end == std::string::npos) break;
    pictures.push_back(output.substr(start, end + kClosing.size() - start));
  }
  return pictures;
}

}  // namespace

std::vector<std::string> layOutGraphs(const std::vector<std::string>& graphs, double seconds) {
  std::vector<std::string> pictures(graphs.size());
  if (graphs.empty()) return pictures;
  std::vector<std::size_t> order(graphs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t graph) { return graphs[graph].size(); });

  const Workspace workspace;
  const Deadline deadline(seconds);
  for (std::size_t next = 0; next < order.size() && deadline.secondsLeft() > 0;) {
    std::string input;
    for (std::size_t i = next; i < order.size(); ++i) input += graphs[order[i]];
    const double limit = std::min({kLongestGraph, seconds / 4, deadline.secondsLeft()});
    const Exit exit = workspace.run({{"dot", "-Tsvg", workspace.write("graphs.dot", input)}, limit, nullptr});
    if (exit.kind == Exit::Kind::NotStarted) {
      throw InputError("jmmcheck",
                       "--html needs Graphviz's dot; install it with 'sudo apt install graphviz', "
                       "'brew install graphviz' or 'conda install graphviz'");
    }
    std::vector<std::string> drawn = finishedPictures(exit.output.text);
    drawn.resize(std::min(drawn.size(), order.size() - next));
    for (std::string& picture : drawn) pictures[order[next++]] = std::move(picture);
    // A graph is given up only once it has failed with a process and the time to itself.
    if (drawn.empty()) ++next;
  }
  return pictures;
}

}  // namespace jmm::cli
