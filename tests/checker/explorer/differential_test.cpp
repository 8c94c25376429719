// Whole sets of outcomes: the explorer's against the solver's, and against its own with a short cut off.

#include <fmt/format.h>
#include <fmt/ranges.h>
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
Rows listedIn(const std::vector<Outcome>& outcomes) {
  Rows rows;
  for (const Outcome& outcome : outcomes)
    rows.emplace(outcome.end == End::Normal ? outcome.text : nameOf(outcome.end));
  if (rows.contains("assertion")) rows.erase("exception");
  return rows;
}

std::optional<Rows> rowsOf(const ModelResult& result) {
  return result.complete() ? std::optional(listedIn(result.outcomes)) : std::nullopt;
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
    return checker::check(frontend::loadJava(source, {}).at(0), models,
                          {.bounds = {.deadline = Deadline(2)}});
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

/// Under each model, all that the explorer lists is in the solver's set, and all of that set is in the
/// envelope. With no gap, the two sets are equal.
void expectSoundUnderWeakModels(const std::vector<SourcePtr>& sources) {
  std::map<std::string, Rows> envelopes;
  Options options;
  options.models = {"sc", "tso", "arm", "jmm"};
  options.allows = confirms;
  options.everything = true;
  options.budget = 0.2;
  options.onEnvelope = [&](std::string_view model, const std::vector<Outcome>& all) {
    envelopes[std::string(model)] = listedIn(all);
  };
  const Lines& models = options.models;
  const auto compiled = compileEach(sources, compileOptions());
  std::size_t compared = 0;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto expected = solve(sources[i], models);
    if (!expected) continue;
    envelopes.clear();
    const TestResult found = explore(compiled[i].at(0), options).test;
    // The solver does not assume that, say, a sleep sees an interrupt which only a race has told it of.
    const bool trustsJdk = std::ranges::any_of(found.assumptions, [](const std::string& one) {
      return one.find("the latest value") != std::string::npos;
    });
    for (std::size_t k = 0; k < models.size(); ++k) {
      const std::optional<Rows> all = rowsOf(expected->models.at(k));
      if (!all) continue;
      Rows listed = listedIn(found.models.at(k).outcomes);
      if (all->contains("assertion")) listed.erase("exception");
      if (found.models[k].complete()) envelopes[models[k]] = listed;
      if (trustsJdk && models[k] != kSequentialModel) envelopes.erase(models[k]);
      const auto envelope = envelopes.find(models[k]);
      compared += envelope != envelopes.end() ? 1 : 0;
      Lines missed = envelope != envelopes.end() ? without(*all, envelope->second) : Lines();
      if (!missed.empty() && envelope->second.contains("assertion")) std::erase(missed, "exception");
      expectSame(*sources[i], models[k], missed, without(listed, *all));
    }
  }
  fmt::print("{} of {} sets were compared whole\n", compared, sources.size() * models.size());
  EXPECT_GE(compared, sources.size() * models.size() / 2);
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
TEST(Solver, AgreesWherePathsMeet) { expectAgreement(generated(generateMeeting, 150), {solved}); }

TEST(WeakModels, AgreeOnAccesses) {
  expectSoundUnderWeakModels(generated(generateAccesses<oracle::Family::General>, 15));
}
TEST(WeakModels, AgreeOnCausality) {
  expectSoundUnderWeakModels(generated(generateAccesses<oracle::Family::Tiny>, 30));
}
TEST(WeakModels, AgreeInCornerCases) {
  expectSoundUnderWeakModels(sourcesIn("checker/explorer/programs/weak"));
}
TEST(WeakModels, AgreeOnPublishing) { expectSoundUnderWeakModels(generated(generatePublishing, 40)); }
TEST(WeakModels, AgreeOnRings) { expectSoundUnderWeakModels(generated(generateRing, 60)); }
TEST(WeakModels, AgreeOnMixedModes) { expectSoundUnderWeakModels(generated(generateMixedModes, 40)); }
TEST(WeakModels, AgreeOnWaiting) { expectSoundUnderWeakModels(generated(generateWaiting, 30)); }

TEST(WeakModels, TearAViewOfAnArrayOnlyIfItIsWideOrUnaligned) {
  const auto countUnder = [](const std::string& type, int offset) {
    const SourcePtr source = makeSource("view.mj", fmt::format(R"(
final VarHandle view = MethodHandles.byteArrayViewVarHandle({0}[].class, java.nio.ByteOrder.LITTLE_ENDIAN);
final byte[] bytes = new byte[16];
thread writer {{ view.set(bytes, {1}, ({0}) -1); }}
thread reader {{ {0} seen = ({0}) view.get(bytes, {1}); }})",
                                                               type, offset));
    const Options options{.models = {"tso", "arm", "jmm"}, .allows = confirms};
    std::vector<std::size_t> counts;
    for (const ModelResult& model :
         explore(compileEach({source}, compileOptions())[0].at(0), options).test.models)
      counts.push_back(model.complete() ? model.outcomes.size() : 0);
    return counts;
  };
  EXPECT_THAT(countUnder("int", 4), ::testing::ElementsAre(2, 2, 2));
  EXPECT_THAT(countUnder("long", 8), ::testing::ElementsAre(2, 2, 4));
  EXPECT_THAT(countUnder("short", 7), ::testing::ElementsAre(4, 4, 4));
}

/// In the outcomes, and in which variables have races.
void expectNoDifference(const std::vector<SourcePtr>& sources, const Options& changed) {
  const auto compiled = compileEach(sources, compileOptions());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto findWith = [&](Options options) {
      options.everything = true;
      const TestResult result = explore(compiled[i].at(0), options).test;
      Rows rows = rowsOf(result.models.at(0)).value();
      for (const Race& race : result.races.value()) rows.insert("a race on " + race.variable);
      return rows;
    };
    EXPECT_EQ(findWith(changed), findWith({})) << sources[i]->path << "\n" << sources[i]->text;
  }
}

TEST(Team, FindsWhatOneJobDoes) { expectNoDifference(generated(generateContention, 8), {.jobs = 3}); }

TEST(Races, AreListedForEachVariableOfALine) {
  const SourcePtr source =
      makeSource("two.mj", "int x, y;\nthread a { x = 1; y = 1; }\nthread b { int r = x + y; }");
  EXPECT_THAT(
      explore(compileEach({source}, compileOptions())[0].at(0), {}).test.races.value(),
      ::testing::ElementsAre(::testing::Field(&Race::variable, "x"), ::testing::Field(&Race::variable, "y")));
}

TEST(ShortCuts, TakeTheAdditionsToACounterInOneOrder) {
  const SourcePtr source = makeSource("counter.mj", R"(
int x;
final Object m = new Object();
final AtomicLong n = new AtomicLong();
thread up { for (int i = 0; i < 1000; i++) { synchronized (m) { x += 2; } n.incrementAndGet(); } }
thread down { for (int i = 0; i < 1000; i++) { synchronized (m) { x--; } n.addAndGet(i); } }
observe x, n.get();)");
  const ModelResult found = explore(compileEach({source}, compileOptions())[0].at(0), {}).test.models.at(0);
  EXPECT_EQ(rowsOf(found), Rows{"x=1000, n.get()=500500"});
  EXPECT_LT(found.states, 5000);
}

TEST(ShortCuts, ChangeNothingInCounters) {
  expectNoDifference(generated(generateCounting, 60), {.reduces = false});
}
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
