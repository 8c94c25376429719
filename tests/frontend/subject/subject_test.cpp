// Each file in programs/, junit/ and classes/ ends with its answer.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/process/workspace.hpp"
#include "frontend/java/frontend.hpp"
#include "frontend/subject/class_outlines.hpp"
#include "frontend/subject/scenarios.hpp"
#include "tests/frontend/subject/support.hpp"

namespace jmm::subject {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

void expectAnswers(const std::string& folder, const CompileOptions& options,
                   const std::function<std::string(const CompiledTest&)>& describe) {
  const std::vector<SourceInput> inputs = inputsIn(folder);
  const std::vector<CompiledFile> files = compileAll(inputs, options);
  ASSERT_FALSE(inputs.empty());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::string found = files[i].failure ? dump(files[i].failure) : "";
    for (const CompiledTest& test : files[i].tests) found += describe(test);
    EXPECT_TRUE(found == answerIn(*inputs[i].source)) << inputs[i].source->path << " gives\n" << found;
  }
}

std::string dumpTest(const CompiledTest& test) { return dump(test); }

ClassPlan planOf(const CompiledTest& test, const ClassOptions& options = {}) {
  ClassOutlines outlines(test.classes, test.sources);
  return planClass(outlines, test.subject.owner, options);
}

std::vector<std::string> textsOf(const std::vector<Invocation>& calls) {
  std::vector<std::string> texts;
  texts.reserve(calls.size());
  for (const Invocation& call : calls)
    texts.push_back(call.text + (call.group ? fmt::format("@{}", *call.group) : ""));
  return texts;
}

std::string dumpPlan(const CompiledTest& test) {
  try {
    const ClassPlan plan = planOf(test);
    std::string text = test.subject.name + ":";
    for (const auto* calls : {&plan.constructors, &plan.calls}) {
      for (const std::string& call : textsOf(*calls)) text += " " + call;
    }
    for (const LeftOut& left : plan.leftOut) text += fmt::format("\nnot {}: {}", left.method, left.reason);
    return text + '\n';
  } catch (const InputError&) {
    return dump(std::current_exception());
  }
}

TEST(Sources, GiveTheirTests) { expectAnswers("programs", defaultOptions(), dumpTest); }

TEST(Sources, GiveTheSolverTheSameTestsAndColumns) {
  const std::vector<SourceInput> inputs = inputsIn("programs");
  const std::vector<CompiledFile> files = compileAll(inputs, defaultOptions());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (files[i].failure) continue;
    SCOPED_TRACE(inputs[i].source->path);
    const std::vector<jmm::Test> tests = frontend::loadJava(inputs[i].source, {});
    ASSERT_EQ(tests.size(), files[i].tests.size());
    for (std::size_t j = 0; j < tests.size(); ++j) {
      const Subject& subject = files[i].tests[j].subject;
      EXPECT_EQ(tests[j].name, subject.name);
      if (files[i].tests[j].failure) {
        EXPECT_THROW(tests[j].lower({}), InputError);
      } else if (subject.kind != Kind::Class && subject.kind != Kind::Termination) {
        const Program program = tests[j].lower({.unroll = 1});
        EXPECT_TRUE(
            std::ranges::equal(program.columns, subject.columns, {}, &jmm::Column::name, &Column::name));
        EXPECT_TRUE(std::ranges::equal(program.grades, subject.grades, {}, &GradeRule::ids, &GradeRule::ids));
      }
    }
  }
}

TEST(Sources, KeepTheirLinesAndTheNamesOfTheirClasses) {
  const CompiledTest test = compile(readSource(pathOf("programs/blocks.mj")), defaultOptions()).at(0);
  ClassOutlines outlines(test.classes, test.sources);
  ASSERT_NE(outlines.find("Box$Lid"), nullptr);
  const Span span = outlines.find("$Mj")->method("$thread1", "()V")->span;
  EXPECT_EQ(span.file->line(span.line), "  writer.join();");
}

TEST(Sources, AreFoundByPackageAndCanBeEdited) {
  const SourcePtr source = readSource(pathOf("project/shop/Shop.java"));
  CompileOptions options = defaultOptions();
  std::vector<std::string> names;
  for (const SourcePtr& file : compile(source, options).at(0).sources->all())
    names.push_back(std::filesystem::path(file->path).filename());
  EXPECT_THAT(names, ElementsAre("Shop.java", "Till.java"));

  options.edited = {makeSource(pathOf("project/shop/Till.java"),
                               "package shop;\nclass Till { static void ring() { bell++; } }")};
  EXPECT_THAT([&] { compile(source, options); },
              ThrowsMessage<InputError>(HasSubstr("Till.java:2:35: error: cannot find variable 'bell'")));
}

