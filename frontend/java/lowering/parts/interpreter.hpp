#pragma once

#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// Java nests, so some parts must lower code that only a part above them knows. They do it through this.
class Interpreter {
 public:
  /// Lowers a node and gives its value. That is undefined for a statement, and on a dead path.
  virtual Term evaluate(const Node& node) = 0;
  /// Jumps if the condition's value is `when`.
  virtual void test(const Node& condition, bool when, Junction& to) = 0;
  /// Lowers a call of a class's static initialiser.
  virtual void runInitialiser(Method* initialiser) = 0;
  /// Throws NotSupported unless the method is one of the library's.
  virtual Term runNative(Method* method, const Terms& arguments) = 0;

 protected:
  ~Interpreter() = default;
};

}  // namespace jmm::frontend
