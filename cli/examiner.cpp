#include "cli/examiner.hpp"

#include <algorithm>

#include "core/program/sharing.hpp"
#include "frontend/java/frontend.hpp"

namespace jmm::cli {
namespace {

Test reload(const Test& test, const LoadOptions& load) {
  SourcePtr home = test.source;
  for (const SourcePtr& file : load.edited) {
    if (file->path == home->path) home = file;
  }
  std::vector<Test> tests = frontend::loadJava(home, load);
  const auto same = std::ranges::find(tests, test.name, &Test::name);
  if (same == tests.end()) throw InputError(home->path, "the edits remove the test");
  return std::move(*same);
}

}  // namespace

repair::Examiner examineWithSolver(const Test& test, const LoadOptions& load,
                                   const checker::CheckOptions& options, int unroll,
                                   const std::function<checker::ModelPtr(const std::string&)>& modelNamed) {
  repair::Examiner examiner;
  examiner.load = [=, &test](const std::vector<SourcePtr>& edited,
                             const Deadline& deadline) -> repair::Check {
    LoadOptions loading = load;
    loading.edited = edited;
    loading.deadline = deadline;
    checker::CheckOptions checking = options;
    checking.bounds.deadline = deadline;
    return [checking, modelNamed, version = reload(test, loading)](const std::string& model) {
      return checker::check(version, {modelNamed(model)}, checking);
    };
  };
  examiner.sharing = [&test, bounds = Bounds{unroll, options.bounds.shrink, options.bounds.deadline}] {
    Sharing sharing;
    for (const Scenario& scenario : test.scenarios) addSharing(scenario.lower(bounds), sharing);
    return sharing;
  };
  return examiner;
}

}  // namespace jmm::cli
