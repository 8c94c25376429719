// java.lang.Object, String and the references that the collector would clear.

#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

void hashCode(Call& call) {
  if (call[0] == 0) return;
  call.vm.relyOn(Reliance::Hashes);
  call.vm.heap.raise(call.ref(0), Heap::kHashed);
  call.returns(call.vm.heap.serialOf(call.ref(0)));
}

void clone(Call& call) {
  Runtime& vm = call.vm;
  const Ref original = call.object(0);
  Class& type = vm.heap.classOf(original);
  if (!type.isA(vm.classes.load("java/lang/Cloneable"))) {
    throw JavaError{"java/lang/CloneNotSupportedException", classfile::binaryName(type.name)};
  }
  if (type.elementType == 0)
    return call.continuesIn(vm.adapters.copier(type), {original, vm.objects.make(type)});
  const Slot length = vm.heap.lengthOf(original);
  call.continuesIn(vm.classes.method("jmmcheck/vm/Wiring", "fill"),
                   {vm.objects.makeArray(type, length), original, length});
}

void notify(Call& call, bool all) {
  if (!call.vm.waits.holds(call.thread, call.object(0))) {
    throw JavaError{"java/lang/IllegalMonitorStateException", "current thread is not owner"};
  }
  if (!call.vm.waits.notify(call.ref(0), all, false)) call.stops();
}

/// (Object monitor, long nanos), where 0 is for ever. Returns whether it was interrupted.
void wait(Call& call) {
  // The JDK's own loops come through a spurious wake-up unchanged.
  Patience patience{true, call.isByProgram("java/lang/Object")};
  if (call[1] != 0) patience.nanos = call[1];
  const Access monitor = Access::toSignal(call.object(0), kMonitor, Access::Role::Waits);
  const Wake wake = call.vm.waits.waitIn(call.ref(0), monitor, patience);
  if (wake == Wake::NotYet) return call.stops();
  call.returns(wake == Wake::Notified);
}

Access referentOf(Call& call) {
  const Field& field = call.vm.classes.field("java/lang/ref/Reference", "referent");
  return Access::to(field, call.vm.objects.checked(call.ref(0), *field.holder));
}

void refersTo(Call& call) {
  const Access access = referentOf(call);
  if (call.vm.memory.stopsBefore(access)) return call.stops();
  call.returns(call.vm.memory.read(access) == call[1]);
}

void clear(Call& call) {
  const Access access = referentOf(call);
  if (call.vm.memory.stopsBefore(access)) return call.stops();
  call.vm.memory.write(access, 0);
}

void makeReference(Call& call) {
  if (call.isByProgram("java/lang/ref/")) call.vm.relyOn(Reliance::WeakReferences);
  call.declines();
}

}  // namespace

Bindings objectNatives() {
  return {
      {"java/lang/Object.<init>", doNothing},
      {"java/lang/Object.getClass", [](Call& call) { call.returns(&call.vm.heap.classOf(call.object(0))); }},
      {"java/lang/Object.hashCode", hashCode},
      {"java/lang/System.identityHashCode", hashCode},
      {"java/lang/Object.clone", clone},
      {"java/lang/Object.notify", [](Call& call) { notify(call, false); }},
      {"java/lang/Object.notifyAll", [](Call& call) { notify(call, true); }},
      {"jmmcheck/vm/Threads.waitOn", wait},
      {"java/lang/String.intern", [](Call& call) { call.returns(call.vm.objects.intern(call.ref(0))); }},
      {"java/lang/StringUTF16.isBigEndian", doNothing},
      {"java/lang/ref/Reference.<init>(Ljava/lang/Object;Ljava", makeReference},
      {"java/lang/ref/Reference.refersTo0", refersTo},
      {"java/lang/ref/PhantomReference.refersTo0", refersTo},
      {"java/lang/ref/Reference.clear0", clear},
      {"java/lang/ref/PhantomReference.clear0", clear},
      {"java/lang/ref/Reference.waitForReferenceProcessing", doNothing},
      {"java/lang/ref/Finalizer.isFinalizationEnabled", doNothing},
  };
}

}  // namespace jmm::vm
