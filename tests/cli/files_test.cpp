// No file is lost, and none is passed over in silence.

#include <gmock/gmock.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class Files : public testing::Test, protected Sandbox {
 protected:
  Files() {
    bring("examples/01_store_buffering.mj");
    bring("examples/store_buffering.litmus");
    EXPECT_EQ(run("mv 01* a.mj && cp a.mj b.mj && mv store* sb.litmus").code, 0);
  }
};

TEST_F(Files, APageNeverReplacesAnInputOrSource) {
  ASSERT_EQ(
      run("cp a.mj B.JAVA && cp a.mj plain && cp a.mj Notes.kt && cp a.mj in.html && ln -s a.mj link.html &&"
          "ln b.mj hard.html && cksum * > ../before")
          .code,
      0);
  for (const char* arguments :
       {"--html *.mj", "a.mj --html B.JAVA", "a.mj --html new.cat", "plain --html ./plain",
        "a.mj --html Notes.kt", "in.html --html in.html", "b.mj --html link.html", "b.mj --html hard.html"}) {
    const Ran ran = run(std::string("jmmcheck ") + arguments);
    EXPECT_EQ(ran.code, 2) << arguments;
    EXPECT_THAT(ran.errors, HasSubstr("nothing was written")) << arguments;
    EXPECT_EQ(run("cksum * | cmp - ../before").code, 0) << arguments;
  }
}

TEST_F(Files, AFailedWriteLeavesThePageWhole) {
  // This dot prints nothing, so that the limit on a file's size hits the page alone.
  write("bin/dot", "#!/bin/sh\nexit 1\n");
  write("out/r.html", "old");
  const Ran ran =
      run("chmod +x bin/dot && (ulimit -f 20; PATH=$PWD/bin:$PATH jmmcheck sb.litmus --html out/r.html)");
  EXPECT_EQ(ran.code, 2);
  EXPECT_THAT(ran.errors, HasSubstr("out/r.html: error: cannot write the file"));
  EXPECT_EQ(run("ls -A out; cat out/r.html").output, "r.html\nold");
}

TEST_F(Files, APageReplacesAPageThroughALink) {
  if (!has("dot")) GTEST_SKIP() << "Graphviz is not installed";
  write("real.html", "old");
  EXPECT_EQ(run("chmod 600 real.html && ln -s real.html r.html && jmmcheck sb.litmus --html r.html").code, 0);
  EXPECT_EQ(run("head -n 1 real.html; ls -l real.html | cut -c 1-10").output,
            "<!DOCTYPE html>\n-rw-------\n");
}

TEST_F(Files, ExtensionsMatchInAnyCase) {
  bring("examples/Tickets.java");
  ASSERT_EQ(run("mkdir t && cp a.mj t/B.MJ && cp a.mj t/C.JAVA && cp sb.litmus t/D.Litmus").code, 0);
  const auto lines = jsonOf("t --model sc");
  ASSERT_EQ(lines.size(), 3U);
  for (const auto& line : lines) EXPECT_EQ(line["models"]["sc"]["verdict"], "holds") << line;
  write("MINE.CAT", "acyclic po | rf | co | fr");
  EXPECT_EQ(run("jmmcheck sb.litmus --model MINE.CAT").code, 0);
}

TEST_F(Files, AFolderEndsWithWhatWasSkipped) {
  write("t/Plain.java", "class Plain { public int get() { return 1; } }");
  write("t/notes.txt", "");
  write("t/.a.mj", "");
  write("t/.git/config", "");
  EXPECT_THAT(run("cp a.mj t && jmmcheck t --model sc").output,
              EndsWith("1 holds.\nSkipped 3 files: 1 hidden; 1 not .java, .mj or .litmus; 1 with no test.\n"
                       "Skipped 1 folder: 1 hidden.\n"));
}

TEST_F(Files, AListIsReadHoweverItWasSaved) {
  write("@mac",
        "\xEF\xBB\xBF"
        "a.mj\rb.mj\r");
  EXPECT_EQ(jsonOf("@mac --model sc").size(), 2U);
  write("sub/keep", "");
  write("@wide", std::string("\xFF\xFE"
                             "a\0.\0m\0j\0\r\0\n\0\r\0\n\0",
                             18));
  const Ran wide = run("jmmcheck @wide");
  EXPECT_EQ(wide.code, 2);
  EXPECT_THAT(wide.errors, AllOf(StartsWith("@wide: error: "), HasSubstr("UTF-16")));
  write("@none", "# nothing\n");
  EXPECT_THAT(run("jmmcheck @none a.mj").output, EndsWith("Skipped 1 list: 1 empty.\n"));
}

TEST_F(Files, AShardKnowsWhetherAnyShardHasTheTest) {
  const Ran absent = run("jmmcheck a.mj b.mj --test Nope --shard 1/2");
  EXPECT_EQ(absent.code, 2);
  EXPECT_THAT(absent.errors, HasSubstr("no test is named 'Nope'"));
  const Ran elsewhere = run("jmmcheck a.mj b.mj --test b --shard 1/2");
  EXPECT_EQ(elsewhere.code, 0);
  EXPECT_THAT(elsewhere.output, HasSubstr("1 with no test of that name"));
}

TEST_F(Files, EmitPrintsOneProgram) {
  for (const std::string what : {"cpp", "litmus"}) {
    const Ran ran = run("jmmcheck a.mj b.mj --emit " + what);
    EXPECT_EQ(ran.code, 2) << what;
    EXPECT_EQ(ran.output, "") << what;
    EXPECT_THAT(ran.errors, HasSubstr("one test at a time"));
  }
}

TEST_F(Files, ManyJobsFitALimitOnMemory) {
  bring("examples/0*.mj", "t");
  const Ran ran = run("ulimit -v 3000000; jmmcheck t -j 12 --format json");
  EXPECT_EQ(ran.code, 1);
  EXPECT_EQ(ran.output, run("jmmcheck t --format json").output);
}

}  // namespace
}  // namespace jmm::cli
