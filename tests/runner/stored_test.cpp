// What users brought back from their boards must keep opening.

#include <gmock/gmock.h>

#include <array>

#include "frontend/java/frontend.hpp"
#include "frontend/litmus/litmus.hpp"
#include "runner/native/harness.hpp"

namespace jmm::runner {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Rows = std::vector<std::pair<std::string, std::uint64_t>>;

SourcePtr stored(const std::string& name) {
  return readSource(JMMCHECK_SOURCE_DIR "/tests/runner/stored/" + name);
}

jmm::Test load(const std::string& name, const std::string& before = "", const std::string& after = "") {
  std::string text = stored(name)->text;
  text.replace(text.find(before), before.size(), after);
  const SourcePtr source = makeSource(name, text);
  return name.ends_with(".litmus") ? litmus::loadLitmus(source, {}) : frontend::loadJava(source, {}).at(0);
}

Rows rowsOf(const jmm::Run& run) {
  Rows rows;
  for (const Count& count : run.histogram) rows.emplace_back(count.outcome.text, count.count);
  return rows;
}

Rows handoverWith(const std::array<std::uint64_t, 5>& counts) {
  return {{R"(r=0, s=0; b prints "early, 0")", counts[0]},
          {R"(r=0, s=0; b prints "early, 1")", counts[1]},
          {R"(r=2, s=0; b prints "early, 0")", counts[2]},
          {R"(r=2, s=0; b prints "early, 1")", counts[3]},
          {"assertion failed in b at line 15", counts[4]}};
}

TEST(StoredOutput, OfFormatOneOpensWhole) {
  const jmm::Run java = readNativeOutput(load("handover.mj"), stored("handover.run"), {});
  EXPECT_EQ(rowsOf(java), handoverWith({31544, 7310, 633270, 13298, 177570}));
  EXPECT_THAT(java.histogram, Each(Field(&Count::uncertain, false)));
  EXPECT_THAT(java.notes, ElementsAre());
  EXPECT_EQ(rowsOf(readNativeOutput(load("exchange.litmus"), stored("exchange.run"), {})),
            (Rows{{"1:rbx=0;", 291316}, {"1:rbx=3;", 114316}}));
}

TEST(StoredOutput, OfFormatOneRefutesNothingUnlessItIsRecognised) {
  const jmm::Run run =
      readNativeOutput(load("handover.mj", "yours = 2", "yours = 3"), stored("handover.run"), {});
  EXPECT_THAT(run.histogram, Each(Field(&Count::uncertain, true)));
  EXPECT_THAT(run.notes, ElementsAre(HasSubstr("has changed since")));
  EXPECT_THAT([] { readNativeOutput(load("exchange.litmus", "rax=3", "rax=4"), stored("exchange.run"), {}); },
              ThrowsMessage<InputError>(HasSubstr("has changed")));
  EXPECT_THAT([] { readNativeOutput(load("handover.mj"), stored("exchange.run"), {}); },
              ThrowsMessage<InputError>(HasSubstr("of the test 'exchange'")));
}

TEST(StoredOutput, OfFormatTwoOpensWhateverTheTestIsTranslatedTo) {
  jmm::Test test = load("handover.mj");
  const Rows rows = handoverWith({6, 114, 17662, 10102, 8996});
  EXPECT_EQ(rowsOf(readNativeOutput(test, stored("handover.2.run"), {})), rows);
  test.lower = [](const Bounds&) { return Program(); };
  EXPECT_EQ(rowsOf(readNativeOutput(test, stored("handover.2.run"), {})), rows);
  EXPECT_THAT(
      [] { readNativeOutput(load("handover.mj", "yours = 2", "yours = 3"), stored("handover.2.run"), {}); },
      ThrowsMessage<InputError>(HasSubstr("has changed")));
}

TEST(StoredOutput, OfFormatTwoFollowsItsTestThroughChangesOfLayout) {
  const SourcePtr output = stored("handover.2.run");
  EXPECT_EQ(
      rowsOf(readNativeOutput(load("handover.mj", "assert s", "/* é */ // Why?\n\n assert\ts"), output, {}))
          .back()
          .first,
      "assertion failed in b at line 17");
  const jmm::Test renamed = frontend::loadJava(makeSource("other.mj", stored("handover.mj")->text), {}).at(0);
  EXPECT_EQ(readNativeOutput(renamed, output, {}).histogram.size(), 5U);
  for (const char* literal : {"early,", "early, // "})
    EXPECT_THROW(readNativeOutput(load("handover.mj", "early, ", literal), output, {}), InputError);
}

TEST(StoredOutput, HasAFingerprintThatNoMappingChanges) {
  const jmm::Test test = load("handover.mj");
  EXPECT_EQ(NativeHarness(test, Target::X86, mappingFor(Target::X86), {}).fingerprint(),
            NativeHarness(test, Target::Arm, mappingFor(Target::Arm), {.unroll = 1}).fingerprint());
}

TEST(StoredOutput, WithADamagedLegendIsRefusedAtItsLine) {
  for (const auto& [before, after] :
       std::vector<std::pair<std::string, std::string>>{{"\"columns\"", "\"colums\""},
                                                        {"\"values\":4", "\"values\":1"},
                                                        {"\"int\",\"\"", "\"int\",\"%q\""},
                                                        {"legend {", "legend "}}) {
    std::string text = stored("handover.2.run")->text;
    text.replace(text.find(before), before.size(), after);
    EXPECT_THAT([&] { readNativeOutput(load("handover.mj"), makeSource("run", text), {}); },
                ThrowsMessage<InputError>(HasSubstr("run:7:1: error: this line is damaged")));
  }
}

}  // namespace
}  // namespace jmm::runner
