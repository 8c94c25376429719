#pragma once

// What a CI system wants to know of each test, kept until the batch ends, and the two documents made of it.

#include <cstdint>
#include <string>
#include <vector>

#include "core/result/errors.hpp"

namespace jmm::report {

struct Report;
struct Style;
struct Comparison;

/// Each is a SARIF rule.
enum class Problem : std::uint8_t {
  Assertion,
  Exception,
  Exit,
  Hang,
  Deadlock,
  WrongOutcome,
  Race,
  LostUpdate,
  UnreachedAssertion,
  EmptyFilter,
  RefutedModel,
  Incomplete,
  NotChecked,
};

struct Place {
  std::string file;
  int line = 0;  ///< 0 for the whole file.
  int column = 0;
  std::string remark;
};

struct TracedStep {
  std::string thread;
  Place place;  ///< Its remark says what the thread does.
};

struct Alert {
  Problem problem;
  bool fails = false;  ///< It keeps the test from passing.
  std::string message;
  Place place;
  std::vector<Place> related;
  std::vector<TracedStep> trace;
};

struct Digest {
  std::string file;
  std::string test;
  double seconds = 0;
  std::string text;           ///< The text report, or the diagnostic.
  std::vector<Alert> alerts;  ///< Violations first.
};

Digest digestOf(const Report& report, const Style& style);
/// A log as one more test, which fails if it refutes its model or has entries that cannot be judged.
Digest digestOf(const Comparison& comparison);
Digest digestOfError(const std::string& file, const std::string& test, const std::string& diagnostic,
                     const InputError::Parts& parts);

/// "data-race"
std::string_view nameOf(Problem problem);
std::string_view meaningOf(Problem problem);

/// JUnit's XML report, with a suite for each file.
std::string asJunit(const std::vector<Digest>& digests);
/// SARIF 2.1.0. `version` is jmmcheck's.
std::string asSarif(const std::vector<Digest>& digests, const std::string& version);

}  // namespace jmm::report
