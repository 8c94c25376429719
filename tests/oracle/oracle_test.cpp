#include <gtest/gtest.h>

#include "generator.hpp"
#include "jls.hpp"
#include "properties.hpp"
#include "races.hpp"
#include "settings.hpp"

namespace oracle {
namespace {

void expectOfRandomPrograms(Property property, Family family, std::uint32_t usualCount) {
  const std::uint32_t count = programCount(usualCount);
  std::uint32_t skipped = 0;
  const auto difference = [&](const Program& program) -> std::string {
    try {
      return property(program);
    } catch (const TooLarge&) {
      ++skipped;
      return "";
    } catch (const std::exception& error) {
      return std::string("threw ") + error.what();
    }
  };
  int failures = 0;
  for (std::uint32_t i = 0; i < count && failures < 3; ++i) {
    const std::uint32_t seed = firstSeed() + i;
    const Program program = generate(family, seed);
    if (difference(program).empty()) continue;
    ++failures;
    Program small = minimise(program, [&](const Program& each) { return !difference(each).empty(); });
    ADD_FAILURE() << "JMMCHECK_SEED=" << seed << ", minimised:\n" << print(small) << difference(small);
  }
  if (failures > 0) return;
  std::printf("%u programs compared, %u skipped\n", count - skipped, skipped);
  EXPECT_LE(skipped, count / 4 + 1);
}

TEST(Random, ScAndTsoEqualTheMachines) { expectOfRandomPrograms(machinesAgree, Family::General, 200); }
TEST(Random, WeakerModelsContainStrongerOnes) {
  expectOfRandomPrograms(modelsAreNested, Family::General, 80);
}
TEST(Random, RaceFreeProgramsAreSequential) {
  expectOfRandomPrograms(raceFreeIsSequential, Family::Disciplined, 60);
}
TEST(Random, JmmEqualsTheBruteForceJls) { expectOfRandomPrograms(jmmIsTheJls, Family::Tiny, 120); }
TEST(Random, RacesEqualTheDetectors) { expectOfRandomPrograms(racesAgree, Family::General, 80); }
TEST(Random, OptimisationsChangeNothing) {
  expectOfRandomPrograms(optimisationsChangeNothing, Family::General, 20);
}
TEST(Random, WitnessesReplay) { expectOfRandomPrograms(witnessesReplay, Family::General, 50); }

// The oracles' own answers, on programs for which the right ones are published.

constexpr int kX = 0, kY = 1, kZ = 2;

Statement load(int target, int field) {
  return {.kind = Statement::Kind::Load, .target = target, .place = {.field = field}};
}
Statement store(int field, const Expression& value) {
  return {.kind = Statement::Kind::Store, .place = {.field = field}, .value = value};
}
Statement ifEquals(int index, int value, const Block& body, const Block& rest = {}) {
  return {.kind = Statement::Kind::If,
          .value = binary(Expression::Kind::Equal, local(index), constant(value)),
          .body = body,
          .rest = rest};
}
Program threads(const std::vector<Block>& blocks) {
  Program program{.threads = blocks, .observesMemory = false};
  print(program);
  return program;
}

TEST(Oracles, StoreBuffersShowOnlyWithoutVolatile) {
  Program program = threads({{store(kX, constant(1)), load(0, kY)}, {store(kY, constant(1)), load(0, kX)}});
  const Outcomes interleaved{"0 0 0 1 0 0", "1 0 0 0 0 0", "1 0 0 1 0 0"};
  Outcomes buffered = interleaved;
  buffered.insert("0 0 0 0 0 0");
  EXPECT_EQ(explore(program, Buffers::None).outcomes, interleaved);
  EXPECT_EQ(explore(program, Buffers::PerThread).outcomes, buffered);
  EXPECT_EQ(findRaces(explore(program, Buffers::None), Reading::Weakest).size(), 2U);
  program.fields.assign(kFields, Declared::Volatile);
  EXPECT_EQ(explore(program, Buffers::PerThread).outcomes, interleaved);
  EXPECT_EQ(findRaces(explore(program, Buffers::None), Reading::Weakest).size(), 0U);
}

TEST(Oracles, ASpinHangsOnlyIfItCanMissTheValue) {
  const Statement spin{.kind = Statement::Kind::Loop,
                       .value = binary(Expression::Kind::Equal, local(0), constant(1)),
                       .body = {load(0, kX)}};
  EXPECT_EQ(explore(threads({{spin}, {store(kX, constant(1))}}), Buffers::PerThread).outcomes,
            Outcomes{"1 0 0 0 0 0"});
  EXPECT_EQ(explore(threads({{spin}, {store(kX, constant(1)), store(kX, constant(0))}}), Buffers::PerThread)
                .outcomes,
            (Outcomes{"1 0 0 0 0 0", "hang"}));
}

TEST(Oracles, TheJlsGivesTheOfficialDecisionsOnCausality) {
  const Block copyXToY{load(0, kX), store(kY, local(0))};
  const Block copyYToX{load(0, kY), store(kX, local(0))};
  const JlsOutcomes thinAir = readTheJls(threads({copyXToY, copyYToX}));
  EXPECT_TRUE(thinAir.wellFormed.contains("1 0 0 1 0 0"));
  EXPECT_EQ(thinAir.legal, Outcomes{"0 0 0 0 0 0"});

  // A value that only another execution writes justifies nothing.
  const JlsOutcomes elsewhere =
      readTheJls(threads({copyXToY, copyYToX, {store(kZ, constant(1))}, {load(0, kZ), store(kX, local(0))}}));
  EXPECT_TRUE(elsewhere.legal.contains("1 0 0 1 0 0 0 0 0 1 0 0"));
  EXPECT_FALSE(elsewhere.legal.contains("1 0 0 1 0 0 0 0 0 0 0 0"));

  // A write that both arms make may be made early.
  const Block writeX{store(kX, constant(1))};
  const Block guardedY{load(0, kX), ifEquals(0, 1, {store(kY, constant(1))})};
  EXPECT_EQ(readTheJls(threads({guardedY, {load(0, kY), ifEquals(0, 1, writeX, writeX)}})).legal,
            (Outcomes{"0 0 0 0 0 0", "1 0 0 0 0 0", "1 0 0 1 0 0"}));
  EXPECT_EQ(readTheJls(threads({guardedY, {load(0, kY), ifEquals(0, 1, writeX)}})).legal,
            Outcomes{"0 0 0 0 0 0"});
}

TEST(Oracles, AReadMayReuseAnEarlierOne) {
  const Block copyXToY{load(0, kX), store(kY, local(0))};
  const Block reread{load(0, kY),
                     ifEquals(0, 1, {load(1, kY), store(kX, local(1))}, {store(kX, constant(1))})};
  const Program program = threads({copyXToY, reread});
  EXPECT_TRUE(readTheJls(program).legal.contains("1 0 0 1 1 0"));
  EXPECT_EQ(jmmIsTheJls(program), "");
}

TEST(Oracles, OnlyEnteringAFreeMonitorDrainsTheBuffer) {
  const auto holding = [](int monitor, const Block& body) {
    return Statement{.kind = Statement::Kind::Synchronized, .target = monitor, .body = body};
  };
  const Block other{store(kY, constant(1)), {.kind = Statement::Kind::Fence}, load(0, kX)};
  const Statement write = store(kX, constant(1));
  for (const auto& [first, buffers] :
       std::vector<std::pair<Block, bool>>{{{holding(0, {write}), load(0, kY)}, true},
                                           {{holding(0, {write, holding(0, {load(0, kY)})})}, true},
                                           {{holding(0, {write, holding(1, {load(0, kY)})})}, false}}) {
    const Program program = threads({first, other});
    EXPECT_EQ(explore(program, Buffers::PerThread).outcomes.contains("0 0 0 0 0 0"), buffers);
    EXPECT_EQ(machinesAgree(program), "");
  }
}

}  // namespace
}  // namespace oracle
