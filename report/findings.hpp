#pragma once

// What a report says in sentences, shared by its text and its HTML form.

#include <string>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// The test's own file, or null.
const SourceFile* homeOf(const Report& report);

/// What a model stands for and what the search under it found.
std::string describeVerdict(const Report& report, const ModelResult& model);
/// "helper (lines 5 and 6)"
std::string describeRace(const Report& report, const Race& race);
/// "count (line 7; the other thread writes at line 9)"
std::string describeLostUpdate(const Report& report, const Race& update);
std::string describeRun(const Report& report, const Run& run);
/// The question and each model's answer; empty if the test asks none.
std::string describeAnswer(const Report& report);
/// Why searches are incomplete, each reason once, with the models that it concerns.
std::vector<std::string> describeGaps(const Report& report);
/// Assertions that are never reached, and a filter that nothing passes.
std::vector<std::string> describeIdleChecks(const Report& report);
/// One paragraph; empty if there are none.
std::string describeAssumptions(const Report& report);
/// Shrunk loops, the front end's and the runs' remarks, raised flags, and @Outcomes that cannot happen.
std::vector<std::string> collectNotes(const Report& report);
/// The reminder that a hardware verdict is no Java verdict; empty where jmm is among the models.
std::string describeJavaVerdict(const Report& report);

}  // namespace jmm::report
