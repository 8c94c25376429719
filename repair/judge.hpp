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
  /// `countsLostUpdates`: changes also fail if an update can still be lost.
  Judge(const TestResult& result, const Examiner& examiner, const Deadline& deadline, bool countsLostUpdates);

  /// Changes fail if a model finds a violation, or an outcome that the program did not have before: a
  /// repair takes behaviour away. Throws LimitReached once the time is up.
  const Judgement& operator()(const ChangeSet& changes);

 private:
  Judgement judge(const std::vector<Edit>& edits);
  [[nodiscard]] Judgement judge(const ModelResult& before, const TestResult& checked) const;

  const TestResult& result_;
  const Examiner& examiner_;
  const Deadline& deadline_;
  bool countsLostUpdates_;
  /// Places in the result's models. The one that last found a fault is asked first.
  std::vector<std::size_t> order_;
  std::map<ChangeSet, Judgement> known_;
};

}  // namespace jmm::repair
