#pragma once

// The sets and relations that the checker provides and that every model is built from.

#include <cstdint>

#include "core/program/instruction.hpp"

namespace jmm::checker {

/// The static sets that an event belongs to, one bit each.
using Tags = std::uint64_t;

namespace tag {
constexpr Tags kRead = 1U << 0U;
constexpr Tags kWrite = 1U << 1U;
constexpr Tags kFence = 1U << 2U;
constexpr Tags kInitial = 1U << 3U;
constexpr Tags kPlain = 1U << 4U;
constexpr Tags kAcquire = 1U << 5U;
constexpr Tags kAcquirePc = 1U << 6U;
constexpr Tags kRelease = 1U << 7U;
constexpr Tags kVolatile = 1U << 8U;
constexpr Tags kAtomic = 1U << 9U;
constexpr Tags kNoReturn = 1U << 10U;
constexpr Tags kMonitor = 1U << 11U;
constexpr Tags kStart = 1U << 12U;  ///< The write that starts a thread, and the read that begins it.
constexpr Tags kJoin = 1U << 13U;   ///< The write that finishes a thread, and the read that joins it.
constexpr Tags kFreeze = 1U << 14U;
constexpr Tags kAcquireRelease = 1U << 15U;  ///< RISC-V's .aq.rl, which is in neither of the other two.
constexpr Tags kAmo = 1U << 16U;             ///< Both halves of a RISC-V AMO, which models see as loads.
constexpr Tags kMemory = kRead | kWrite;
constexpr Tags kAny = kMemory | kFence;

constexpr std::size_t kFirstFence = 17;
static_assert(kFirstFence + kFenceKinds <= 64);
constexpr Tags of(FenceKind kind) { return Tags{1} << (kFirstFence + index(kind)); }
}  // namespace tag

enum class Base : std::uint8_t {
  // Listed edge by edge when a program is unfolded.
  Rmw,      ///< From the read to the write of an atomic instruction or an exclusive pair.
  Amo,      ///< Those that are one instruction.
  OneStep,  ///< Those, and the exclusive pairs that an Update or a Lock stands for.
  AmoData,  ///< The single instructions whose write is computed from the read.
  AmoPick,  ///< Those that are a compare-and-swap.
  Address,  ///< Dependencies through registers.
  Data,
  Control,
  PickAddress,  ///< Dependencies that pass through the condition of a csel or a compare-and-swap.
  PickData,
  PickControl,
  Deref,    ///< From the read of a reference to an access of that object.
  Carries,  ///< From a read to a write of the very value read.
  Freezes,  ///< From a freeze to each read of a field that it froze.
  Again,    ///< Between all events of a round that repeats for ever.
  Flow,     ///< From a read to an access whose value or address is computed from it.
  // Derived from the events.
  Po,
  Loc,
  SameThread,
  // Chosen by the solver.
  Rf,
  Co,
};

constexpr std::size_t kListedBases = index(Base::Po);
constexpr std::size_t kBases = index(Base::Co) + 1;

}  // namespace jmm::checker
