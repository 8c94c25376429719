#pragma once

namespace jmm::cli {

/// Tunes glibc's allocator for a process that lives for milliseconds. With another library both do nothing.
void prepareAllocator();
/// For each thread that will hold a solver.
void prepareThreadHeap();

}  // namespace jmm::cli
