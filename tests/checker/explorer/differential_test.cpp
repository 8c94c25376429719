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
Rows listedIn(const ModelResult& result) {
  Rows rows;
  for (const Outcome& outcome : result.outcomes)
    rows.emplace(outcome.end == End::Normal ? outcome.text : nameOf(outcome.end));
  if (rows.contains("assertion")) rows.erase("exception");
  return rows;
}

std::optional<Rows> rowsOf(const ModelResult& result) {
  return result.complete() ? std::optional(listedIn(result)) : std::nullopt;
}

Lines without(const Rows& all, const Rows& some) {
  Lines rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

void expectSame(const SourceFile& source, const std::string& against, const Lines& missed,
                const Lines& invented) {
  if (missed.empty() && invented.empty()) return;
  ADD_FAILURE() << fmt::format("{}, against {}\n{}missed: {}\ninvented: {}", source.path, against,
                               source.text, fmt::join(missed, "; "), fmt::join(invented, "; "));
}

std::optional<Rows> explored(const subject::CompiledTest& test, Options options = {}) {
  options.everything = true;
  options.budget = 0.5;
  return rowsOf(explore(test, options).test.models.at(0));
}

/// Nothing if the solver does not take the program.
std::optional<TestResult> solve(const SourcePtr& source, const Lines& names) {
  std::vector<checker::ModelPtr> models;
  for (const std::string& name : names) models.push_back(checker::loadModel(name));
  try {
    return checker::check(frontend::loadJava(source, {}).at(0), models, {});
  } catch (const NotSupported&) {
    return std::nullopt;
  }
}

std::optional<Rows> solved(const SourcePtr& source, const subject::CompiledTest& /*test*/) {
  const auto result = solve(source, {"sc"});
  return result ? rowsOf(result->models.at(0)) : std::nullopt;
}

/// Nothing is compared where either search is incomplete or refused, which must leave a third.
void expectAgreement(const std::vector<SourcePtr>& sources, const std::vector<Answer>& others) {
  const auto compiled = compileEach(sources, compileOptions());
  std::size_t skipped = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const std::optional<Rows> found = explored(compiled[i].at(0));
    for (std::size_t k = 0; k < others.size(); ++k) {
      const std::optional<Rows> expected = found ? others[k](sources[i], compiled[i][0]) : std::nullopt;
      skipped += expected ? 0 : 1;
      if (expected)
        expectSame(*sources[i], fmt::format("answer {}", k), without(*expected, *found),
                   without(*found, *expected));
    }
  }
  EXPECT_LE(skipped, sources.size() * others.size() * 2 / 3);
}

std::vector<SourcePtr> generated(Generate generate, std::uint32_t usualCount) {
  std::vector<SourcePtr> sources;
  for (std::uint32_t i = 0; i < oracle::programCount(usualCount); ++i) {
    const std::uint32_t seed = oracle::firstSeed() + i;
    sources.push_back(makeSource(fmt::format("Seed{}.mj", seed), generate(seed)));
  }
  return sources;
}

template <oracle::Family kFamily>
std::string generateAccesses(std::uint32_t seed) {
  oracle::Program program = oracle::generate(kFamily, seed);
  return oracle::print(program);
}

ModelResult confirm(const Program& program, const std::string& model, Witnesses witnesses) {
  const jmm::Test test{
      jmm::Test::Kind::Threads, "path", makeSource("path", ""), program.target, {{"", [&](const Bounds&) {
                                                                                    return program;
                                                                                  }}}};
  return checker::check(test, {checker::loadModel(model)}, {.bounds = {1, 0}, .witnesses = witnesses})
      .models.at(0);
}

/// Under each weak model, all that the explorer lists is in the solver's set, and with no gap it lists all.
void expectSoundUnderWeakModels(const std::vector<SourcePtr>& sources) {
  Options options;
  options.models = {"tso", "arm", "jmm"};
  options.solve = confirm;
  options.everything = true;
  options.budget = 1;
  const Lines& models = options.models;
  const auto compiled = compileEach(sources, compileOptions());
  std::size_t complete = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto expected = solve(sources[i], models);
    if (!expected) continue;
    const TestResult found = explore(compiled[i].at(0), options).test;
    for (std::size_t k = 0; k < models.size(); ++k) {
      const std::optional<Rows> all = rowsOf(expected->models.at(k));
      if (!all) continue;
      Rows listed = listedIn(found.models.at(k));
      if (all->contains("assertion")) listed.erase("exception");
      complete += found.models[k].complete() ? 1 : 0;
      expectSame(*sources[i], options.models[k], found.models[k].complete() ? without(*all, listed) : Lines(),
                 without(listed, *all));
    }
  }
  fmt::print("{} of {} results are complete\n", complete, sources.size() * models.size());
  EXPECT_GE(complete, sources.size() * models.size() / 3);
}

Answer changing(void (*switchOff)(Options&)) {
  return [switchOff](const SourcePtr&, const subject::CompiledTest& test) {
    Options options;
    switchOff(options);
    return explored(test, options);
  };
}

std::vector<Answer> withoutEachShortCut() {
  return {changing([](Options& options) { options.reduces = false; }),
          changing([](Options& options) { options.machine.summaries.locks = false; }),
          changing([](Options& options) { options.machine.summaries.joins = false; }),
          changing([](Options& options) { options.machine.summaries.pools = false; }),
          changing([](Options& options) { options.machine.summaries.spins = false; }),
          changing([](Options& options) { options.machine.summaries.caches = false; })};
}

TEST(Solver, AgreesOnAccesses) {
  expectAgreement(generated(generateAccesses<oracle::Family::General>, 60), {solved});
}
TEST(Solver, AgreesOnWaiting) { expectAgreement(generated(generateWaiting, 80), {solved}); }

TEST(WeakModels, AgreeOnAccesses) {
  expectSoundUnderWeakModels(generated(generateAccesses<oracle::Family::General>, 15));
}
TEST(WeakModels, AgreeOnCausality) {
  expectSoundUnderWeakModels(generated(generateAccesses<oracle::Family::Tiny>, 30));
}
TEST(WeakModels, AgreeWhereAStoreWaitsInItsBuffer) {
  expectSoundUnderWeakModels({makeSource("overtaken.mj", R"(
int owner;
volatile boolean closed;
thread late { owner = 1; boolean seen = closed; }
thread closer { closed = true; owner = 2; }
observe seen, owner;
)"),
                              makeSource("unshared_monitors.mj", R"(
int owner;
volatile boolean closed;
final Object mine = new Object(), yours = new Object();
thread late { synchronized (mine) { owner = 1; } boolean seen = closed; }
thread closer { int last = 0; closed = true; owner = 2; synchronized (yours) { last = owner; } }
observe seen, last, owner;
)")});
}
TEST(WeakModels, AgreeOnPublishing) { expectSoundUnderWeakModels(generated(generatePublishing, 40)); }
TEST(WeakModels, AgreeOnWaiting) { expectSoundUnderWeakModels(generated(generateWaiting, 30)); }

TEST(ShortCuts, ChangeNothingInRandomPrograms) {
  expectAgreement(generated(generateWaiting, 12), withoutEachShortCut());
  expectAgreement(generated(generateParking, 12), withoutEachShortCut());
}
TEST(ShortCuts, ChangeNothingInRandomUsesOfTheLibrary) {
  expectAgreement(generated(generateLibraryUse, 24), withoutEachShortCut());
}
TEST(ShortCuts, ChangeNothingInTheLibrary) {
  expectAgreement(sourcesIn("checker/explorer/programs/reductions"), withoutEachShortCut());
}

}  // namespace
}  // namespace jmm::explorer::testing
