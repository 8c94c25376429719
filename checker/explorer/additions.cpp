#include "checker/explorer/additions.hpp"

#include "checker/explorer/races.hpp"

namespace jmm::explorer {
namespace {

using vm::Access;
using vm::Instruction;
using vm::Op;

/// Whether the load begins a statement like `n++` or `n -= k`, so that its value goes only into the store.
bool feedsSum(const Instruction* load) {
  const auto takes = [&load](std::initializer_list<Op> ops) {
    const bool fits = std::ranges::count(ops, load->op) > 0;
    load += fits ? 1 : 0;
    return fits;
  };
  if (!takes({Op::GetField, Op::GetStatic}) || !takes({Op::Constant, Op::Ldc, Op::Load})) return false;
  takes({Op::I2L});
  return takes({Op::IAdd, Op::LAdd, Op::ISub, Op::LSub}) && takes({Op::PutField, Op::PutStatic});
}

/// Whether the thread is in a call like `n.incrementAndGet();`.
bool dropsAtomicSum(const vm::Thread& thread) {
  constexpr std::array<std::string_view, 6> kSums{"incrementAndGet", "getAndIncrement", "decrementAndGet",
                                                  "getAndDecrement", "addAndGet",       "getAndAdd"};
  const vm::Method& method = *thread.top().method;
  if (thread.frames.size() < 2 || std::ranges::count(kSums, method.name) == 0 ||
      (method.holder->name != "java/util/concurrent/atomic/AtomicInteger" &&
       method.holder->name != "java/util/concurrent/atomic/AtomicLong"))
    return false;
  const Op next = thread.frames[thread.frames.size() - 2].at[1].op;
  return next == Op::Pop || next == Op::Pop2;
}

}  // namespace

bool Additions::isLock(vm::Ref object, vm::Cell cell) const {
  const vm::Class& type = vm_.heap.classOf(object);
  return cell == object + vm::kMonitor ? !(type.isHidden && type.super == nullptr)
                                       : &type == vm_.lockFields.unfair;
}

bool Additions::isGuarded(const Access& counter, Guard guard) {
  Guard& known = guards_.try_emplace(Races::keyOf(vm_.heap, counter), guard).first.value();
  if (known != guard) hasNews_ |= std::exchange(known, kNone) != kNone;
  return known != kNone;
}

bool Additions::begins(const Event& event) {
  const Access& access = event.access;
  if (!areSought_ || event.writes) return false;
  if (access.role == Access::Role::Waits && isLock(access.object, access.cell)) {
    lock_ = access;
  } else if (!access.isUpdate || !dropsAtomicSum(*vm_.turn.thread) || !isGuarded(access, kAtomic)) {
    return false;
  }
  since_ = log_.now();
  awaited_ = access.cell;
  return true;
}

bool Additions::extends(const Event& event) {
  const Access& access = event.access;
  if (awaited_ != 0) return event.writes && access.cell == std::exchange(awaited_, 0);
  if (!lock_) return false;
  if (access.cell == lock_->cell) {
    lock_.reset();
    return access.role == Access::Role::Frees;
  }
  if (event.bit == kNoBit) return access.role == Access::Role::Data;
  if (event.writes || !feedsSum(vm_.turn.thread->top().at)) return false;
  awaited_ = access.cell;
  return isGuarded(access, !vm_.heap.isYoung(lock_->object) ? lock_->cell
                           : lock_->object == access.object && lock_->cell == access.object + vm::kMonitor
                               ? kOwnMonitor
                               : kNone);
}

void Additions::note(Event& event) {
  if (held_.empty() || !extends(event)) {
    abandon();
    if (!begins(event)) return touched_.add(event.bit, event.writes);
  }
  held_.emplace_back(event.bit, event.writes);
  if (lock_ || awaited_ != 0) return;
  for (const auto& [bit, writes] : held_) touched_.addAddition(bit);
  held_.clear();
  log_.markAdditions(since_);
  event.isAddition = true;
}

void Additions::abandon() {
  for (const auto& [bit, writes] : held_) touched_.add(bit, writes);
  held_.clear();
  lock_.reset();
  awaited_ = 0;
}

void Additions::beginStep(bool areSought) {
  abandon();
  touched_ = {};
  areSought_ = areSought;
}

void Additions::touch(Bit bit, bool writes) {
  touched_.add(bit, writes);
  if (!writes) return;
  abandon();
  areSought_ = false;
}

}  // namespace jmm::explorer
