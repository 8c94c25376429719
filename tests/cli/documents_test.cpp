// --format junit and --format sarif.

#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Documents : public testing::Test, protected Sandbox {
 protected:
  Documents() {
    bring("tests/cli/programs/*.mj", "t");
    bring("tests/cli/programs/VolatileCounter.java", "t");
    bring("examples/01_store_buffering.mj");
    write("t/bad <&> 1.mj", "thread a {\n  oops = 1; }");
  }
};

TEST_F(Documents, JunitHasACaseForEachTestAndPassesOnlyWhatHolds) {
  const Ran ran = run("jmmcheck t --engine solver --format junit");
  EXPECT_EQ(ran.code, 2);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(ran.output.c_str())) << ran.output;
  const auto valueOf = [&](const char* path) { return pugi::xpath_query(path).evaluate_string(document); };
  EXPECT_EQ(valueOf("concat(/testsuites/@tests, /testsuites/@failures, /testsuites/@errors)"), "412");
  EXPECT_EQ(valueOf("//testcase[@name='awkward']/@line"), "4");
  EXPECT_THAT(valueOf("//testcase[@name='awkward']/failure/@message"),
              HasSubstr("Under sc, tso, arm and jmm: assertion failed in b at line 4"));
  EXPECT_THAT(valueOf("//failure"), HasSubstr("<b>]]> & {0} [a](b) \\u0001 \u00e9"));
  EXPECT_EQ(valueOf("//testcase[@name='VolatileCounter']/error/@type"), "incomplete");
  EXPECT_EQ(valueOf("//testcase[@name='bad <&> 1']/error/@type"), "not-checked");
  EXPECT_EQ(valueOf("name(//testcase[@name='idle']/*)"), "system-out");
}

TEST_F(Documents, SarifPutsEachFindingAtItsLine) {
  const json log = json::parse(run("jmmcheck t 01* --engine solver --format sarif").output);
  const json& sarif = log["runs"].at(0);
  std::vector<std::string> found;
  for (const json& result : sarif["results"]) {
    const json& place = result["locations"].at(0)["physicalLocation"];
    EXPECT_EQ(sarif["tool"]["driver"]["rules"].at(result["ruleIndex"].get<std::size_t>())["id"],
              result["ruleId"]);
    found.push_back(place["artifactLocation"]["uri"].get<std::string>() + ':' +
                    place["region"]["startLine"].dump() + ' ' + result["level"].get<std::string>() + ' ' +
                    result["ruleId"].get<std::string>());
    if (result["ruleId"] != "wrong-outcome") continue;
    EXPECT_EQ(result["codeFlows"].at(0)["threadFlows"].size(), 2U);
  }
  EXPECT_THAT(found,
              testing::ElementsAre(
                  "t/VolatileCounter.java:6 warning lost-update", "t/VolatileCounter.java:1 error incomplete",
                  "t/awkward.mj:4 error assertion", "t/awkward.mj:3 warning data-race",
                  "t/bad%20%3C%26%3E%201.mj:2 error not-checked", "t/idle.mj:3 warning unreached-assertion",
                  "01_store_buffering.mj:16 error wrong-outcome", "01_store_buffering.mj:7 warning data-race",
                  "01_store_buffering.mj:8 warning data-race"));
  EXPECT_EQ(sarif["invocations"].at(0)["executionSuccessful"], false);
}

}  // namespace
}  // namespace jmm::cli
