// Under -j, which tests a worker has seen before is a matter of chance, so a report must not depend on them.

#include <gmock/gmock.h>

#include "tests/cli/sandbox.hpp"

namespace jmm::cli {
namespace {

TEST(Report, DoesNotDependOnTheTestsBeforeIt) {
  const Sandbox sandbox;
  sandbox.bring("examples/*.mj");
  const std::string alone = sandbox.run("jmmcheck 07_peterson.mj").output;
  ASSERT_THAT(alone, testing::HasSubstr("How it happens under tso"));
  for (const std::string before :
       {"dcl.mj", "09_lock_order.mj", "07_peterson_fixed.mj", "-j 2 dcl.mj 04_iriw.mj"})
    EXPECT_THAT(sandbox.run("jmmcheck " + before + " 07_peterson.mj").output, testing::HasSubstr(alone))
        << before;
}

}  // namespace
}  // namespace jmm::cli
