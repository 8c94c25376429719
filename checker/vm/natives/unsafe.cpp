// jdk.internal.misc.Unsafe. A field's offset is eight times its cell's, and an array's are those of HotSpot.
// Memory outside the heap can be allocated, as libraries do to probe the JVM, but not used.

#include "checker/vm/natives/atomics.hpp"
#include "checker/vm/natives/natives.hpp"
#include "checker/vm/support.hpp"

namespace jmm::vm {
namespace {

constexpr Slot kArrayBase = 16;
constexpr Slot kCellBytes = 8;

Place placeAt(Call& call, Ref object, Slot offset, char type) {
  Runtime& vm = call.vm;
  if (object == 0) {
    if (offset != kNextThreadId || type != 'J')
      throw Unsupported{"memory outside the heap, such as a direct buffer's,"};
    return {Access::toSignal(vm.world, kNextThreadId, Access::Role::Data), 'J'};
  }
  const Class& shape = vm.heap.classOf(object);
  if (shape.elementType != 0) {
    if (offset < kArrayBase || !fitsInArray(vm.heap, object, offset - kArrayBase, type))
      throw Unsupported{"Unsafe access past the ends of an array"};
    return placeInArray(vm.heap, object, offset - kArrayBase, type);
  }
  const auto index = static_cast<std::size_t>(offset / kCellBytes - kHeaderCells);
  const Field* field =
      offset % kCellBytes == 0 && index < shape.layout.size() ? shape.layout[index] : nullptr;
  if (field == nullptr || field->name.empty() || isReference(field->type()) != isReference(type) ||
      bytesIn(field->type()) != bytesIn(type)) {
    throw Unsupported{"Unsafe access to what is not a field of that type"};
  }
  vm.tallies.noteUse(*field);
  return {Access::to(*field, object), type};
}

/// (Unsafe, Object, long offset, operands...)
void access(Call& call) {
  const Atomic atomic = Atomic::unpack(call.method.detail);
  perform(call, atomic, placeAt(call, call.ref(1), call[2], atomic.type), call[4],
          call[4 + slotsOf(atomic.type)]);
}

Field& fieldIn(Call& call) { return call.vm.classes.fieldAt(call.vm.objects.get(call.ref(1), "slot")); }

void offsetOfField(Call& call) { call.returns(fieldIn(call).offset * kCellBytes); }

void offsetOfNamed(Call& call) {
  const Field* field = call.type(1).findField(call.text(2));
  if (field == nullptr) throw JavaError{"java/lang/InternalError", call.text(2)};
  call.returns(field->offset * kCellBytes);
}

void ensureInitialised(Call& call) {
  if (!call.type(1).isReady) call.continuesIn(call.vm.initialisation.procedureFor(call.type(1)), {call[1]});
}

void allocateInstance(Call& call) {
  Class& type = call.type(1);
  if (type.is(classfile::kAbstract) || type.is(classfile::kInterface) || type.name == "java/lang/Class") {
    throw JavaError{"java/lang/InstantiationException", type.name};
  }
  call.continuesIn(call.vm.classes.method(kVm, "whenInitialised"), {call[1], call.vm.objects.make(type)});
}

template <Fence kKind>
void fence(Call& call) {
  // Full fences have one order, so two of them do not commute.
  if (kKind == Fence::Full && call.vm.memory.stopsBefore(Access::toFence())) return call.stops();
  call.vm.memory.fence(kKind);
}

/// (Unsafe, Object, long offset, long bytes, byte value)
void setMemory(Call& call) {
  if (call[1] == 0) return;
  call.continuesIn(call.vm.classes.method("jmmcheck/vm/Wiring", "setBytes"),
                   {call[1], call[2], 0, call[4], 0, call[6]});
}

}  // namespace

void bindUnsafeAccess(Method& method) {
  const auto atomic = Atomic::parse(method.name);
  if (!atomic || atomic->type == 0 || !method.descriptor.starts_with("(Ljava/lang/Object;J")) return;
  method.native = access;
  method.detail = atomic->pack();
}

Bindings unsafeNatives() {
  return {
      {"jdk/internal/misc/Unsafe.objectFieldOffset0", offsetOfField},
      {"jdk/internal/misc/Unsafe.staticFieldOffset0", offsetOfField},
      {"jdk/internal/misc/Unsafe.objectFieldOffset1", offsetOfNamed},
      {"jdk/internal/misc/Unsafe.staticFieldBase0",
       [](Call& call) { call.returns(call.vm.objects.staticsOf(*fieldIn(call).holder)); }},
      {"jdk/internal/misc/Unsafe.arrayBaseOffset0", [](Call& call) { call.returns(kArrayBase); }},
      {"jdk/internal/misc/Unsafe.arrayIndexScale0",
       [](Call& call) { call.returns(static_cast<int>(bytesIn(call.type(1).elementType))); }},
      {"jdk/internal/misc/Unsafe.ensureClassInitialized0", ensureInitialised},
      {"jdk/internal/misc/Unsafe.shouldBeInitialized0",
       [](Call& call) { call.returns(!call.vm.initialisation.hasBegun(call.type(1))); }},
      {"jdk/internal/misc/Unsafe.allocateInstance", allocateInstance},
      {"jdk/internal/misc/Unsafe.allocateMemory0", [](Call& call) { call.returns(Slot{1} << 20); }},
      {"jdk/internal/misc/Unsafe.freeMemory0", doNothing},
      {"jdk/internal/misc/Unsafe.setMemory0", setMemory},
      {"jdk/internal/misc/Unsafe.fullFence", fence<Fence::Full>},
      {"jdk/internal/misc/Unsafe.loadFence", fence<Fence::Acquire>},
      {"jdk/internal/misc/Unsafe.storeFence", fence<Fence::Release>},
      {"jdk/internal/misc/Unsafe.loadLoadFence", fence<Fence::LoadLoad>},
      {"jdk/internal/misc/Unsafe.storeStoreFence", fence<Fence::StoreStore>},
      {"java/lang/invoke/VarHandle.loadLoadFence", fence<Fence::LoadLoad>},
      {"java/lang/invoke/VarHandle.storeStoreFence", fence<Fence::StoreStore>},
  };
}

}  // namespace jmm::vm
