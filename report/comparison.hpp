#pragma once

// A whole log against the models. A name may belong to several files, so an entry counts against a model
// only if it does so with every file that it fits.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "core/result/result.hpp"
#include "core/result/run.hpp"

namespace jmm::report {

/// One run against one model, by the labels of outcomes.
struct Agreement {
  std::string model;
  bool complete = true;
  std::size_t allowed = 0;
  std::vector<std::string> forbidden;  ///< Seen.
  std::vector<std::string> unseen;     ///< Allowed.
  bool conditionUnseen = false;        ///< The model lets the condition be true, and the run never saw that.
};

/// One test against one entry with its name.
struct Match {
  std::size_t entry = 0;  ///< Its place in the log.
  std::string misfit;     ///< Why it was not judged, if it was not.
  std::string doubt;      ///< A sign that it is of another version of the test.
  std::string judge;      ///< The model that decides the exit code.
  std::uint64_t iterations = 0;
  std::vector<Agreement> models;
};

struct ComparedTest {
  std::string test;
  std::string file;
  std::vector<Match> matches;  ///< Empty if the log has no entry for it.
};

/// Fills in what a judged run of the test says about each of its models.
void describeMatch(const Run& run, const TestResult& result, Match& match);
bool refutesAny(const ComparedTest& test);

struct EntryName {
  std::string name;
  int line = 0;
  std::string hash;
};

/// An entry with the test that it was judged by, or that it did not fit.
struct Judged {
  EntryName entry;
  std::string file;
  Match match;
  std::string caveat;  ///< What else may explain a forbidden state, or why another file was preferred.
};

struct ModelTotals {
  std::string model;
  std::vector<std::size_t> refuting;  ///< Places in Comparison::judged.
  std::size_t allowed = 0;
  std::size_t unseen = 0;
  std::size_t incomplete = 0;  ///< Entries whose test was not searched completely.
};

struct Comparison {
  std::string log;
  std::size_t entries = 0;
  std::vector<Judged> judged;
  std::vector<Judged> unjudged;  ///< They have a test, but are damaged or of another version.
  std::vector<EntryName> withoutTest;
  std::vector<ComparedTest> withoutEntry;
  std::vector<ModelTotals> models;
  bool refutesJudge = false;
};

Comparison compare(const std::string& log, const std::vector<EntryName>& entries,
                   const std::vector<ComparedTest>& tests);

/// Null if the model did not judge that test.
const Agreement* agreementOf(const Match& match, const std::string& model);

/// `everything`: no list is shortened.
std::string asText(const Comparison& comparison, bool everything);
/// One line, with its end.
std::string asJson(const Comparison& comparison);
std::string asHtml(const Comparison& comparison);

}  // namespace jmm::report
