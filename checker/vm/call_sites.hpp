#pragma once

// invokedynamic. The JDK's bootstrap methods are not run: each kind of site that javac emits gets a static
// method that does what the bootstrap's documentation says.

#include "checker/vm/classes.hpp"

namespace jmm::vm {

/// The method for entry `index` of the constant pool of `from`. Throws Unsupported for any other bootstrap.
Method& linkCallSite(Classes& classes, Class& from, std::size_t index);

}  // namespace jmm::vm
