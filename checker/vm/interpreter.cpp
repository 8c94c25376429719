#include "checker/vm/interpreter.hpp"

#include <fmt/format.h>

#include <array>

#include "checker/vm/arithmetic.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using Next = Calls::Next;

std::int32_t distanceFor(const Cases& cases, Slot key) {
  const auto found =
      std::ranges::lower_bound(cases.distances, key, {}, [](const auto& one) { return Slot{one.first}; });
  return found != cases.distances.end() && found->first == key ? found->second : cases.otherwise;
}

void shuffle(Op op, Slot* s) {
  const Shuffle how = shuffleOf(op);
  std::array<Slot, 4> popped{};
  s -= how.pops;
  std::copy_n(s, how.pops, popped.begin());
  for (const char digit : how.pushes) *s++ = popped[digit - '0'];
}

[[noreturn]] void throwBadCast(const Class& from, const Class& to) {
  throw JavaError{"java/lang/ClassCastException",
                  fmt::format("class {} cannot be cast to class {}", classfile::binaryName(from.name),
                              classfile::binaryName(to.name))};
}

Ref nonNull(Slot object) {
  if (object == 0) throwNull();
  return static_cast<Ref>(object);
}

}  // namespace

Stop Interpreter::run(std::uint64_t lastTick) { return guarded<false>(lastTick); }
Stop Interpreter::runOneInstruction() { return guarded<true>(0); }

template <bool kSingle>
Stop Interpreter::guarded(std::uint64_t lastTick) {
  for (;;) {
    try {
      return execute<kSingle>(lastTick);
    } catch (const JavaError& error) {
      calls_.raise(error);
      if (kSingle) return Stop::Inspect;
    }
  }
}

bool Interpreter::load(const Access& access, Slot& value) {
  if (vm_.memory.stopsBefore(access)) return false;
  value = vm_.memory.read(access);
  return true;
}

bool Interpreter::store(const Access& access, Slot value) {
  if (vm_.memory.stopsBefore(access, true)) return false;
  vm_.memory.write(access, value);
  return true;
}

inline Ref Interpreter::ownerOf(const Field& field, Slot object) const {
  const Ref owner = nonNull(object);
  return vm_.heap.classOf(owner).extends(*field.holder) ? owner : vm_.objects.checked(owner, *field.holder);
}

inline Cell Interpreter::elementAt(Op op, Slot array, Slot index) const {
  const Ref object = nonNull(array);
  const char type = vm_.heap.classOf(object).elementType;
  const char wanted = "IJFDLBCS"[static_cast<int>(op) -
                                 static_cast<int>(isElementLoad(op) ? Op::IntElement : Op::SetIntElement)];
  if (type != wanted && type != (wanted == 'L' ? '[' : wanted == 'B' ? 'Z' : wanted)) {
    throw Unlinkable{"the bytecode uses an object as an array of another type"};
  }
  const std::uint32_t length = vm_.heap.lengthOf(object);
  if (static_cast<std::uint64_t>(index) >= length) {
    throw JavaError{"java/lang/ArrayIndexOutOfBoundsException",
                    fmt::format("Index {} out of bounds for length {}", index, length)};
  }
  return object + kHeaderCells + static_cast<Cell>(index);
}

Access Interpreter::accessTo(Ref array, Cell cell) const {
  return {array, cell, vm_.heap.elementsOf(array), vm_.heap.classOf(array).elementType};
}

Ref Interpreter::makeArrays(const Class& type, std::span<const Slot> lengths) {
  const Ref array = vm_.objects.makeArray(
      type, std::min(lengths[0], std::ranges::min(lengths) < 0 ? std::ranges::min(lengths) : lengths[0]));
  for (Cell i = 0; lengths.size() > 1 && i < lengths[0]; ++i) {
    const Ref inner = makeArrays(*type.element, lengths.subspan(1));
    vm_.heap.preset(array + kHeaderCells + i, inner);
  }
  return array;
}

