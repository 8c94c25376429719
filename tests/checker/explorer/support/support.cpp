#include "tests/checker/explorer/support/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>
#include <sstream>

#include "checker/solver/checker.hpp"
#include "core/result/verdict.hpp"

namespace jmm::explorer::testing {
namespace {

namespace fs = std::filesystem;

Lines linesAfter(const SourceFile& source, std::string_view start) {
  Lines found;
  std::istringstream lines(source.text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(start)) found.push_back(line.substr(start.size()));
  }
  return found;
}

Options optionsIn(const SourceFile& source) {
  Options options;
  options.everything = true;
  options.budget = 20;
  options.allows = confirms;
  for (const std::string& line : linesAfter(source, "//: ")) {
    std::istringstream words(line);
    std::string name;
    std::string value;
    words >> name >> value;
    if (name == "stall") options.machine.stallSeconds = std::stod(value);
    if (name == "processors") options.machine.processors = std::stoi(value);
    if (name == "budget") options.budget = std::stod(value);
    if (name == "megabytes") options.machine.memoryBytes = std::stoul(value) << 20;
    if (name == "property") words >> options.machine.properties[value];
  }
  return options;
}

/// Without what changes with the JDK or with the speed of the search.
Lines describe(const TestResult& test) {
  ModelResult model = test.models.at(0);
  decide(model, test, false);
  Lines lines{std::string(nameOf(model.verdict))};
  for (const Outcome& outcome : model.outcomes)
    lines.push_back(fmt::format("{}: {}", nameOf(outcome.end), outcome.text));
  for (const std::string& gap : model.gaps)
    lines.push_back("gap: " + gap.substr(0, gap.find(" (it covered")));
  for (const Race& race : test.races.value())
    lines.push_back(fmt::format("race: {} {} {}", race.variable, race.first.line, race.second.line));
  for (const Race& loss : test.lostUpdates)
    lines.push_back(fmt::format("lost: {} {} {}", loss.variable, loss.first.line, loss.second.line));
  for (const Span& span : test.unreachedAssertions) lines.push_back(fmt::format("unreached: {}", span.line));
  for (const std::string& note : test.notes) lines.push_back("note: " + note);
  return lines;
}

}  // namespace

std::string pathOf(const std::string& name) { return JMMCHECK_SOURCE_DIR "/tests/" + name; }

std::vector<SourcePtr> sourcesIn(const std::string& folder) {
  std::vector<SourcePtr> sources;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(pathOf(folder)), {})) {
    if (path.extension() == ".java" || path.extension() == ".mj") sources.push_back(readSource(path));
  }
  return sources;
}

subject::CompileOptions compileOptions(std::vector<std::string> classPath) {
  return {classfile::Jdk::open(std::nullopt), std::move(classPath)};
}

std::vector<std::string> systemJars(const std::vector<std::string>& names) {
  std::vector<std::string> paths;
  for (const std::string& name : names) {
    if (!fs::exists(paths.emplace_back("/usr/share/java/" + name + ".jar"))) return {};
  }
  return paths;
}

std::vector<std::vector<subject::CompiledTest>> compileEach(const std::vector<SourcePtr>& sources,
                                                            const subject::CompileOptions& options) {
  std::vector<subject::SourceInput> inputs;
  inputs.reserve(sources.size());
  for (const SourcePtr& source : sources) inputs.push_back({source});
  std::vector<std::vector<subject::CompiledTest>> tests;
  for (subject::CompiledFile& file : subject::compileAll(inputs, options)) {
    if (file.failure) std::rethrow_exception(file.failure);
    tests.push_back(std::move(file.tests));
  }
  return tests;
}

bool confirms(const Program& path, const std::string& model) {
  return checker::allowsQuestion(path, *checker::loadModel(model), {});
}

Lines describe(const subject::CompiledTest& test, const Options& options) {
  try {
    if (test.failure) std::rethrow_exception(test.failure);
    return describe(explore(test, options).test);
  } catch (const InputError& error) {
    // Which native comes first depends on the JDK.
    const std::string message = std::regex_replace(error.parts().message, std::regex(", through [^ ]*,"), "");
    return {fmt::format("error at line {}: {}", error.parts().line, message.substr(0, message.find('\n')))};
  }
}

void expectAnswersIn(const std::string& folder, const std::vector<std::string>& classPath) {
  const std::vector<SourcePtr> sources = sourcesIn(folder);
  ASSERT_FALSE(sources.empty());
  const auto compiled = compileEach(sources, compileOptions(classPath));
  for (std::size_t i = 0; i < sources.size(); ++i) {
    Lines found;
    for (const subject::CompiledTest& test : compiled[i]) {
      if (compiled[i].size() > 1) found.push_back("test " + test.subject.name);
      const Lines lines = describe(test, optionsIn(*sources[i]));
      found.insert(found.end(), lines.begin(), lines.end());
    }
    const Lines expected = linesAfter(*sources[i], "//= ");
    EXPECT_TRUE(found == expected) << fmt::format("{} gives\n//= {}\n", sources[i]->path,
                                                  fmt::join(found, "\n//= "));
  }
}

}  // namespace jmm::explorer::testing
