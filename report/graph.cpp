#include "report/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/layout.hpp"
#include "report/trace.hpp"

namespace jmm::report {
namespace {

constexpr std::size_t kLabelWidth = 60;

/// Users' text for the inside of a quoted string. Graphviz would expand backslashes and entities.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
    if (c == '&') result += "amp;";
  }
  return result;
}

std::string opening(std::string_view title) {
  return fmt::format(R"(digraph execution {{
  graph [label="{}", labelloc=t, fontname="Helvetica", fontsize=12, newrank=true, nodesep=0.7, ranksep=0.45];
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Helvetica", fontsize=11];
  edge [fontname="Helvetica", fontsize=10, arrowsize=0.7];
)",
                     escaped(clipped(printable(title), 2 * kLabelWidth)));
}

std::string labelOf(const Step& step, const std::vector<SourcePtr>& sources) {
  std::string label = escaped(clipped(printable(describeStep(step)), kLabelWidth));
  if (step.kind != Step::Kind::Initial && step.span.line != 0) {
    label += "\\n" + escaped(describeLine(step.span, sources.empty() ? nullptr : sources[0].get()));
  }
  return label;
}

class Graph {
 public:
  explicit Graph(const Witness& witness)
      : witness_(witness), steps_(witness.steps), columns_(witness.threads.size()) {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (steps_[i].overwrites) successors_[*steps_[i].overwrites] = i;
      if (isShown(steps_[i])) columns_.at(steps_[i].thread).push_back(i);
    }
    for (auto& column : columns_) {
      std::stable_sort(column.begin(), column.end(),
                       [&](std::size_t a, std::size_t b) { return steps_[a].position < steps_[b].position; });
    }
  }

  std::string draw() {
    dot_ = opening(fmt::format("{}: {}", witness_.model, witness_.outcome.text));
    for (std::size_t thread = 0; thread < columns_.size(); ++thread) drawColumn(thread);
    for (const auto& column : columns_) {
      for (const std::size_t step : column) drawEdges(step);
    }
    return dot_ + "}\n";
  }

 private:
  void drawColumn(std::size_t thread) {
    const std::vector<std::size_t>& column = columns_[thread];
    if (column.empty()) return;
    dot_ += fmt::format(
        "  subgraph cluster{} {{\n    graph [label=\"{}\", style=\"rounded,filled\", color=\"#eef1f5\"];\n",
        thread, escaped(witness_.threads[thread]));
    for (const std::size_t i : column) {
      const Step& step = steps_[i];
      const bool readsInitial = step.kind == Step::Kind::Read && step.readsFrom &&
                                steps_[*step.readsFrom].kind == Step::Kind::Initial;
      dot_ += fmt::format("    step{0} [id=\"step{0}\", label=\"{1}{2}\"];\n", i,
                          labelOf(step, witness_.sources), readsInitial ? ", the initial value" : "");
    }
    for (std::size_t i = 1; i < column.size(); ++i) {
      dot_ +=
          fmt::format("    step{} -> step{} [weight=100, color=\"#666666\"];\n", column[i - 1], column[i]);
    }
    dot_ += "  }\n";
  }

  /// Within a thread, only an edge that goes against program order says anything new.
  void edge(std::size_t from, std::size_t to, std::string_view label, std::string_view colour) {
    const Step& source = steps_[from];
    const Step& target = steps_[to];
    if (!isShown(source) || !isShown(target) ||
        (source.thread == target.thread && source.position <= target.position))
      return;
    // An xlabel takes no part in the layout. With a plain label on an edge between two clusters in one rank,
    // dot 2.42 corrupts its heap.
    dot_ += fmt::format(
        "  step{0} -> step{1} [xlabel=\" {2} \", color=\"{3}\", fontcolor=\"{3}\", constraint=false];\n",
        from, to, label, colour);
  }

  void drawEdges(std::size_t i) {
    constexpr std::string_view kOrdering = "#1a7f37";
    const Step& step = steps_[i];
    if (step.kind == Step::Kind::Read && step.readsFrom) {
      edge(*step.readsFrom, i, "rf", "#cf222e");
      if (const auto next = successors_.find(*step.readsFrom); next != successors_.end())
        edge(i, next->second, "fr", "#bf6a02");
    } else if (step.kind == Step::Kind::Write && step.overwrites) {
      edge(*step.overwrites, i, "co", "#0969da");
    } else if (step.kind == Step::Kind::Lock && step.readsFrom) {
      edge(*step.readsFrom, i, "unlock to lock", kOrdering);
    } else if (step.kind == Step::Kind::Start || step.kind == Step::Kind::Join) {
      const std::vector<std::size_t>* other = columnOfPartner(i);
      if (other == nullptr || other->empty()) return;
      step.kind == Step::Kind::Start ? edge(i, other->front(), "start", kOrdering)
                                     : edge(other->back(), i, "join", kOrdering);
    }
  }

  /// The steps of the thread that a Start or a Join names.
  [[nodiscard]] const std::vector<std::size_t>* columnOfPartner(std::size_t i) const {
    const auto named = std::find(witness_.threads.begin(), witness_.threads.end(), steps_[i].variable);
    return named == witness_.threads.end() ? nullptr : &columns_[named - witness_.threads.begin()];
  }

  const Witness& witness_;
  const std::vector<Step>& steps_;
  std::vector<std::vector<std::size_t>> columns_;  ///< By thread, in program order.
  std::map<std::size_t, std::size_t> successors_;  ///< In coherence order.
  std::string dot_;
};

}  // namespace

std::string asDot(const Witness& witness) { return Graph(witness).draw(); }

std::string asDot(const Refutation& refutation, const std::string& title) {
  std::string dot = opening(title);
  for (std::size_t i = 0; i < refutation.cycles.size(); ++i) {
    const Cycle& cycle = refutation.cycles[i];
    dot +=
        fmt::format("  subgraph cluster{} {{\n    graph [label=\"{}\", style=rounded, color=\"#999999\"];\n",
                    i, escaped(cycle.axiom));
    for (std::size_t j = 0; j < cycle.steps.size(); ++j) {
      const Step& step = cycle.steps[j];
      const std::string thread =
          step.kind == Step::Kind::Initial ? "" : escaped(cycle.threads.at(step.thread)) + ' ';
      dot += fmt::format(
          "    cycle{0}step{1} [label=\"{2}{3}\"];\n    cycle{0}step{1} -> cycle{0}step{4} [label=\" "
          "{5}\"];\n",
          i, j, thread, labelOf(step, refutation.sources), (j + 1) % cycle.steps.size(),
          escaped(cycle.edges.at(j)));
    }
    dot += "  }\n";
  }
  if (!refutation.remark.empty())
    dot += fmt::format("  remark [shape=plaintext, label=\"{}\"];\n", escaped(refutation.remark));
  return dot + "}\n";
}

}  // namespace jmm::report
