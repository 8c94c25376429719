#pragma once

// The instructions of a Program. A thread is a flat list in which every Jump goes forward; the only
// way back is from a RoundEnd to its RoundStart.
//
// Dependencies are syntactic: a result depends on every load that fed one of its operands. A front
// end may therefore fold an operation only if all its operands are constants, and must keep a loaded
// reference in its register even when it knows the object.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/program/arithmetic.hpp"
#include "core/result/ids.hpp"
#include "core/result/outcome.hpp"
#include "core/result/source.hpp"

namespace jmm {

/// Registers are numbered across the whole program and start as 0. Each belongs to one thread, which
/// may assign it many times; only the epilogue reads another thread's.
enum class Register : std::uint32_t {};
enum class ThreadId : std::uint32_t {};
/// Unique within a thread. A RoundStart has a label of its own, which no Jump names.
enum class LabelId : std::uint32_t {};

using Operand = std::variant<Value, Register>;

/// The cell numbered `object + offset`. A static field or a litmus variable has its number in `object`.
struct Address {
  Operand object;
  Operand offset;
  /// Every cell that it can be when the access runs. The checker verifies this.
  std::vector<CellId> candidates;
};

/// In Java, the VarHandle access mode. On Arm, Acquire is ldar or an atomic's `a`, Release is stlr
/// or `l`, Volatile is an atomic's `al`, and AcquirePc is ldapr. On RISC-V, Acquire is `.aq`, Release is
/// `.rl`, and Volatile is both. On x86 and POWER every access is Plain.
enum class Mode : std::uint8_t { Plain, Opaque, Acquire, Release, Volatile, AcquirePc };

constexpr bool acquires(Mode mode) { return mode == Mode::Acquire || mode == Mode::Volatile; }
constexpr bool releases(Mode mode) { return mode == Mode::Release || mode == Mode::Volatile; }
/// The modes of the two accesses of an exclusive Update or Lock.
constexpr Mode readingHalf(Mode mode) { return acquires(mode) ? Mode::Acquire : Mode::Plain; }
constexpr Mode writingHalf(Mode mode) { return releases(mode) ? Mode::Release : Mode::Plain; }

enum class FenceKind : std::uint8_t {
  // Java
  Full,
  Release,
  Acquire,
  LoadLoad,
  StoreStore,
  // x86; models see LockedAdd (lock addl $0,(%rsp)) as an MFENCE
  LockedAdd,
  Mfence,
  Lfence,
  Sfence,
  // Arm
  DmbSy,
  DmbLd,
  DmbSt,
  DmbIsh,
  DmbIshLd,
  DmbIshSt,
  DmbOsh,
  DmbOshLd,
  DmbOshSt,
  DsbSy,
  DsbLd,
  DsbSt,
  DsbIsh,
  DsbIshLd,
  DsbIshSt,
  DsbOsh,
  DsbOshLd,
  DsbOshSt,
  Isb,
  // RISC-V; FenceRRw is fence r,rw
  FenceRR,
  FenceRW,
  FenceRRw,
  FenceWR,
  FenceWW,
  FenceWRw,
  FenceRwR,
  FenceRwW,
  FenceRwRw,
  FenceTso,
  FenceI,
  // POWER
  Sync,
  Lwsync,
  Eieio,
  Isync,
};

constexpr std::size_t kFenceKinds = index(FenceKind::Isync) + 1;

struct Compute {
  Register result;
  Op op;
  Type type;
  Operand left;
  Operand right;
};

/// `result = condition != 0 ? ifTrue : ifFalse`, with no branch. The result depends on all three,
/// unless `pick` makes it Arm's csel: that depends on the chosen operand, and has a pick dependency
/// on the condition.
struct Select {
  Register result;
  Operand condition;
  Operand ifTrue;
  Operand ifFalse;
  bool pick = false;
};

/// Gives 0 or 1 as it likes. If `spurious`, 1 stands for something that may happen but on which
/// progress never relies (a weak CAS fails, a wait wakes): a round that chose it is no hang, and a
/// native run chooses 0.
struct Choose {
  Register result;
  bool spurious = false;
};

struct Load {
  Register result;
  Address address;
  Mode mode = Mode::Plain;
  bool exclusive = false;  ///< It takes a reservation: ldxr, lr or lwarx.
  bool tested = false;     ///< POWER's twi follows, which acts as a branch on the value.
};

struct Store {
  Address address;
  Operand value;
  Mode mode = Mode::Plain;
  /// Makes it stxr, sc or stwcx. It may always fail, storing nothing and setting this to 1, and
  /// does fail unless the thread's last exclusive access was a load of the same cell.
  std::optional<Register> exclusiveStatus;
};

/// An atomic read-modify-write. It stores `old op value` at `type`, or `value` if `op` is Copy. With
/// `expected` it stores only if the old value has the same bits.
struct Update {
  std::optional<Register> old;  ///< Absent only for Arm's forms that discard it (stadd, swp to wzr).
  Address address;
  Op op;
  Type type;
  Operand value;
  std::optional<Operand> expected;
  Mode mode = Mode::Volatile;  ///< Plain, Acquire, Release or Volatile.
  /// It is a loop around an exclusive load and store, of which only the last round counts.
  bool exclusive = false;
};

struct Fence {
  FenceKind kind;
};

/// The end of a constructor that wrote these final fields (JLS 17.5.1).
struct Freeze {
  std::vector<CellId> cells;
};

/// Waits until a Monitor cell is 0 and sets it to 1. It is not re-entrant: entering or leaving a monitor
/// that the thread already holds orders nothing, so a front end emits nothing for that.
struct Lock {
  Address address;
  Mode mode = Mode::Volatile;
  bool exclusive = false;  ///< As in Update.
};

struct Unlock {
  Address address;
  Mode mode = Mode::Volatile;
  /// A lock of java.util.concurrent lets go with a volatile store, which is more than a monitor's exit.
  bool volatileStore = false;
};

/// Starts a thread. Each thread has at most one Start in the program.
struct Start {
  ThreadId thread;
};

/// Waits until the thread has run past its last instruction or into a Fail. It waits for ever for a
/// thread that never starts.
struct Join {
  ThreadId thread;
};

/// The cells of an object that is created inside a round. Stores to them in that round are no
/// change, and a repeated round sets them back to their initial values.
struct Allocate {
  CellId first;
  std::uint32_t count;
};

struct Label {
  LabelId id;
};

/// Jumps forward if `condition` is not 0, or with `ifZero` if it is.
struct Jump {
  LabelId target;
  Operand condition = Value{1};
  bool ifZero = false;
};

/// Opens one unrolled round of a loop that may be idle. Rounds nest, and a Jump may leave one.
struct RoundStart {
  LabelId id;
};

/// Reached when the loop is about to go round again; what follows is the next round or a Cut.
///
/// The round is idle if `sameLocals` is not 0, it started no thread, and none of its stores changed a
/// Data cell that is older than the round. An idle round is repeated from its RoundStart, so a front
/// end that knows every round to be idle emits only one.
///
/// The checker never repeats a round. It drops the execution, since another one leaves that round
/// out, unless the round could repeat for ever: then the thread is stuck in it. A front end must
/// clear `sameLocals` where leaving the round out loses something, as it does the first time that a
/// round lets go of a monitor taken before the loop.
struct RoundEnd {
  LabelId id;
  /// Nothing was printed, and every local that is read later has the value it had at RoundStart.
  Operand sameLocals;
  /// The same for only those locals that steer the loop's exit or its shared accesses: with no change
  /// to memory either, the loop can go on for ever. If this is 0, not even an idle round is a hang.
  Operand sameControl;
  /// Being stuck here is a Hang for a loop, and a Deadlock inside a library call that blocks.
  End stuck = End::Hang;
};

/// Ends the thread with a failed assertion or an uncaught exception. It holds no monitor by then. End::Exit
/// is System.exit with a status other than 0, when no other thread runs.
struct Fail {
  End end;
  std::string message;  ///< "assertion failed", "NullPointerException".
};

/// The unrolling bound: nothing is known about what the thread does next.
struct Cut {
  std::string what;  ///< "loop", "recursion".
  /// Whether a larger Bounds::unroll moves it. If not, `what` is a whole sentence about the limit.
  bool deepens = true;
};

/// The rows of the mapping table.
enum class Operation : std::uint8_t {
  PlainLoad,
  AcquireLoad,
  VolatileLoad,
  PlainStore,
  ReleaseStore,
  VolatileStore,
  PlainUpdate,
  AcquireUpdate,
  ReleaseUpdate,
  VolatileUpdate,
  VolatileAddOrSwap,
  FullFence,
  ReleaseFence,
  AcquireFence,
  StoreStoreFence,
  MonitorEnter,
  MonitorExit,
  Freeze,
};

using Action = std::variant<Compute, Select, Choose, Load, Store, Update, Fence, Freeze, Lock, Unlock, Start,
                            Join, Allocate, Label, Jump, RoundStart, RoundEnd, Fail, Cut>;

struct Instruction {
  Action action;
  /// The innermost place in the user's own files: for library code, the call that led into it.
  Span span;
  /// After mapping, the row that produced it.
  std::optional<Operation> origin;
  /// The Load and the Store of one copy of a statement such as `n++` or `n = n + k` share a number that
  /// nothing else in the program has. It is 0 on every other instruction.
  std::uint32_t modification = 0;
};

using Code = std::vector<Instruction>;

/// For std::visit.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace jmm
