#pragma once

// Shared accesses and fences on x86-64. Each is one volatile asm statement that clobbers memory, so
// the compiler can neither add, drop nor reorder them. BITS is 32 or 64.

#include "core/program/arithmetic.hpp"

#if !defined(__x86_64__)
#error "this harness was written for x86-64; write another with --emit cpp --target arm"
#endif

namespace jmm::harness {

using Word32 = std::int32_t;
using Word64 = std::int64_t;

constexpr const char* kAtomics = "";

#define FENCE(NAME) asm volatile(NAME ::: "memory")
#define LOCKED_ADD() asm volatile("lock addl $0,(%%rsp)" ::: "memory", "cc")
#define FULL_FENCE() LOCKED_ADD()

#define LOAD(NAME, BITS, ADDRESS)                                           \
  ({                                                                        \
    Word##BITS loaded;                                                      \
    asm volatile(NAME " (%1),%0" : "=r"(loaded) : "r"(ADDRESS) : "memory"); \
    Value{loaded};                                                          \
  })

#define STORE(NAME, BITS, ADDRESS, VALUE) \
  asm volatile(NAME " %0,(%1)" ::"r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) : "memory")

#define UPDATE(NAME, BITS, ADDRESS, VALUE)                                          \
  ({                                                                                \
    auto swapped = static_cast<Word##BITS>(VALUE);                                  \
    asm volatile(NAME " %0,(%1)" : "+&r"(swapped) : "r"(ADDRESS) : "memory", "cc"); \
    Value{swapped};                                                                 \
  })

#define COMPARE_AND_SWAP(NAME, BITS, ADDRESS, EXPECTED, VALUE)       \
  ({                                                                 \
    auto found = static_cast<Word##BITS>(EXPECTED);                  \
    asm volatile(NAME " %1,(%2)"                                     \
                 : "+a"(found)                                       \
                 : "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) \
                 : "memory", "cc");                                  \
    Value{found};                                                    \
  })

// x86 orders nothing by dependencies, so the compiler may do as it likes with them.
#define JUMP_IF(VALUE, LABEL) \
  if ((VALUE) != 0) goto LABEL
#define JUMP_UNLESS(VALUE, LABEL) \
  if ((VALUE) == 0) goto LABEL

inline Value hide(Value value) { return value; }
inline Value tie(Value result, Value /*source*/) { return result; }
inline Value pick(Value condition, Value ifTrue, Value ifFalse) { return condition != 0 ? ifTrue : ifFalse; }

/// Makes the next store to this line miss every cache.
inline void evict(const void* line) { asm volatile("clflush (%0)" ::"r"(line)); }

}  // namespace jmm::harness
