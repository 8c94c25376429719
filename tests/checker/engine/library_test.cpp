// The solver's library against the JDK: on random programs over each class's methods, its outcomes under sc
// are the explorer's. JMMCHECK_PROGRAMS sets the number for each class.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <random>
#include <regex>
#include <set>
#include <sstream>

#include "checker/engine/engine.hpp"
#include "core/process/workspace.hpp"

namespace jmm::engine {
namespace {

struct Section {
  std::string classes;
  std::string members;
  std::vector<std::string> calls;
};

std::vector<Section> readSections() {
  std::vector<Section> sections;
  std::istringstream lines(readSource(JMMCHECK_SOURCE_DIR "/tests/checker/engine/library_calls.txt")->text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('[')) {
      sections.push_back({line.substr(1, line.find(']') - 1), line.substr(line.find(']') + 1)});
    } else if (!line.empty() && !sections.empty()) {
      sections.back().calls.push_back(line);
    }
  }
  return sections;
}

std::string fillIn(const std::string& call, std::mt19937& random) {
  constexpr std::array kStrings{"\"a\"", "\"b\"", "\"\""};
  std::string text;
  for (const char c : call) {
    text += c == '#'   ? std::to_string(random() % 3)
            : c == '`' ? std::string(random() % 2 == 0 ? "true" : "false")
            : c == '$' ? std::string(kStrings.at(random() % kStrings.size()))
                       : std::string(1, c);
  }
  return text;
}

/// Two threads of three calls each. `deck` has the calls that are still to come, so that each gets its turn.
std::string drawProgram(const Section& section, std::vector<std::string>& deck, std::mt19937& random) {
  std::string text = section.members + "\n";
  for (const char* thread : {"a", "b"}) {
    text += fmt::format("thread {} {{\n", thread);
    for (int i = 0; i < 3; ++i) {
      if (deck.empty()) deck = section.calls;
      std::swap(deck[random() % deck.size()], deck.back());
      const std::string call = fillIn(deck.back(), random);
      deck.pop_back();
      text += fmt::format(
          "  try {{ {} }} catch (Exception x) {{ System.out.println(x.getClass().getName()); }}\n",
          call.ends_with(';') ? call : "System.out.println(" + call + ");");
    }
    text += "}\n";
  }
  return text;
}

/// Nothing if the search is not complete.
std::optional<std::set<std::string>> outcomesOf(const Case& test, Engine engine) {
  const Request request{{"sc"}, [](const std::string& name) { return checker::loadModel(name); }};
  const ModelResult model = check(test, {.engine = engine, .everything = true}, request).result.models.at(0);
  if (!model.complete()) return std::nullopt;
  std::set<std::string> texts;
  for (const Outcome& outcome : model.outcomes) texts.insert(outcome.text);
  return texts;
}

TEST(Library, GivesTheOutcomesOfTheJdk) {
  const char* wanted = std::getenv("JMMCHECK_PROGRAMS");  // NOLINT(concurrency-mt-unsafe)
  const int each = wanted != nullptr ? std::stoi(wanted) : 6;
  const Workspace workspace;
  std::vector<SourceName> files;
  std::vector<std::string> subjects;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (const Section& section : readSections()) {
    std::vector<std::string> deck;
    for (int i = 0; i < each; ++i) {
      files.push_back(
          {workspace.write(fmt::format("p{}.mj", files.size()), drawProgram(section, deck, random))});
      subjects.push_back(section.classes);
    }
  }
  const Settings settings;
  Loader loader(settings, files);
  std::map<std::string, int> compared;
  for (std::size_t i = 0; i < files.size(); ++i) {
    SCOPED_TRACE(readSource(files[i].path)->text);
    int& count = compared[subjects[i]];
    const Case test = loader.source(files[i], {}).at(0);
    std::optional<std::set<std::string>> solved;
    try {
      solved = outcomesOf(test, Engine::Solver);
    } catch (const NotSupported&) {
      continue;
    }
    if (!solved) continue;
    ++count;
    EXPECT_NO_THROW(EXPECT_EQ(solved, outcomesOf(test, Engine::Explorer)));
  }
  for (const auto& [classes, count] : compared)
    EXPECT_GE(2 * count, each) << "the solver declines most of " << classes;
}

TEST(Library, HasCallsForEveryClassWithBehaviour) {
  std::string covered = " Void ";
  for (const Section& section : readSections()) covered += section.classes + " ";
  const std::regex plain(R"(public interface|extends \w*(Exception|Error|Throwable))");
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(JMMCHECK_SOURCE_DIR "/library/java")) {
    if (!file.is_regular_file()) continue;
    const std::string name = file.path().stem();
    EXPECT_TRUE(covered.find(" " + name + " ") != std::string::npos ||
                std::regex_search(readSource(file.path())->text, plain))
        << name;
  }
}

}  // namespace
}  // namespace jmm::engine
