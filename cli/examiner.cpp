#include "cli/examiner.hpp"

#include <algorithm>

#include "core/program/sharing.hpp"

namespace jmm::cli {

repair::Examiner examinerFor(const engine::Case& test, const TestResult& result,
                             const engine::Settings& settings, const engine::Request& request) {
  // An edit changes little, so it goes straight to the solver if that answered the test.
  engine::Settings same = settings;
  const bool solved = std::ranges::count(result.models, Engine::Explorer, &ModelResult::engine) == 0;
  if (solved) same.engine = Engine::Solver;
  repair::Examiner examiner;
  examiner.load = [&test, same, request](const std::vector<SourcePtr>& edited,
                                         const Deadline& deadline) -> repair::Check {
    return [=, version = edited.empty() ? test : test.reload(edited, deadline)](const std::string& model) {
      return engine::check(version, same, {{model}, request.modelNamed, deadline}).result;
    };
  };
  if (!solved) return examiner;
  examiner.sharing = [&test, bounds = Bounds{result.unroll, settings.shrink, request.deadline}] {
    Sharing sharing;
    for (const Scenario& scenario : test.forSolver().scenarios) addSharing(scenario.lower(bounds), sharing);
    return sharing;
  };
  return examiner;
}

}  // namespace jmm::cli
