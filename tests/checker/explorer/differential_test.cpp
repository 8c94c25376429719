// Whole sets of outcomes: the explorer's against the solver's, and against its own with a short cut off.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "checker/solver/checker.hpp"
#include "frontend/java/frontend.hpp"
#include "tests/checker/explorer/generator.hpp"
#include "tests/checker/explorer/support/support.hpp"
#include "tests/oracle/generator.hpp"
#include "tests/oracle/settings.hpp"

namespace jmm::explorer::testing {
namespace {

using Rows = std::set<std::string>;
using Generate = std::string (*)(std::uint32_t);
using Answer = std::function<std::optional<Rows>(const SourcePtr&, const subject::CompiledTest&)>;

/// An abnormal end goes by its kind, since any of the threads that are stuck may be the one to be named.
/// The explorer also lists an exception that an assertion in another thread always comes to hide.
std::optional<Rows> rowsOf(const ModelResult& result) {
  if (!result.complete()) return std::nullopt;
  Rows rows;
  for (const Outcome& outcome : result.outcomes)
    rows.emplace(outcome.end == End::Normal ? outcome.text : nameOf(outcome.end));
  if (rows.contains("assertion")) rows.erase("exception");
  return rows;
}

std::optional<Rows> explored(const subject::CompiledTest& test, Options options = {}) {
  options.everything = true;
  options.budget = 0.5;
  return rowsOf(explore(test, options).test.models.at(0));
}

std::optional<Rows> solved(const SourcePtr& source, const subject::CompiledTest& /*test*/) {
  return rowsOf(
      checker::check(frontend::loadJava(source, {}).at(0), {checker::loadModel("sc")}, {}).models.at(0));
}

/// Nothing is compared where either search is incomplete, which has to be rare.
void expectAgreement(const std::vector<SourcePtr>& sources, const std::vector<Answer>& others) {
  const auto compiled = compileEach(sources, compileOptions());
  std::size_t skipped = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::optional<Rows> found = explored(compiled[i].at(0));
    for (std::size_t k = 0; k < others.size(); ++k) {
      const std::optional<Rows> expected = found ? others[k](sources[i], compiled[i][0]) : std::nullopt;
      skipped += expected ? 0 : 1;
      if (!expected || *found == *expected) continue;
      Lines missed;
      Lines invented;
      std::ranges::set_difference(*expected, *found, std::back_inserter(missed));
      std::ranges::set_difference(*found, *expected, std::back_inserter(invented));
      ADD_FAILURE() << fmt::format("{}, against answer {}\n{}missed: {}\ninvented: {}", sources[i]->path, k,
                                   sources[i]->text, fmt::join(missed, "; "), fmt::join(invented, "; "));
    }
  }
  EXPECT_LE(skipped, sources.size() * others.size() / 8);
}

std::vector<SourcePtr> generated(Generate generate, std::uint32_t usualCount) {
  std::vector<SourcePtr> sources;
  for (std::uint32_t i = 0; i < oracle::programCount(usualCount); ++i) {
    const std::uint32_t seed = oracle::firstSeed() + i;
    sources.push_back(makeSource(fmt::format("Seed{}.mj", seed), generate(seed)));
  }
  return sources;
}

std::string generateGeneral(std::uint32_t seed) {
  oracle::Program program = oracle::generate(oracle::Family::General, seed);
  return oracle::print(program);
}

Answer without(void (*switchOff)(Options&)) {
  return [switchOff](const SourcePtr&, const subject::CompiledTest& test) {
    Options options;
    switchOff(options);
    return explored(test, options);
  };
}

std::vector<Answer> withoutEachShortCut() {
  return {without([](Options& options) { options.reduces = false; }),
          without([](Options& options) { options.machine.summaries.locks = false; }),
          without([](Options& options) { options.machine.summaries.joins = false; }),
          without([](Options& options) { options.machine.summaries.pools = false; }),
          without([](Options& options) { options.machine.summaries.spins = false; }),
          without([](Options& options) { options.machine.summaries.caches = false; })};
}

TEST(Solver, AgreesOnAccesses) { expectAgreement(generated(generateGeneral, 60), {solved}); }
TEST(Solver, AgreesOnWaiting) { expectAgreement(generated(generateWaiting, 80), {solved}); }

TEST(ShortCuts, ChangeNothingInRandomPrograms) {
  expectAgreement(generated(generateWaiting, 24), withoutEachShortCut());
}
TEST(ShortCuts, ChangeNothingInRandomUsesOfTheLibrary) {
  expectAgreement(generated(generateLibraryUse, 24), withoutEachShortCut());
}
TEST(ShortCuts, ChangeNothingInTheLibrary) {
  expectAgreement(sourcesIn("checker/explorer/programs/reductions"), withoutEachShortCut());
}

}  // namespace
}  // namespace jmm::explorer::testing
