// Stands in for the libraries that this build lacks.

#include "checker/checker.hpp"
#include "frontend/frontend.hpp"
#include "repair/repair.hpp"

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
#if !HAS_REPAIR
repair::Advice repair::findRepairs(const Test&, const TestResult&, const LoadOptions&,
                                   const std::vector<checker::ModelPtr>&, const checker::CheckOptions&) {
  lacks("repair search");
}
std::string repair::describe(const Advice&) { lacks("repair search"); }
#endif

}  // namespace jmm
