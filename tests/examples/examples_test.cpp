#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <map>
#include <set>

#include "checker/engine/engine.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm {
namespace {

/// A normal outcome is its values and then what it prints; any other is the name of its end.
using Outcomes = std::set<std::string>;

constexpr std::array kModels{"sc", "tso", "arm", "jmm"};
enum class From : std::uint8_t { Sc, Tso, Arm, Jmm };

constexpr const char* kClassExample = "Tickets.java";

struct Example {
  Outcomes everywhere;  ///< These violate nothing.
  /// Each violation, with the first of kModels that allows it.
  std::map<std::string, From> violations;
  bool race = false;
};

Outcomes everyOrderButDisagreement() {
  Outcomes outcomes;
  for (const char* first : {"0 0", "0 1", "1 0", "1 1"}) {
    for (const char* second : {" 0 0", " 0 1", " 1 0", " 1 1"}) outcomes.insert(std::string(first) + second);
  }
  outcomes.erase("1 0 1 0");
  return outcomes;
}

const std::map<std::string, Example>& examples() {
  static const std::map<std::string, Example> kExamples{
      {"01_store_buffering.mj", {{"0 1", "1 0", "1 1"}, {{"0 0", From::Tso}}, true}},
      {"01_store_buffering_fixed.mj", {{"0 1", "1 0", "1 1"}}},
      {"02_message_passing.mj", {{"false -1", "true 42"}, {{"true 0", From::Arm}}, true}},
      {"02_message_passing_fixed.mj", {{"false -1", "true 42"}}},
      {"03_load_buffering.mj", {{"0 0", "0 1", "1 0"}, {{"1 1", From::Arm}}, true}},
      {"03_load_buffering_fixed.mj", {{"0 0", "0 1", "1 0"}}},
      {"04_iriw.mj", {everyOrderButDisagreement(), {{"1 0 1 0", From::Arm}}, true}},
      {"04_iriw_fixed.mj", {everyOrderButDisagreement()}},
      {"05_lost_update.mj", {{"4"}, {{"2", From::Sc}, {"3", From::Sc}}}},
      {"05_lost_update_fixed.mj", {{"4"}}},
      {"06_stop_flag.mj", {{"false"}, {{"hang", From::Jmm}}, true}},
      {"06_stop_flag_fixed.mj", {{"false"}}},
      {"07_peterson.mj", {{"2"}, {{"1", From::Tso}, {"hang", From::Jmm}}, true}},
      {"07_peterson_fixed.mj", {{"2"}}},
      {"08_final_fields.mj", {{"-1", "7"}, {{"0", From::Arm}}, true}},
      {"08_final_fields_fixed.mj", {.everywhere = {"-1", "7"}, .race = true}},
      {"09_lock_order.mj", {{"8 12"}, {{"deadlock", From::Sc}}}},
      {"09_lock_order_fixed.mj", {{"8 12"}}},
      {"dcl.mj", {{"8080 8080"}, {{"0 8080", From::Arm}, {"8080 0", From::Arm}}, true}},
      {"dcl_volatile.mj", {{"8080 8080"}}},
      {"Handoff.java", {.everywhere = {"42 result 0", "42 result 42"}, .race = true}},
      {"ReadTwiceTest.java", {{"0 0", "0 1", "1 1"}, {{"1 0", From::Jmm}}, true}},
  };
  return kExamples;
}

Outcomes spell(const ModelResult& result, bool violating) {
  Outcomes outcomes;
  for (const Outcome& outcome : result.outcomes) {
    if (outcome.violates != violating) continue;
    std::string text = outcome.end == End::Normal ? "" : " " + std::string(nameOf(outcome.end));
    for (const std::string& value : outcome.values) text += " " + value;
    for (const auto& [thread, lines] : outcome.output) {
      for (const std::string& line : lines) text += " " + line;
    }
    outcomes.insert(text.substr(1));
  }
  return outcomes;
}

TEST(Examples, JavaFilesGiveExactlyTheirOutcomes) {
  std::vector<checker::ModelPtr> models;
  models.reserve(kModels.size());
  for (const char* name : kModels) models.push_back(checker::loadModel(name));
  std::size_t checked = 0;
  for (const auto& entry : std::filesystem::directory_iterator(JMMCHECK_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".mj" && entry.path().extension() != ".java") continue;
    const std::string name = entry.path().filename();
    if (name == kClassExample) continue;
    SCOPED_TRACE(name);
    ASSERT_TRUE(examples().contains(name));
    const Example& example = examples().at(name);
    const TestResult result =
        checker::check(frontend::loadJava(readSource(entry.path()), {}).at(0), models, {});
    EXPECT_EQ(!result.races.value().empty(), example.race);
    for (std::size_t m = 0; m < kModels.size(); ++m) {
      SCOPED_TRACE(kModels[m]);
      Outcomes violations;
      for (const auto& [outcome, from] : example.violations) {
        if (m >= index(from)) violations.insert(outcome);
      }
      EXPECT_TRUE(result.models[m].complete());
      EXPECT_EQ(spell(result.models[m], false), example.everywhere);
      EXPECT_EQ(spell(result.models[m], true), violations);
      EXPECT_EQ(result.models[m].verdict, violations.empty() ? Verdict::Holds : Verdict::Violated);
    }
    ++checked;
  }
  EXPECT_EQ(checked, examples().size());
}

TEST(Examples, TheClassGivesOutOneTicketTwice) {
  const engine::Settings settings;
  engine::Loader loader(settings, {});
  const engine::Case test =
      loader.source({std::string(JMMCHECK_SOURCE_DIR "/examples/") + kClassExample}, {}).at(0);
  const engine::Request request{{"sc"}, [](const std::string& name) { return checker::loadModel(name); }};
  EXPECT_EQ(engine::check(test, settings, request).result.models.at(0).verdict, Verdict::Violated);
}

TEST(Examples, OneFenceLeavesTheLitmusTestItsWeakOutcome) {
  const jmm::Test test =
      litmus::loadLitmus(readSource(JMMCHECK_SOURCE_DIR "/examples/store_buffering.litmus"), {});
  const TestResult result = checker::check(test, {checker::loadModel("sc"), checker::loadModel("tso")}, {});
  EXPECT_EQ(spell(result.models.at(0), false), (Outcomes{"0 1", "1 0", "1 1"}));
  EXPECT_EQ(spell(result.models.at(1), false), (Outcomes{"0 0", "0 1", "1 0", "1 1"}));
}

}  // namespace
}  // namespace jmm
