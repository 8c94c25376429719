// A Z3 context touches 16 MB at once. Taken from the kernel in small pages, that is half of the time of a
// small test. So large blocks stay in the heap, and the start of each thread's heap asks for huge pages.

#include "cli/heap.hpp"

#include <cstddef>
#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace jmm::cli {

#ifdef __GLIBC__

namespace {

constexpr std::size_t kPageBytes = std::size_t{1} << 16;
constexpr std::size_t kPreparedBytes = std::size_t{31} << 20;
constexpr int kKeptBytes = 32 << 20;

}  // namespace

void prepareAllocator() {
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
  mallopt(M_TRIM_THRESHOLD, 2 * kKeptBytes);
}

void prepareThreadHeap() {
  void* block = std::malloc(kPreparedBytes);
  void* start = block;
  std::size_t length = kPreparedBytes;
  if (block != nullptr && std::align(kPageBytes, kPageBytes, start, length) != nullptr) {
    madvise(start, length - length % kPageBytes, MADV_HUGEPAGE);
  }
  std::free(block);
}

#else

void prepareAllocator() {}
void prepareThreadHeap() {}

#endif

}  // namespace jmm::cli
