#include "tests/checker/solver/support.hpp"

#include "checker/solver/cat/interpreter.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::checker::testing {

std::string programPath(const std::string& name) {
  return JMMCHECK_SOURCE_DIR "/tests/checker/solver/programs/" + name;
}
std::string programText(const std::string& name) { return readSource(programPath(name))->text; }

TestResult checkText(const std::string& text, const std::vector<ModelPtr>& models,
                     const CheckOptions& options, const LoadOptions& loading) {
  const bool isLitmus = text.starts_with("AArch64") || text.starts_with("X86");
  const Test test = isLitmus ? litmus::loadLitmus(makeSource("test.litmus", text), loading)
                             : frontend::loadJava(makeSource("test.mj", text), loading).front();
  return check(test, models, options);
}

ModelResult resultOf(const std::string& text, const ModelPtr& model, const CheckOptions& options) {
  return checkText(text, {model}, options).models.front();
}

Rows rowsOf(const ModelResult& result) {
  Rows rows;
  for (const Outcome& outcome : result.outcomes) {
    std::string row = outcome.end == End::Normal ? "" : std::string(nameOf(outcome.end));
    for (const std::string& value : outcome.values) row += (row.empty() ? "" : " ") + value;
    rows.insert(row.empty() ? "normal" : row);
  }
  if (!result.complete()) rows.insert("incomplete");
  return rows;
}

Rows rowsOf(const std::string& text, const std::string& model) {
  return rowsOf(resultOf(text, loadModel(model)));
}

ModelPtr modelOf(const std::string& text, const ModelOptions& options) {
  Model model = interpretCat(makeSource("user.cat", text), options);
  model.name = "user.cat";
  model.target = options.target;
  return std::make_shared<const Model>(std::move(model));
}

}  // namespace jmm::checker::testing
