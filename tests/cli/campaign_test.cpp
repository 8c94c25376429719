// Many native harnesses at once: here, and as a folder for another machine.

#include <gmock/gmock.h>

#include "runner/runner.hpp"
#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Campaign : public testing::Test, protected Sandbox {
 protected:
  void SetUp() override {
    if (!runner::hostTarget()) GTEST_SKIP() << "no harness runs on this machine";
    bring("examples/0[125]*_fixed.mj", "t");
  }
};

TEST_F(Campaign, GoesOutSurvivesAnInterruptionAndComesBack) {
  if (!has("make")) GTEST_SKIP() << "make is not installed";
  ASSERT_EQ(run("jmmcheck t --campaign out --seconds 0.02 && mv out board && make -C board").code, 0);
  // This stops the script while its second test is under way.
  write("board/stop", "if [ \"$2\" = 1 ]; then echo jmmcheck-native 2; kill -TERM $PPID; else \"$@\"; fi\n");
  EXPECT_NE(run("RUNNER='sh stop' make -C board run").code, 0);
  EXPECT_EQ(jsonOf("t --compare board/campaign.log").back()["comparison"]["tests_without_entry"].size(), 2U);

  EXPECT_THAT(run("make -C board run").output,
              AllOf(Not(HasSubstr("1/3")), HasSubstr("2/3 02_"), HasSubstr("3/3")));
  write("none.cat", "\"no write is ever seen\"\nempty [W \\ IW]; rf as unseen");
  const auto comparison =
      jsonOf("t --compare board/campaign.log --model tso,arm,none.cat --target java").back()["comparison"];
  EXPECT_EQ(comparison["judged"], 3);
  EXPECT_EQ(comparison["models"]["arm"]["refuted_by"].size(), 0U);
  EXPECT_EQ(comparison["models"]["none.cat"]["refuted_by"].at(0)["test"], "01_store_buffering_fixed");

  const Ran changed =
      run("echo 'int z;' >> t/02_message_passing_fixed.mj; jmmcheck t --compare board/campaign.log");
  EXPECT_EQ(changed.code, 3);
  EXPECT_THAT(changed.output, HasSubstr("Not judged: 02_message_passing_fixed"));
}

TEST_F(Campaign, NeverWritesAmongOtherFiles) {
  for (const char* folder : {"t", "t/01*"}) {
    const Ran ran = run(std::string("jmmcheck t --campaign ") + folder);
    EXPECT_EQ(ran.code, 2);
    EXPECT_THAT(ran.errors, HasSubstr("nothing was written"));
  }
}

TEST_F(Campaign, ALocalFolderIsCompiledOnce) {
  write("cxx", "echo once >> calls; exec c++ \"$@\"\n");
  write("t/03_bad.mj", "thread a { oops = 1; }");
  const Ran ran =
      run("CXX='sh cxx' jmmcheck t --run native --seconds 0.02 | grep -e '^0[0-9]_' -e '^Native' |"
          "cut -c 1-6; cat calls");
  EXPECT_EQ(ran.output, "01_sto\nNative\n02_mes\nNative\n05_los\nNative\nonce\n");
}

}  // namespace
}  // namespace jmm::cli