TEST(Sources, AnswerWhyInTheClassThatHoldsTheResult) {
  CompileOptions options = defaultOptions();
  options.question = "first > 0";
  const std::vector<CompiledTest> mains = compile(readSource(pathOf("programs/TwoMains.java")), options);
  ClassOutlines outlines(mains.at(0).classes, mains[0].sources);
  const Member& method = mains[0].subject.question.value().holds.method;
  EXPECT_NE(outlines.find(method.owner)->method(method.name, method.descriptor), nullptr);
  EXPECT_EQ(dump(mains.at(1)), "Second: --why:1:1: error: cannot find variable 'first'\n");

  options.question = "r1 == 2";
  const Call asked =
      compile(readSource(pathOf("programs/Graded.java")), options).at(0).subject.question.value().holds;
  EXPECT_EQ(asked.method.owner, "org/openjdk/jcstress/infra/results/IL_Result");
  EXPECT_EQ(asked.receiver, ObjectId{2});
}

TEST(Sources, AreGivenUpAtTheDeadline) {
  CompileOptions options = defaultOptions();
  options.deadline = Deadline(0.001);
  EXPECT_THROW(compile(readSource(pathOf("programs/TwoMains.java")), options), LimitReached);
}

TEST(ClassFiles, GiveTheTestsOfTheirSources) {
  const Workspace workspace;
  const CompiledTest made = compile(readSource(pathOf("project/shop/Shop.java")), defaultOptions()).at(0);
  for (const std::string& name : made.inMemory->list())
    static_cast<void>(workspace.write("classes/" + name, made.inMemory->read(name).value().data));
  CompileOptions options = defaultOptions();
  options.sourcePath = {pathOf("project")};
  const CompiledTest opened = openCompiled(workspace.path("classes/shop/Shop.class"), options).at(0);
  EXPECT_EQ(dump(opened), dump(made));
  EXPECT_EQ(opened.subject.span.file->text, made.subject.span.file->text);

  const std::vector<CompiledTest> marked = openCompiled(workspace.path("classes"), options);
  ASSERT_EQ(marked.size(), 1);
  EXPECT_EQ(dump(marked[0]), "class shop.Shop.Stock\n");
  EXPECT_THROW(openClass("shop.Shop.Stock", options), InputError);
  options.classPath = {workspace.path("classes")};
  EXPECT_EQ(dump(openClass("shop.Shop.Stock", options).at(0)), "class Shop.Stock\n");
}

TEST(Junit, TestsAreTheCallsThatJunitMakes) {
  CompileOptions options = defaultOptions();
  for (const char* jar :
       {"junit4", "junit-jupiter-api", "junit-jupiter-params", "junit-platform-commons", "apiguardian-api"}) {
    options.classPath.push_back(fmt::format("/usr/share/java/{}.jar", jar));
    if (!std::filesystem::exists(options.classPath.back()))
      GTEST_SKIP() << "needs Debian's junit4 and junit5";
  }
  expectAnswers("junit", options, dumpTest);
}

TEST(Junit, TestsAreRefusedByTheSolverAndNeedTheirJars) {
  const SourcePtr source = readSource(pathOf("junit/Four.java"));
  EXPECT_THROW(frontend::loadJava(source, {}).at(0).lower({}), NotSupported);
  EXPECT_THAT([&] { compile(source, defaultOptions()); },
              ThrowsMessage<InputError>(HasSubstr("--class-path")));
}

TEST(Classes, GiveTheirCalls) { expectAnswers("classes", defaultOptions(), dumpPlan); }

TEST(Classes, TakeTheMethodsThatAreNamed) {
  const CompiledTest test = openClass("java.util.concurrent.ConcurrentLinkedQueue", defaultOptions()).at(0);
  EXPECT_THAT(textsOf(planOf(test, {{"offer", "poll", "toString"}, {{"poll"}}}).calls),
              testing::UnorderedElementsAre("offer(1)", "offer(2)", "poll()@0", "toString()"));
  EXPECT_EQ(std::ranges::count(textsOf(planOf(test).calls), "element()"), 1);
  EXPECT_THAT([&] { planOf(test, {{"pol"}}); }, ThrowsMessage<InputError>(HasSubstr("no method 'pol'")));
  EXPECT_THROW(planOf(test, {{"offer"}, {{"poll"}}}), InputError);
}

TEST(Classes, HaveWrappersThatCompileAndCanBeChecked) {
  CompileOptions options = defaultOptions();
  options.sourcePath = {pathOf("classes")};
  std::vector<CompiledTest> tests = compile(readSource(pathOf("classes/Mailer.java")), options);
  for (const char* name : {"java.util.concurrent.FutureTask", "java.util.concurrent.BlockingQueue",
                           "java.util.EnumMap", "java.lang.StringBuffer"})
    tests.push_back(openClass(name, options).at(0));
  std::vector<SourceInput> wrappers;
  for (const CompiledTest& test : tests) {
    try {
      wrappers.push_back({makeSource("Check.java", planOf(test).wrapper)});
    } catch (const InputError& error) {
      const std::string text = error.what();
      wrappers.push_back({makeSource("Check.java", text.substr(text.find("\n\n")))});
    }
  }
  for (const CompiledFile& file : compileAll(wrappers, options)) {
    ASSERT_FALSE(file.failure) << dump(file.failure);
    EXPECT_FALSE(planOf(file.tests.at(0)).calls.empty());
  }
}

}  // namespace
}  // namespace jmm::subject
