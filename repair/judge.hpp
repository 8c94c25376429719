#pragma once

#include <map>

#include "repair/change.hpp"
#include "repair/repair.hpp"

namespace jmm::repair {

struct Judgement {
  /// Worst first.
  enum class Grade : std::uint8_t { Fails, Undecided, Holds };

  Grade grade = Grade::Fails;
  std::string gap;  ///< Why it is undecided.
};

/// Applies changes to a test and checks it again from its source. Its arguments must outlive it.
class Judge {
 public:
  Judge(const Test& test, const TestResult& result, const LoadOptions& load,
        const std::vector<checker::ModelPtr>& models, const checker::CheckOptions& options);

  /// Changes fail if a model finds a violation, or an outcome that the program did not have before: a
  /// repair takes behaviour away. Throws LimitReached once the time is up.
  const Judgement& operator()(const ChangeSet& changes);

 private:
  Judgement judge(const std::vector<Edit>& edits);
  [[nodiscard]] std::optional<Test> reload(const std::vector<Edit>& edits, const Deadline& deadline) const;

  const Test& test_;
  const TestResult& result_;
  const LoadOptions& load_;
  const std::vector<checker::ModelPtr>& models_;
  const checker::CheckOptions& options_;
  /// Places in `models_`. The one that last found a fault is asked first.
  std::vector<std::size_t> order_;
  std::map<ChangeSet, Judgement> known_;
};

}  // namespace jmm::repair
