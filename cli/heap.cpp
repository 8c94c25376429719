// A small test is mostly allocation, and first touches of fresh pages: a Z3 context alone takes 16 MB. So the
// allocator is mimalloc, and it starts on a stretch of huge pages.

#include "cli/heap.hpp"

#ifdef JMMCHECK_MIMALLOC
#include <mimalloc-new-delete.h>
#include <sys/mman.h>
#endif

namespace jmm::cli {

void prepareAllocator() {
#if defined(JMMCHECK_MIMALLOC) && defined(MADV_HUGEPAGE)
  constexpr std::size_t kBytes = std::size_t{64} << 20;
  auto* const room = static_cast<char*>(
      mmap(nullptr, 2 * kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (room == MAP_FAILED) return;
  char* const start = room + (kBytes - reinterpret_cast<std::uintptr_t>(room) % kBytes);
  madvise(start, kBytes, MADV_HUGEPAGE);
  mi_manage_os_memory(start, kBytes, true, false, true, -1);
#endif
}

}  // namespace jmm::cli
