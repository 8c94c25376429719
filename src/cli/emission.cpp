// The parts of a Session that print something other than a report: --emit and --fix.

#include "cli/session.hpp"

namespace jmm::cli {

Answer Session::emit(const Test& test, const Deadline& /*deadline*/) {
  const Target machine = options_.target.value_or(
      test.target != Target::Java ? test.target : runner::hostTarget().value_or(Target::X86));
  switch (*options_.emit) {
    case Emission::Cpp:
      return {Status::Holds, runner::emitCpp(test, machine, runOptions(test, options_.unroll))};
    case Emission::Java: return {Status::Holds, runner::emitJava(test, runOptions(test, options_.unroll))};
    default: throw InputError("jmmcheck", "this form of --emit is not supported");
  }
}

Answer Session::fix(const Test& /*test*/, const Deadline& /*deadline*/) {
  throw InputError("jmmcheck", "--fix is not supported");
}

}  // namespace jmm::cli
