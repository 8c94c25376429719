#include "cli/examiner.hpp"

#include <algorithm>
#include <filesystem>

#include "core/program/sharing.hpp"

namespace jmm::cli {
namespace {

bool wasSolved(const TestResult& result) {
  return std::ranges::count(result.models, Engine::Explorer, &ModelResult::engine) == 0;
}

engine::Settings withSolver(engine::Settings settings) {
  settings.engine = Engine::Solver;
  return settings;
}

/// The explorer answers all its models from the same searches, so it is asked once.
repair::Check checkAllAtOnce(const engine::Case& test, const engine::Settings& settings,
                             const engine::Request& request) {
  return [=, all = std::optional<TestResult>()](const std::string& model) mutable {
    if (std::ranges::count(request.models, model) == 0)
      return engine::check(test, settings, {{model}, request.modelNamed, request.deadline}).result;
    if (!all) all = engine::check(test, settings, request).result;
    TestResult one = *all;
    std::erase_if(one.models, [&](const ModelResult& other) { return other.model != model; });
    return one;
  };
}

/// A repair of a long loop can be confirmed only on the shrunk program, if that loses the update too.
std::optional<TestResult> shrunkWithLostUpdates(const engine::Case& test, const engine::Settings& settings,
                                                const engine::Request& request) {
  try {
    if (!test.parsed || test.parsed->lower({1, settings.shrink, request.deadline}).shrunk.empty())
      return std::nullopt;
    TestResult result = engine::check(test, withSolver(settings), request).result;
    return result.lostUpdates.empty() ? std::nullopt : std::optional(std::move(result));
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

}  // namespace

repair::Examiner examinerFor(const engine::Case& test, const TestResult& result,
                             const engine::Settings& settings, const engine::Request& request) {
  const bool solved = wasSolved(result);
  repair::Examiner examiner;
  examiner.load = [=, &test](const std::vector<SourcePtr>& edited,
                             const Deadline& deadline) -> repair::Check {
    const engine::Case version = edited.empty() ? test : test.reload(edited, deadline);
    if (!solved) return checkAllAtOnce(version, settings, {request.models, request.modelNamed, deadline});
    // An edit changes little, so it goes straight to the solver if that answered the test.
    return [=](const std::string& model) {
      return engine::check(version, withSolver(settings), {{model}, request.modelNamed, deadline}).result;
    };
  };
  if (!solved) return examiner;
  examiner.sharing = [&test, bounds = Bounds{result.unroll, settings.shrink, request.deadline}] {
    return sharingIn(test.forSolver().lower(bounds));
  };
  return examiner;
}

Advice findRepairs(const engine::Case& test, TestResult result, const engine::Settings& settings,
                   const engine::Request& request) {
  if (!wasSolved(result) && !settings.engine && !result.lostUpdates.empty()) {
    if (std::optional<TestResult> shrunk = shrunkWithLostUpdates(test, settings, request))
      result = std::move(*shrunk);
  }
  // Only the user's own sources are edited, and none from a jar. The others still back the result's spans.
  const std::vector<SourcePtr> all = result.sources;
  std::erase_if(result.sources, [](const SourcePtr& source) {
    std::error_code ignored;
    return source->text.empty() || !std::filesystem::is_regular_file(source->path, ignored);
  });
  return repair::findRepairs(result, examinerFor(test, result, settings, request), request.deadline);
}

}  // namespace jmm::cli
