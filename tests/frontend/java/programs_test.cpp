// Each file in programs/ ends with its answer: "// expect MODEL: verdict: outcome | outcome", or else
// "refused", "error" or "limit" with the first line of the message.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"

namespace jmm {
namespace {

using testing::ElementsAre;
using testing::Pair;

std::filesystem::path folder() {
  return std::filesystem::path(JMMCHECK_SOURCE_DIR) / "tests/frontend/java/programs";
}

std::vector<std::string> programNames() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(folder()))
    names.push_back(file.path().filename());
  std::ranges::sort(names);
  return names;
}

std::string answerOf(const SourcePtr& source, const std::string& model) {
  const auto message = [&](const InputError& error) {
    const std::string text = std::string(error.what()).substr(source->path.size() + 1);
    return text.substr(0, text.find('\n'));
  };
  try {
    const Test test = frontend::loadJava(source, {}).at(0);
    test.lower({.unroll = 1});
    const ModelResult result = checker::check(test, {checker::loadModel(model)}, {}).models.at(0);
    std::string text = model + ": " + std::string(nameOf(result.verdict)) + ":";
    const char* separator = " ";
    for (const Outcome& outcome : result.outcomes) text += std::exchange(separator, " | ") + outcome.text;
    return text;
  } catch (const NotSupported& refusal) {
    return "refused: " + message(refusal);
  } catch (const InputError& error) {
    return "error: " + message(error);
  } catch (const LimitReached& limit) {
    return std::string("limit: ") + limit.what();
  }
}

class Programs : public testing::TestWithParam<std::string> {};

TEST_P(Programs, GiveTheirAnswers) {
  constexpr std::string_view kMark = "// expect ";
  const SourcePtr source = readSource(folder() / GetParam());
  const std::size_t mark = source->text.rfind(kMark);
  ASSERT_NE(mark, std::string::npos);
  std::string expected = source->text.substr(mark + kMark.size());
  expected.pop_back();
  const std::string first = expected.substr(0, expected.find(':'));
  const bool isModel = first != "refused" && first != "error" && first != "limit";
  EXPECT_EQ(answerOf(source, isModel ? first : "sc"), expected);
}

INSTANTIATE_TEST_SUITE_P(Files, Programs, testing::ValuesIn(programNames()),
                         [](const auto& file) { return file.param.substr(0, file.param.find('.')); });

Program marked() { return frontend::loadJava(readSource(folder() / "marks.mj"), {}).at(0).lower({}); }

TEST(Marks, PairTheLoadAndTheStoreOfAModification) {
  const Program program = marked();
  std::map<std::uint32_t, std::string> accesses;
  for (const Instruction& one : program.threads.at(0).code) {
    if (one.modification == 0) continue;
    accesses[one.modification] +=
        (std::holds_alternative<Load>(one.action) ? "L" : "S") + std::to_string(one.span.line);
  }
  std::vector<std::string> pairs;
  pairs.reserve(accesses.size());
  for (const auto& entry : accesses) pairs.push_back(entry.second);
  EXPECT_THAT(pairs, ElementsAre("L5S5", "L6S6", "L7S7", "L8S8"));
}

TEST(Marks, ListEveryAssertion) {
  const Program program = marked();
  std::map<int, std::string> kinds;
  for (const Assertion& one : program.assertions)
    kinds[one.span.line] = one.reachedInSetUp ? "set-up" : one.reached.empty() ? "no code" : "code";
  EXPECT_THAT(kinds,
              ElementsAre(Pair(3, "no code"), Pair(10, "code"), Pair(11, "no code"), Pair(14, "set-up")));
}

}  // namespace
}  // namespace jmm
