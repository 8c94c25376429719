// The page is the files in embedded/ and one JSON object, from which its script builds everything. Users'
// text thus reaches the document only as text nodes.

#include "report/page.hpp"

#include <algorithm>
#include <map>

#include "core/result/embedded.hpp"
#include "report/findings.hpp"
#include "report/graph.hpp"
#include "report/json_writer.hpp"
#include "report/rows.hpp"
#include "report/trace.hpp"

namespace jmm {
std::span<const EmbeddedFile> pageFiles();
}

namespace jmm::report {
namespace {

constexpr std::size_t kOrdinaryRowsOnPage = 1000;
/// A larger graph takes Graphviz long and tells a reader nothing.
constexpr std::size_t kLargestGraph = 120;

class Page {
 public:
  Page(const Report& report, const GraphLayout& layOut) : report_(report), sources_(report.result.sources) {
    std::vector<std::string> graphs;
    std::vector<const Witness*> drawn;
    for (const ModelResult& model : report.result.models) {
      for (const Witness& witness : model.witnesses) {
        witnesses_.push_back(&witness);
        for (const SourcePtr& source : witness.sources) {
          if (std::find(sources_.begin(), sources_.end(), source) == sources_.end())
            sources_.push_back(source);
        }
        if (traceOf(witness).size() > kLargestGraph) continue;
        drawn.push_back(&witness);
        graphs.push_back(asDot(witness));
      }
    }
    std::erase_if(sources_, [](const SourcePtr& source) { return source->builtIn; });
    std::vector<std::string> pictures = layOut(graphs);
    for (std::size_t i = 0; i < drawn.size(); ++i) pictures_[drawn[i]] = std::move(pictures.at(i));
  }

  std::string data() {
    json_.open('{').key("test").text(report_.test).key("file").text(report_.file);
    json_.key("question").text(report_.result.question.value_or(""));
    json_.key("sources").array(sources_, [&](const SourcePtr& source) {
      json_.open('{').key("path").text(source->path).key("text").text(source->text).close('}');
    });
    json_.key("models").array(report_.result.models, [&](const ModelResult& model) {
      json_.open('{').key("name").text(model.model).key("verdict").text(nameOf(model.verdict));
      json_.key("finding").text(describeVerdict(report_, model));
      json_.key("refutation")
          .text(model.refutation ? drawRefutation(*model.refutation, {false, true}) : "")
          .close('}');
    });
    json_.key("runs").array(report_.runs, [&](const Run& run) { json_.text(run.backend + " run"); });
    json_.key("remarks").texts(remarks());
    writeAdvice(report_.advice.value_or(Advice()));
    writeRows();
    json_.key("witnesses").array(witnesses_, [&](const Witness* witness) { writeWitness(*witness); });
    return json_.close('}').take();
  }

 private:
  [[nodiscard]] std::vector<std::string> remarks() const {
    std::vector<std::string> sentences{describeAnswer(report_)};
    for (const std::string& gap : describeGaps(report_)) sentences.push_back("Incomplete " + gap);
    for (const Run& run : report_.runs)
      sentences.push_back(run.backend + " run: " + describeRun(report_, run));
    for (const Race& race : report_.result.races.value_or(std::vector<Race>())) {
      sentences.push_back("Data race on " + describeRace(report_, race));
    }
    for (const Race& update : report_.result.lostUpdates)
      sentences.push_back("Lost update of " + describeLostUpdate(report_, update));
    for (std::string& sentence : describeIdleChecks(report_)) sentences.push_back(std::move(sentence));
    for (std::string& note : collectNotes(report_)) sentences.push_back(std::move(note));
    if (const std::string assumed = describeAssumptions(report_); !assumed.empty())
      sentences.push_back("Assumptions: " + assumed);
    sentences.push_back(describeJavaVerdict(report_));
    std::erase(sentences, "");
    return sentences;
  }

