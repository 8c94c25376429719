#include "checker/engine/refusals.hpp"

#include <fmt/format.h>

namespace jmm::engine {

void throwMoreUseful(const std::exception_ptr& refusal, const InputError& other) {
  const InputError::Parts& theirs = other.parts();
  try {
    std::rethrow_exception(refusal);
  } catch (const NotSupported& ours) {
    // The program may well be right, so what counts is what stands in the explorer's way.
    if (theirs.line == 0 && theirs.where != ours.parts().where) {
      throw InputError(theirs.where, fmt::format("{}\nThe explorer is needed, as the solver says:\n{}",
                                                 theirs.message, ours.what()));
    }
  } catch (const InputError& ours) {
    // javac is the judge of what is Java. Where it agrees, or cannot be asked, ours is the error that knows
    // about thread blocks.
    const bool agree = theirs.where == ours.parts().where && theirs.line == ours.parts().line;
    if ((agree || theirs.line == 0) && dynamic_cast<const NotSupported*>(&other) == nullptr) throw;
  }
  throw;
}

}  // namespace jmm::engine
