#pragma once

// AssertionErrors that a pool or a future has caught, and that no code of the program has seen since. One
// that is still unread at the end is a violation.

#include <vector>

#include "checker/vm/runtime.hpp"

namespace jmm::vm {

/// Code of the class `catcher` has caught the exception.
void noteIfStored(Runtime& vm, const Class& catcher, Ref exception);
/// Forgets those that the running frame has in its hands, also as the cause of another exception.
void noteErrorsInHand(Runtime& vm);
/// The first unread one, then the name of the thread that threw it; or nothing.
std::vector<Ref> firstUnreadError(const Runtime& vm);

}  // namespace jmm::vm
