#pragma once

// Lowers one thread by running its Java as far as the values are known, and writing code for the rest.
// Calls are inlined, loops unrolled, and each allocation in each context gets an object of its own. The work
// is done by the classes in parts/; this is what a kind of test sees of them.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "frontend/java/lowering/pass.hpp"

namespace jmm::frontend {

class Evaluator {
 public:
  using Terms = std::vector<Term>;

  /// Without a thread it lowers the epilogue.
  Evaluator(Pass& pass, ThreadPlan* thread);
  ~Evaluator();
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  void runThread();
  void runEpilogue();

  // What the kinds of test are made of.

  Flow& flow();
  Heap& heap();
  /// The arguments begin with the receiver, if it has one.
  Term invoke(Method* method, const Terms& arguments);
  /// Checks the receiver and dispatches on it.
  Term invokeVirtual(Method* method, const Terms& arguments);
  /// The first method of that name in a library class.
  Term callLibrary(const char* className, const char* name, const Terms& arguments);
  /// The values of a thread block's outermost locals at its end.
  Terms runBlock(Method* block);
  /// A new object, by a constructor without parameters.
  Term construct(Class* declared, Method* constructor);
  void initialise(Class* declared);
  /// For the epilogue, which looks at a class without using it.
  void assumeInitialised(Class* declared);
  /// A static field needs no object.
  Term readField(Field* field, Term object);
  Term newArray(Class* type, Term length);
  void addColumn(std::string name, Term value, Type type);
  /// The program's question, or one of its requirements. `span` is the condition as written.
  void addCondition(Term holds, const Span& span, bool isQuestion);
  /// Runs `body` for each group of the objects that the reference can be, and merges the results.
  Term split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
             const std::function<Term(const ObjectSet&)>& body);
  /// Runs `handler` on whatever `body` throws.
  Term catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler);
  void raise(Term exception);

 private:
  struct Machinery;

  std::unique_ptr<Machinery> parts_;
};

}  // namespace jmm::frontend
