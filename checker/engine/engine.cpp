#include "checker/engine/engine.hpp"

#include "checker/engine/adapters.hpp"
#include "checker/engine/refusals.hpp"

namespace jmm::engine {

Checked check(const Case& test, const Settings& settings, const Request& request) {
  if (!test.compiled && settings.engine == Engine::Explorer)
    throw InputError(test.file, "a litmus test is not supported by the explorer, which runs Java");
  if (test.parsed && settings.engine != Engine::Explorer) return {solve(*test.parsed, settings, request)};
  const double left = request.deadline.secondsLeft();
  const subject::CompiledTest compiled = test.compiled();
  Request rest = request;
  rest.deadline = Deadline(settings.timeout).atMost(left);
  return explore(compiled, settings, rest);
}

}  // namespace jmm::engine
