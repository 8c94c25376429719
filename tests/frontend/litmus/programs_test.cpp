// Each file in programs/ states its own answer: a `forall` or `~exists` holds, and an `exists` can happen.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "checker/solver/checker.hpp"
#include "frontend/litmus/litmus.hpp"

namespace jmm::litmus {
namespace {

const std::string kFolder = JMMCHECK_SOURCE_DIR "/tests/frontend/litmus/programs/";

std::vector<std::string> programNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kFolder))
    names.push_back(entry.path().stem().string());
  std::ranges::sort(names);
  return names;
}

class LitmusProgram : public testing::TestWithParam<std::string> {};

TEST_P(LitmusProgram, GivesItsAnswerWithAndWithoutShortCuts) {
  const jmm::Test test = loadLitmus(readSource(kFolder + GetParam() + ".litmus"), {});
  for (const bool prune : {true, false}) {
    checker::CheckOptions options;
    options.optimisations.pruneRelations = prune;
    const ModelResult result =
        checker::check(test, {checker::loadModel(factsOf(test.target).model)}, options).models.at(0);
    EXPECT_EQ(result.verdict, Verdict::Holds);
    EXPECT_EQ(result.exists(), test.herd->quantifier != HerdCondition::Quantifier::NotExists);
  }
}

INSTANTIATE_TEST_SUITE_P(Files, LitmusProgram, testing::ValuesIn(programNames()),
                         [](const auto& one) { return one.param; });

}  // namespace
}  // namespace jmm::litmus
