#include "core/result/verdict.hpp"

#include <algorithm>

namespace jmm {

void decide(ModelResult& model, const TestResult& test, bool racesViolate) {
  bool violated = std::ranges::any_of(model.outcomes, &Outcome::violates);
  if (racesViolate && test.races) {
    violated |= !test.races->empty();
    if (!test.racesComplete && model.complete())
      model.gaps.emplace_back("the search for data races was cut; raise --timeout or --unroll");
  }
  if (!test.shrunk.empty()) {
    if (model.complete() || model.gaps.front() != kShrunkGap)
      model.gaps.emplace(model.gaps.begin(), kShrunkGap);
    violated = false;
  }
  violated |= model.seenViolated;
  model.verdict = violated ? Verdict::Violated : model.complete() ? Verdict::Holds : Verdict::Incomplete;
}

bool sawViolation(const Run& run) {
  return run.backend == "jvm" && std::ranges::any_of(run.histogram, [](const Count& count) {
           // A failure is no less real if its label is in doubt, but a time limit proves no hang.
           const End end = count.outcome.end;
           const bool fails = end == End::Assertion || end == End::Exception || end == End::Exit;
           return count.outcome.violates && (fails || !count.uncertain);
         });
}

}  // namespace jmm