  void writeAdvice(const Advice& advice) {
    json_.key("repairRemarks")
        .texts(advice.remarks)
        .key("repairs")
        .array(advice.repairs, [&](const Repair& repair) {
          json_.open('{')
              .key("description")
              .text(repair.description)
              .key("diff")
              .text(repair.diff)
              .close('}');
        });
  }

  void writeRows() {
    const std::vector<Row> rows = rowsOf(report_);
    const std::vector<const Row*> shown = selectRows(rows, kOrdinaryRowsOnPage);
    json_.key("omitted").number(rows.size() - shown.size());
    json_.key("rows").array(shown, [&](const Row* row) {
      json_.open('{').key("text").text(row->outcome->text).key("remark").text(remarkOf(report_, *row));
      json_.key("violates").boolean(row->outcome->violates || row->refutes).key("weak").boolean(row->weak);
      json_.key("satisfies").boolean(row->satisfiesQuestion).key("answers").open('[');
      for (std::size_t i = 0; i < row->allowed.size(); ++i) json_.text(answerOf(report_, *row, i));
      json_.close(']').key("counts").array(
          row->counts, [&](const Count* count) { json_.number(count != nullptr ? count->count : 0); });
      json_.close('}');
    });
  }

  void writeStep(const Step& step) {
    json_.open('{')
        .key("kind")
        .text(nameOfKind(step))
        .key("thread")
        .number(step.thread)
        .key("position")
        .number(step.position);
    json_.key("cell")
        .number(index(step.cell))
        .key("variable")
        .text(step.variable)
        .key("value")
        .text(step.value);
    json_.key("atomic")
        .boolean(step.atomic)
        .key("shown")
        .boolean(isShown(step))
        .key("action")
        .text(describeStep(step));
    const auto source = std::find_if(sources_.begin(), sources_.end(),
                                     [&](const SourcePtr& it) { return it.get() == step.span.file; });
    if (source != sources_.end())
      json_.key("source").number(source - sources_.begin()).key("line").number(step.span.line);
    json_.close('}');
  }

  void writeWitness(const Witness& witness) {
    json_.open('{').key("model").text(witness.model).key("outcome").text(witness.outcome.text);
    const ModelFacts* facts = findModel(witness.model);
    const bool buffers = facts != nullptr && facts->target == Target::X86;
    json_.key("replays")
        .boolean(buffers || witness.model == kSequentialModel)
        .key("buffers")
        .boolean(buffers);
    json_.key("threads")
        .texts(witness.threads)
        .key("remarks")
        .texts(witness.remarks)
        .key("picture")
        .text(pictures_[&witness]);
    json_.key("trace").array(traceOf(witness), [&](const TraceLine& line) {
      json_.open('{')
          .key("step")
          .number(line.step)
          .key("thread")
          .text(line.thread)
          .key("place")
          .text(line.place);
      json_.key("action").text(line.action).close('}');
    });
    json_.key("steps").array(witness.steps, [&](const Step& step) { writeStep(step); }).close('}');
  }

  const Report& report_;
  std::vector<SourcePtr> sources_;
  std::vector<const Witness*> witnesses_;
  std::map<const Witness*, std::string> pictures_;
  JsonWriter json_;
};

}  // namespace

std::string asHtml(const Report& report, const GraphLayout& layOut) {
  // Inside a script element only '<' can end or upset it, and JSON has another spelling for that.
  std::string data;
  for (const char c : Page(report, layOut).data()) c == '<' ? data += "\\u003c" : data += c;
  const auto file = [](std::string_view name) { return findEmbedded(pageFiles(), name).value(); };
  std::string html(file("page.html"));
  const auto fill = [&](std::string_view slot, std::string_view text) {
    html.replace(html.find(slot), slot.size(), text);
  };
  fill("@STYLE@", file("page.css"));
  fill("@MACHINE@", file("machine.js"));
  fill("@SCRIPT@", file("page.js"));
  fill("@DATA@", data);
  return html;
}

}  // namespace jmm::report
