// Whatever a program does, and whatever its class files hold, the machine answers or says what is wrong.

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "core/process/workspace.hpp"
#include "tests/checker/explorer/support/support.hpp"
#include "tests/oracle/settings.hpp"

namespace jmm::explorer::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Safety, Programs) { expectAnswersIn("checker/vm/programs/safety"); }

/// A compiled program whose class files can be changed.
class Compiled : public ::testing::Test {
 protected:
  void compile(const std::string& file) {
    original_ = subject::compile(readSource(pathOf(file)), options_).at(0).inMemory;
    for (const std::string& name : original_->list()) folder_.write(name, bytesOf(name));
  }
  [[nodiscard]] std::string bytesOf(const std::string& name) const {
    return std::string(original_->read(name).value().data);
  }
  /// The new text has to be as long as the old.
  void replace(const std::string& name, std::string_view from, std::string_view to) const {
    std::string bytes = bytesOf(name);
    for (auto at = bytes.find(from); at != std::string::npos; at = bytes.find(from, at + 1))
      bytes.replace(at, from.size(), to);
    folder_.write(name, bytes);
  }
  [[nodiscard]] Lines check(const std::string& name) const {
    Options options;
    options.budget = 0.02;
    options.deadline = Deadline(2);
    options.machine.memoryBytes = std::size_t{256} << 20;
    options.witnesses = Witnesses::Violations;
    try {
      return describe(subject::openCompiled(folder_.path(name), options_).at(0), options);
    } catch (const InputError& error) {
      return {"error: " + error.parts().message};
    }
  }

  Workspace folder_;
  subject::CompileOptions options_ = compileOptions();
  classfile::ContainerPtr original_;
};

TEST_F(Compiled, WithAnotherClassThanItWasCompiledAgainstIsAnError) {
  compile("checker/vm/programs/linking/Caller.java");
  EXPECT_EQ(check("Caller.class").at(0), "holds");
  replace("CalleeOfCaller.class", "stop", "halt");
  EXPECT_THAT(check("Caller.class"), ElementsAre(HasSubstr("CalleeOfCaller.stop()V is missing")));
  folder_.write("CalleeOfCaller.class", bytesOf("CalleeOfCaller.class").substr(0, 40));
  EXPECT_THAT(check("Caller.class"), ElementsAre(HasSubstr("damaged")));
  std::filesystem::remove(folder_.path("CalleeOfCaller.class"));
  EXPECT_THAT(check("Caller.class"),
              ElementsAre(HasSubstr("CalleeOfCaller, or one that it extends, is missing")));
  replace("Caller.class", "CalleeOfCaller", "jmmcheck/vm/Vm");
  EXPECT_THAT(check("Caller.class"), ElementsAre(HasSubstr("a class of jmmcheck's own")));
}

TEST_F(Compiled, WithRandomDamageGetsAnAnswerOrAnError) {
  compile("fuzz/seeds/Fuzzed.java");
  ASSERT_NE(check("Fuzzed.class").at(0).substr(0, 5), "error");
  std::size_t errors = 0;
  const std::uint32_t count = oracle::programCount(150);
  for (std::uint32_t i = 0; i < count; ++i) {
    SCOPED_TRACE(oracle::firstSeed() + i);
    std::mt19937 random(oracle::firstSeed() + i);
    std::string bytes = bytesOf("Fuzzed.class");
    // The code and the attributes lie after the constants.
    const std::size_t first = i % 4 == 0 ? 0 : bytes.size() * 2 / 3;
    char& damaged = bytes[first + random() % (bytes.size() - first)];
    damaged = static_cast<char>(i % 2 == 0 ? random() : damaged + random() % 5 - 2);
    folder_.write("Fuzzed.class", bytes);
    errors += check("Fuzzed.class").at(0).starts_with("error") ? 1 : 0;
  }
  EXPECT_GT(errors, count / 8);
  EXPECT_LT(errors, count);
}

}  // namespace
}  // namespace jmm::explorer::testing
