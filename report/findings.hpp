#pragma once

// What a report says in sentences, shared by its text and its HTML form.

#include <string>
#include <vector>

#include "report/report.hpp"

namespace jmm::report {

/// What a model stands for and what the search under it found.
std::string describeVerdict(const Report& report, const ModelResult& model);
/// "helper (lines 5 and 6)"
std::string describeRace(const Report& report, const Race& race);
std::string describeRun(const Report& report, const Run& run);
/// The question and each model's answer; empty if the test asks none.
std::string describeAnswer(const Report& report);
/// Why searches are incomplete, each reason once, with the models that it concerns.
std::vector<std::string> describeGaps(const Report& report);
/// Shrunk loops, the front end's and the runs' remarks, raised flags, and @Outcomes that cannot happen.
std::vector<std::string> collectNotes(const Report& report);
/// The reminder that a hardware verdict is no Java verdict; empty where jmm is among the models.
std::string describeJavaVerdict(const Report& report);

}  // namespace jmm::report
