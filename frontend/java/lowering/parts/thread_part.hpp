#pragma once

// What the parts that lower one thread have in common: the pass, the thread's code so far, and the ways to
// branch on a reference. A part keeps the rest of its state to itself, and names in its constructor the parts
// that it uses. Those lie below it; the only way up is the Interpreter.

#include <functional>
#include <string>
#include <vector>

#include "frontend/java/lowering/pass.hpp"

namespace jmm::frontend {

using Terms = std::vector<Term>;

class ThreadPart {
 public:
  ThreadPart(Pass& pass, ThreadPlan* thread, Flow& flow, std::uint64_t& context)
      : pass_(pass), world_(pass.world), heap_(pass.heap), thread_(thread), flow_(flow), context_(context) {}

  /// The objects that the reference can be and that pass the test. None on a dead path.
  ObjectSet filter(Term reference, const std::function<bool(ObjectId)>& keep);
  /// A value that depends only on which object the reference is. It needs no branch.
  Term lookUp(Term reference, const std::function<Term(ObjectId)>& valueOf);
  /// Runs `body` for each group of the objects that the reference can be, and merges the results.
  Term split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
             const std::function<Term(const ObjectSet&)>& body);
  /// The same, with each object as a group of its own.
  Term splitEach(Term reference, const std::function<Term(ObjectId)>& body);
  Term instanceOf(Term reference, Class* declared);

  /// "line 12", or "Other.java:12".
  [[nodiscard]] std::string here(const Span& span) const;
  /// Adds a remark for the report, once.
  void addNote(std::string sentence);
  /// Whether another thread may run at this point.
  [[nodiscard]] bool isConcurrent() const;
  /// The object that stands for the thread; 0 in the epilogue.
  [[nodiscard]] ObjectId threadKey() const { return thread_ != nullptr ? thread_->key : 0; }

 protected:
  Pass& pass_;
  World& world_;
  Heap& heap_;
  ThreadPlan* thread_;  ///< Null in the epilogue.
  Flow& flow_;
  /// A hash of the calls, rounds and branches that led here. It tells one allocation from another.
  std::uint64_t& context_;
};

}  // namespace jmm::frontend
