#pragma once

namespace jmm::cli {

/// Call it before any thread starts.
void prepareAllocator();

}  // namespace jmm::cli
