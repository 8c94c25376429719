// The programs in programs/questions and programs/reviews, each with its answer in its first comments.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>

#include "tests/checker/solver/support.hpp"

namespace jmm::checker::testing {
namespace {

using Words = std::vector<std::string>;

Words filesIn(const std::string& folder) {
  Words names;
  for (const auto& entry : std::filesystem::directory_iterator(programPath(folder)))
    names.push_back(entry.path().stem().string());
  std::ranges::sort(names);
  return names;
}

Words split(const std::string& text, char separator) {
  Words words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);) {
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

/// What follows "// key:" in each line that starts so.
Words answers(const std::string& text, const std::string& key) {
  Words found;
  const std::string start = "// " + key + ":";
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with(start)) found.push_back(line.substr(std::min(line.size(), start.size() + 1)));
  }
  return found;
}

std::vector<ModelPtr> loadAll(const Words& names) {
  std::vector<ModelPtr> models;
  for (const std::string& name : names) models.push_back(loadModel(name));
  return models;
}

const auto kByName = [](const auto& one) { return one.param; };

class Question : public ::testing::TestWithParam<std::string> {};

TEST_P(Question, IsPossibleUnderTheListedModelsAlone) {
  const std::string text = programText("questions/" + GetParam() + ".mj");
  const TestResult result = checkText(text, loadAll(modelNames()));
  Words possible;
  for (const ModelResult& model : result.models) {
    EXPECT_TRUE(model.complete()) << model.model;
    if (model.exists() == true) possible.push_back(model.model);
  }
  EXPECT_EQ(possible, split(answers(text, "possible").at(0), ' '));
  if (!possible.empty() && possible.back() != kJavaModel) {
    EXPECT_THAT(result.notes, ::testing::Contains(::testing::HasSubstr("an outcome that jmm forbids")));
  }
}

INSTANTIATE_TEST_SUITE_P(Files, Question, ::testing::ValuesIn(filesIn("questions")), kByName);

class Review : public ::testing::TestWithParam<std::string> {};

TEST_P(Review, NamesTheLostUpdatesAndUnreachedAssertionsUnderEachChoiceOfModels) {
  const std::string text = programText("reviews/" + GetParam() + ".mj");
  for (const std::string& choice : split(answers(text, "models").at(0), ' ')) {
    const TestResult result = checkText(text, loadAll(split(choice, ',')));
    Words lost;
    for (const Race& loss : result.lostUpdates)
      lost.push_back(fmt::format("{} {} {}", loss.variable, loss.first.line, loss.second.line));
    Words unreached;
    for (const Span& span : result.unreachedAssertions) unreached.push_back(std::to_string(span.line));
    EXPECT_EQ(lost, answers(text, "lost")) << choice;
    EXPECT_EQ(unreached, answers(text, "unreached")) << choice;
  }
}

INSTANTIATE_TEST_SUITE_P(Files, Review, ::testing::ValuesIn(filesIn("reviews")), kByName);

TEST(Filter, IsReportedIfItLeavesNothing) {
  std::string text = programText("empty_filter.litmus");
  EXPECT_TRUE(resultOf(text, loadModel("tso")).emptyFilter);
  text.replace(text.find("EAX=2"), 5, "EAX=1");
  EXPECT_FALSE(resultOf(text, loadModel("tso")).emptyFilter);
}

}  // namespace
}  // namespace jmm::checker::testing
