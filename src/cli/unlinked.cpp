// Stands in for the libraries that this build lacks.

#include "checker/checker.hpp"
#include "frontend/frontend.hpp"
#include "runner/runner.hpp"

namespace jmm {

[[noreturn]] void lacks(const char* part) {
  throw InputError("jmmcheck", std::string("this build lacks the ") + part);
}

#if !HAS_CHECKER
checker::ModelPtr checker::loadModel(const std::string&, const ModelOptions&) { return nullptr; }
TestResult checker::check(const Test&, const std::vector<ModelPtr>&, const CheckOptions&) {
  lacks("checker");
}
std::string checker::solverVersion() { return "absent"; }
#endif
#if !HAS_FRONTEND
std::vector<Test> frontend::loadJava(const SourcePtr&, const LoadOptions&) { lacks("Java front end"); }
bool frontend::holdsTest(const SourcePtr&, const LoadOptions&) { lacks("Java front end"); }
#endif
#if !HAS_RUNNER
std::optional<Target> runner::hostTarget() { return std::nullopt; }
runner::Run runner::runNative(const Test&, const RunOptions&) { lacks("runner"); }
runner::Run runner::runJvm(const Test&, const RunOptions&) { lacks("runner"); }
std::string runner::emitCpp(const Test&, Target, const RunOptions&) { lacks("runner"); }
runner::Run runner::readNativeOutput(const Test&, const SourcePtr&, const RunOptions&) { lacks("runner"); }
Target runner::targetOfOutput(const SourcePtr&) { lacks("runner"); }
std::string runner::emitJava(const Test&, const RunOptions&) { lacks("runner"); }
runner::Run runner::judge(Run, const ModelResult&) { lacks("runner"); }
#endif

}  // namespace jmm