// Each instruction knows the height of its stack, so there is no stack pointer: `s` is just above the
// operands. An instruction that stops or throws has changed nothing, and its frame still points at it.
template <bool kSingle>
Stop Interpreter::execute(std::uint64_t lastTick) {
  Thread& thread = *vm_.turn.thread;
  Heap& heap = vm_.heap;
  Memory& memory = vm_.memory;
  for (bool first = true;; first = false) {
    if (thread.frames.empty()) return Stop::Ended;
    Frame& frame = thread.top();
    if (kSingle ? !first : vm_.inspectsProgram && frame.method->holder->origin != Origin::Jdk)
      return Stop::Inspect;
    if (!kSingle && vm_.turn.ticks >= lastTick) return Stop::Tired;
    Slot* const locals = &thread.slots[frame.base];
    Next next = Next::Proceed;
    for (Instruction* at = frame.at; next == Next::Proceed;) {
      frame.at = at;
      if (kSingle && !std::exchange(first, false)) return Stop::Inspect;
      Instruction& one = *at++;
      Slot* const s = locals + one.top;
      const auto jump = [&](bool taken, std::int32_t distance) __attribute__((always_inline)) {
        if (!taken) return;
        at = &one + distance;
        if (distance > 0 || ++vm_.turn.ticks < lastTick) return;
        frame.at = at;
        next = Next::OtherFrame;
      };
      const auto branch = [&](bool taken) __attribute__((always_inline)) { jump(taken, one.operand); };
      // False if the instruction has to be looked at again.
      const auto isLinked = [&]() __attribute__((always_inline)) {
        if (one.linked) [[likely]]
          return true;
        vm_.linker.link(*frame.method, one);
        at = &one;
        first = true;
        return false;
      };
      const auto isReady = [&](Class & type) __attribute__((always_inline)) {
        return type.isReady || (next = calls_.initialise(type)) == Next::Proceed;
      };
      const auto get = [&](const Field& field, Ref owner, Slot& value) __attribute__((always_inline)) {
        if (!memory.followsRead(field.variable, owner)) {
          if (memory.overhears()) memory.noteUnfollowed(Access::to(field, owner), false);
          value = heap[owner + field.offset];
        } else if (!load(Access::to(field, owner), value)) {
          next = Next::Stop;
        }
      };
      const auto put = [&](const Field& field, Ref owner, Slot value) __attribute__((always_inline)) {
        if (memory.followsWrite(field.variable, owner)) {
          if (!store(Access::to(field, owner), value)) next = Next::Stop;
          return;
        }
        if (memory.overhears()) memory.noteUnfollowed(Access::to(field, owner), true);
        if (field.isTally) return heap.setUnhashed(owner + field.offset, value);
        heap.set(owner + field.offset, value, isReference(field.type()));
      };
      const auto call = [&](Method & method) __attribute__((always_inline)) {
        next = calls_.invoke(method);
        if (next != Next::Proceed || !vm_.inspectsProgram) return;
        frame.at = at;
        next = Next::OtherFrame;
      };
      switch (one.op) {
        case Op::Nop:
        case Op::Pop:
        case Op::Pop2:
        case Op::I2L: break;
        case Op::Constant: s[0] = one.constant; break;
        case Op::Ldc:
        case Op::InvokeInterface:
        case Op::InvokeDynamic: isLinked(); break;
        case Op::Load: s[0] = locals[one.operand]; break;
        case Op::Store: locals[one.operand] = s[-1]; break;
        case Op::StoreWide: locals[one.operand] = s[-2]; break;
        case Op::Increment:
          locals[one.operand] =
              static_cast<std::int32_t>(static_cast<std::uint64_t>(locals[one.operand]) + one.constant);
          break;
        case Op::Dup: s[0] = s[-1]; break;
        case Op::DupX1:
        case Op::DupX2:
        case Op::Dup2:
        case Op::Dup2X1:
        case Op::Dup2X2:
        case Op::Swap: shuffle(one.op, s); break;
        case Op::IAdd: compute(Op::IAdd, s); break;
        case Op::ISub: compute(Op::ISub, s); break;
        case Op::IAnd: compute(Op::IAnd, s); break;

        case Op::IfEq:
        case Op::IfNull: branch(s[-1] == 0); break;
        case Op::IfNe:
        case Op::IfNotNull: branch(s[-1] != 0); break;
        case Op::IfLt: branch(s[-1] < 0); break;
        case Op::IfGe: branch(s[-1] >= 0); break;
        case Op::IfGt: branch(s[-1] > 0); break;
        case Op::IfLe: branch(s[-1] <= 0); break;
        case Op::IfCmpEq:
        case Op::IfSame: branch(s[-2] == s[-1]); break;
        case Op::IfCmpNe:
        case Op::IfNotSame: branch(s[-2] != s[-1]); break;
        case Op::IfCmpLt: branch(s[-2] < s[-1]); break;
        case Op::IfCmpGe: branch(s[-2] >= s[-1]); break;
        case Op::IfCmpGt: branch(s[-2] > s[-1]); break;
        case Op::IfCmpLe: branch(s[-2] <= s[-1]); break;
        case Op::Goto: branch(true); break;
        case Op::Switch: jump(true, distanceFor(frame.method->code->switches[one.operand], s[-1])); break;

        case Op::GetStatic:
          if (isLinked() && isReady(*one.field->holder)) get(*one.field, one.field->holder->statics, s[0]);
          break;
        case Op::PutStatic:
          if (!isLinked() || !isReady(*one.field->holder)) break;
          put(*one.field, one.field->holder->statics, s[-slotsOf(one.field->type())]);
          break;
        case Op::GetField:
          if (isLinked()) get(*one.field, ownerOf(*one.field, s[-1]), s[-1]);
          break;
        case Op::PutField: {
          if (!isLinked()) break;
          const Slot* value = s - slotsOf(one.field->type());
          const Ref owner = ownerOf(*one.field, value[-1]);
          put(*one.field, owner, *value);
          if (one.field->is(classfile::kFinal) && next == Next::Proceed) frame.frozen = owner;
          break;
        }

        case Op::IntElement:
        case Op::LongElement:
        case Op::FloatElement:
        case Op::DoubleElement:
        case Op::RefElement:
        case Op::ByteElement:
        case Op::CharElement:
        case Op::ShortElement: {
          const Cell cell = elementAt(one.op, s[-2], s[-1]);
          const auto array = static_cast<Ref>(s[-2]);
          if (!memory.followsRead(heap.elementsOf(array), array)) {
            s[-2] = heap[cell];
          } else if (!load(accessTo(array, cell), s[-2])) {
            next = Next::Stop;
          }
          break;
        }
        case Op::SetIntElement:
        case Op::SetLongElement:
        case Op::SetFloatElement:
        case Op::SetDoubleElement:
        case Op::SetRefElement:
        case Op::SetByteElement:
        case Op::SetCharElement:
        case Op::SetShortElement: {
          const Slot* value = s - (one.op == Op::SetLongElement || one.op == Op::SetDoubleElement ? 2 : 1);
          const Cell cell = elementAt(one.op, value[-2], value[-1]);
          const auto array = static_cast<Ref>(value[-2]);
          const Class& type = heap.classOf(array);
          const bool isRef = one.op == Op::SetRefElement;
          if (isRef && *value != 0 && !heap.classOf(static_cast<Ref>(*value)).isA(*type.element)) {
            throw JavaError{"java/lang/ArrayStoreException",
                            classfile::binaryName(heap.classOf(static_cast<Ref>(*value)).name)};
          }
          if (!memory.followsWrite(heap.elementsOf(array), array)) {
            heap.set(cell, narrow(type.elementType, *value), isRef);
          } else if (!store(accessTo(array, cell), narrow(type.elementType, *value))) {
            next = Next::Stop;
          }
          break;
        }
        case Op::ArrayLength:
          if (heap.classOf(nonNull(s[-1])).elementType == 0)
            throw Unlinkable{"the bytecode takes an object's length"};
          s[-1] = heap.lengthOf(static_cast<Ref>(s[-1]));
          break;

        case Op::InvokeVirtual: {
          if (!isLinked()) break;
          Class& receiver = heap.classOf(nonNull(s[-one.method->argumentSlots]));
          if (one.cache.receiver != &receiver) one.cache = {&receiver, &receiver.select(*one.method)};
          call(*one.cache.target);
          break;
        }
        case Op::InvokeSpecial:
          if (!isLinked()) break;
          nonNull(s[-one.method->argumentSlots]);
          call(*one.method);
          break;
        case Op::InvokeStatic:
          if (isLinked()) call(*one.method);
          break;
        case Op::Return:
        case Op::ReturnValue:
          next = calls_.leave(one.op == Op::ReturnValue) ? Next::OtherFrame : Next::Stop;
          break;
        case Op::Throw:
          calls_.unwind(nonNull(s[-1]));
          next = Next::OtherFrame;
          break;

        case Op::New:
          if (isLinked() && isReady(*one.type)) s[0] = vm_.objects.make(*one.type);
          break;
        case Op::NewPrimitiveArray:
        case Op::NewArray:
          if (isLinked()) s[-1] = vm_.objects.makeArray(*one.type, s[-1]);
          break;
        case Op::NewArrays:
          if (isLinked()) s[-one.operand] = makeArrays(*one.type, {s - one.operand, s});
          break;
        case Op::CheckCast:
          if (s[-1] != 0 && isLinked() && !heap.classOf(static_cast<Ref>(s[-1])).isA(*one.type)) {
            throwBadCast(heap.classOf(static_cast<Ref>(s[-1])), *one.type);
          }
          break;
        case Op::InstanceOf:
          if (s[-1] != 0 && isLinked()) s[-1] = heap.classOf(static_cast<Ref>(s[-1])).isA(*one.type) ? 1 : 0;
          break;
        case Op::MonitorEnter:
          if (!vm_.waits.enterMonitor(nonNull(s[-1]), *frame.method->holder)) next = Next::Stop;
          break;
        case Op::MonitorExit:
          if (!vm_.waits.tryExitMonitor(nonNull(s[-1]))) next = Next::Stop;
          break;
        default: compute(one.op, s);
      }
    }
    if (next == Next::Stop) return Stop::Switch;
  }
}

}  // namespace jmm::vm
