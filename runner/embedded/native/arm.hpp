#pragma once

// Shared accesses, fences and dependencies on AArch64. Each access is one volatile asm statement that
// clobbers memory, so the compiler can neither add, drop nor reorder them. BITS is 32 or 64.

#include "core/program/arithmetic.hpp"

#if !defined(__aarch64__)
#error "this harness was written for AArch64; write another with --emit cpp --target x86"
#endif

namespace jmm::harness {

using Word32 = std::int32_t;
using Word64 = std::int64_t;
#define R32 "w"
#define R64 "x"

#define FENCE(NAME) asm volatile(NAME ::: "memory")
#define FULL_FENCE() FENCE("dmb ish")

#define LOAD(NAME, BITS, ADDRESS)                                                       \
  ({                                                                                    \
    Word##BITS loaded;                                                                  \
    asm volatile(NAME " %" R##BITS "0, [%1]" : "=r"(loaded) : "r"(ADDRESS) : "memory"); \
    Value{loaded};                                                                      \
  })

#define STORE(NAME, BITS, ADDRESS, VALUE) \
  asm volatile(NAME " %" R##BITS "0, [%1]" ::"r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) : "memory")

#define STORE_EXCLUSIVE(NAME, BITS, ADDRESS, VALUE)                  \
  ({                                                                 \
    Word32 failed;                                                   \
    asm volatile(NAME " %w0, %" R##BITS "1, [%2]"                    \
                 : "=&r"(failed)                                     \
                 : "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) \
                 : "memory");                                        \
    Value{failed};                                                   \
  })

// An atomic instruction comes with what it takes to do without LSE: STEP computes operand 1 from the
// old value in operand 0 and the argument in operand 3, and TAIL is the fence after an `al` form.
#define STEP_swp(R) "mov %" R "1, %" R "3"
#define STEP_ALU(NAME, R) NAME " %" R "1, %" R "0, %" R "3"
#define STEP_ldadd(R) STEP_ALU("add", R)
#define STEP_ldclr(R) STEP_ALU("bic", R)
#define STEP_ldset(R) STEP_ALU("orr", R)
#define STEP_ldeor(R) STEP_ALU("eor", R)
#define STEP_KEEP(WHEN, R) "cmp %" R "0, %" R "3\n\t" STEP_ALU("csel", R) ", " WHEN
#define STEP_ldsmin(R) STEP_KEEP("lt", R)
#define STEP_ldsmax(R) STEP_KEEP("gt", R)
#define STEP_ldumin(R) STEP_KEEP("lo", R)
#define STEP_ldumax(R) STEP_KEEP("hi", R)

#if defined(__ARM_FEATURE_ATOMICS)

constexpr const char* kAtomics = ", with LSE atomics";

#define UPDATE(NAME, STEP, TAIL, BITS, ADDRESS, VALUE)               \
  ({                                                                 \
    Word##BITS found;                                                \
    asm volatile(NAME " %" R##BITS "1, %" R##BITS "0, [%2]"          \
                 : "=&r"(found)                                      \
                 : "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) \
                 : "memory");                                        \
    Value{found};                                                    \
  })

#define UPDATE_AND_DISCARD(NAME, STEP, TAIL, BITS, ADDRESS, VALUE)                               \
  asm volatile(NAME " %" R##BITS "0, " R##BITS "zr, [%1]" ::"r"(static_cast<Word##BITS>(VALUE)), \
               "r"(ADDRESS)                                                                      \
               : "memory")

#define COMPARE_AND_SWAP(NAME, TAIL, BITS, ADDRESS, EXPECTED, VALUE) \
  ({                                                                 \
    auto found = static_cast<Word##BITS>(EXPECTED);                  \
    asm volatile(NAME " %" R##BITS "0, %" R##BITS "1, [%2]"          \
                 : "+&r"(found)                                      \
                 : "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) \
                 : "memory");                                        \
    Value{found};                                                    \
  })

#else

constexpr const char* kAtomics = ", without LSE atomics";

#define UPDATE(NAME, STEP, TAIL, BITS, ADDRESS, VALUE)                                       \
  ({                                                                                         \
    Word##BITS found, next;                                                                  \
    Word32 failed;                                                                           \
    asm volatile("1: ldaxr %" R##BITS "0, [%4]\n\t" STEP(R##BITS) "\n\tstlxr %w2, %" R##BITS \
                 "1, [%4]\n\t"                                                               \
                 "cbnz %w2, 1b\n\t" TAIL                                                     \
                 : "=&r"(found), "=&r"(next), "=&r"(failed)                                  \
                 : "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS)                         \
                 : "memory", "cc");                                                          \
    Value{found};                                                                            \
  })

#define UPDATE_AND_DISCARD(...) static_cast<void>(UPDATE(__VA_ARGS__))

#define COMPARE_AND_SWAP(NAME, TAIL, BITS, ADDRESS, EXPECTED, VALUE)                                         \
  ({                                                                                                         \
    Word##BITS found;                                                                                        \
    Word32 failed;                                                                                           \
    asm volatile("1: ldaxr %" R##BITS "0, [%4]\n\tcmp %" R##BITS "0, %" R##BITS                              \
                 "2\n\tb.ne 2f\n\t"                                                                          \
                 "stlxr %w1, %" R##BITS "3, [%4]\n\tcbnz %w1, 1b\n2:\t" TAIL                                 \
                 : "=&r"(found), "=&r"(failed)                                                               \
                 : "r"(static_cast<Word##BITS>(EXPECTED)), "r"(static_cast<Word##BITS>(VALUE)), "r"(ADDRESS) \
                 : "memory", "cc");                                                                          \
    Value{found};                                                                                            \
  })

#endif

// Dependencies order accesses here, so the compiler must keep each one. It never learns a register's
// value, because branches are opaque and arithmetic sees only hidden copies; and whatever it makes of
// the arithmetic, `tie` adds the dependency back.
#define JUMP_IF(VALUE, LABEL) asm goto("cbz %x0, 1f\n\tb %l1\n1:" ::"r"(Value{VALUE}) : "memory" : LABEL)
#define JUMP_UNLESS(VALUE, LABEL) asm goto("cbnz %x0, 1f\n\tb %l1\n1:" ::"r"(Value{VALUE}) : "memory" : LABEL)

/// A copy about which the compiler knows nothing.
inline Value hide(Value value) {
  asm volatile("" : "+r"(value));
  return value;
}

/// `result`, made to depend on `source`.
inline Value tie(Value result, Value source) {
  Value zero;
  asm volatile("eor %1, %2, %2\n\tadd %0, %0, %1" : "+r"(result), "=&r"(zero) : "r"(source));
  return result;
}

inline Value pick(Value condition, Value ifTrue, Value ifFalse) {
  Value result;
  asm volatile("cmp %1, #0\n\tcsel %0, %2, %3, ne"
               : "=r"(result)
               : "r"(condition), "r"(ifTrue), "r"(ifFalse)
               : "cc");
  return result;
}

/// Asks that the next store to this line miss the nearest cache.
inline void evict(const void* line) { asm volatile("prfm pstl3strm, [%0]" ::"r"(line)); }

}  // namespace jmm::harness
