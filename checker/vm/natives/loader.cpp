// Class loaders and modules. The JDK's loaders find that the machine has loaded each class already.

#include "checker/vm/natives/natives.hpp"
#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

Class* named(Call& call, std::size_t slot) {
  const std::string name = call.text(slot);
  const std::string internal = classfile::internalName(name);
  return name.find('/') != std::string::npos || isOwnName(internal) ? nullptr
                                                                    : call.vm.classes.find(internal);
}

void findLoadedBy(Call& call, Ref loader, std::size_t name) {
  Class* found = named(call, name);
  if (found != nullptr && call.vm.objects.getRef(call.vm.objects.mirrorOf(*found), "classLoader") == loader) {
    call.returns(found);
  }
}

/// The bytes, their offset and their length start at `kSlot`.
template <std::size_t kSlot, std::size_t kLoader>
void defineClass(Call& call) {
  const std::string bytes = call.vm.objects.bytesOf(call.ref(kSlot));
  if (call[kSlot + 1] < 0 || call[kSlot + 2] < 0 || call[kSlot + 2] > std::ssize(bytes) - call[kSlot + 1]) {
    throw JavaError{"java/lang/ArrayIndexOutOfBoundsException", ""};
  }
  Runtime& vm = call.vm;
  const Ref mirror =
      vm.objects.mirrorOf(vm.classes.defineFor(bytes.substr(call[kSlot + 1], call[kSlot + 2])));
  vm.memory.share(call.ref(kLoader));
  vm.objects.putRef(mirror, "classLoader", call.ref(kLoader));
  call.returns(mirror);
}

void defineModule(Call& call) {
  Runtime& vm = call.vm;
  if (vm.isBooted) return;
  const Ref packages = vm.objects.checked(call.ref(4), vm.classes.load("[Ljava/lang/Object;"));
  for (Cell i = 0; i < vm.heap.lengthOf(packages); ++i) {
    const std::string name = vm.objects.textOf(vm.heap.referenceAt(packages + kHeaderCells + i));
    vm.objects.assignModule(classfile::internalName(name), call.ref(0));
  }
}

/// (String module, String path)
void readResource(Call& call) {
  const auto bytes = call.vm.classes.path().jdk().read(call.text(0), call.text(1));
  if (bytes) call.returns(call.vm.objects.makeBytes(bytes->data));
}

}  // namespace

Bindings loaderNatives() {
  return {
      {"jmmcheck/vm/Reflection.find", [](Call& call) { call.returns(named(call, 0)); }},
      {"jmmcheck/vm/Files.readResource", readResource},
      {"jmmcheck/vm/Wiring.setUnnamedModule",
       [](Call& call) { call.vm.objects.assignModule("", call.object(0)); }},
      {"java/lang/ClassLoader.findBootstrapClass", [](Call& call) { findLoadedBy(call, 0, 0); }},
      {"java/lang/ClassLoader.findLoadedClass0", [](Call& call) { findLoadedBy(call, call.ref(0), 1); }},
      {"java/lang/ClassLoader.defineClass1", defineClass<2, 0>},
      {"java/lang/ClassLoader.defineClass0",
       [](Call&) { throw Unsupported{"defining a class through a Lookup"}; }},
      {"java/lang/Module.defineModule0", defineModule},
      {"java/lang/Module.addReads0", doNothing},
      {"java/lang/Module.addExports0", doNothing},
      {"java/lang/Module.addExportsToAll0", doNothing},
      {"java/lang/Module.addExportsToAllUnnamed0", doNothing},
      {"jdk/internal/loader/BootLoader.setBootLoaderUnnamedModule0", doNothing},
      {"jdk/internal/loader/BootLoader.loadLibrary", doNothing},
      {"jdk/internal/misc/Unsafe.defineClass0", defineClass<2, 5>},
  };
}

}  // namespace jmm::vm
