#pragma once

// What a test did when it ran for real, beside what the models allow.

#include <cstdint>
#include <string>
#include <vector>

#include "core/result/outcome.hpp"
#include "core/result/target.hpp"

namespace jmm {

enum class Standing : std::uint8_t {
  Allowed,
  Forbidden,
  NotCovered,  ///< Not listed by a search that was incomplete, or not listed and uncertain.
};

struct Count {
  Outcome outcome;
  std::uint64_t count = 0;
  Standing standing = Standing::NotCovered;  ///< Under Run::model.
  /// It rests on a time limit, or on text that the JDK chooses, so it is never Forbidden.
  bool uncertain = false;
  std::vector<std::string> refutes;  ///< Every listed model that forbids it.
};

struct Run {
  std::string backend;  ///< "native", "jvm", or "log" for an entry of a litmus7 log.
  std::string model;    ///< The model that judged it.
  std::uint64_t iterations = 0;
  std::uint64_t cut = 0;  ///< Instances that reached an unrolling bound; they are in no Count.
  double seconds = 0;
  std::string cpu;
  std::string compiler;          ///< Or the JVM.
  std::vector<Count> histogram;  ///< Sorted like a model's outcomes.
  std::vector<std::string> notes;
  std::vector<std::string> refutes;  ///< Every listed model that forbids something that it saw.
  Target machine = Target::Java;     ///< Whose instructions ran.

  /// Whether it saw an outcome that the model that judged it forbids.
  [[nodiscard]] bool refutesItsModel() const;
};

}  // namespace jmm
