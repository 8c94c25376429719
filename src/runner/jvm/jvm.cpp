#include "runner/runner.hpp"

namespace jmm::runner {

Run runJvm(const Test& /*test*/, const RunOptions& /*options*/) {
  throw InputError("jmmcheck", "--run jvm is not supported");
}

std::string emitJava(const Test& /*test*/, const RunOptions& /*options*/) {
  throw InputError("jmmcheck", "--emit java is not supported");
}

}  // namespace jmm::runner
