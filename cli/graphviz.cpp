#include "cli/graphviz.hpp"

#include "core/process/workspace.hpp"
#include "core/result/errors.hpp"

namespace jmm::cli {

std::vector<std::string> layOutGraphs(const std::vector<std::string>& graphs, double timeout) {
  if (graphs.empty()) return {};
  std::string input;
  for (const std::string& graph : graphs) input += graph;
  const Workspace workspace;
  const Exit exit =
      workspace.run({{"dot", "-Tsvg", workspace.write("graphs.dot", input)}, timeout, nullptr});
  if (exit.kind == Exit::Kind::NotStarted) {
    throw InputError("jmmcheck",
                     "--html needs Graphviz's dot; install it with 'sudo apt install graphviz', "
                     "'brew install graphviz' or 'conda install graphviz'");
  }
  if (!exit.succeeded()) throw InputError("jmmcheck", "Graphviz's dot " + exit.describe());

  constexpr std::string_view kClosing = "</svg>";
  const std::string& output = exit.output.text;
  std::vector<std::string> pictures;
  for (auto start = output.find("<svg"); start != std::string::npos; start = output.find("<svg", start + 1)) {
    pictures.push_back(output.substr(start, output.find(kClosing, start) + kClosing.size() - start));
  }
  ensure(pictures.size() == graphs.size(), "Graphviz draws each graph");
  return pictures;
}

}  // namespace jmm::cli
