// System.arraycopy and java.lang.reflect.Array.

#include <fmt/format.h>

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

const Class& arrayClassOf(Call& call, std::size_t slot, const char* error) {
  const Class& type = call.vm.heap.classOf(call.object(slot));
  if (type.elementType == 0) throw JavaError{error, "Argument is not an array"};
  return type;
}

// A copy is one step, unless some element has to be a step of its own, or a store may fail part of the way.
void arraycopy(Call& call) {
  Runtime& vm = call.vm;
  const Class& fromType = arrayClassOf(call, 0, "java/lang/ArrayStoreException");
  const Class& toType = arrayClassOf(call, 2, "java/lang/ArrayStoreException");
  const bool isRef = isReference(fromType.elementType);
  if (isRef ? !isReference(toType.elementType) : &fromType != &toType) {
    throw JavaError{"java/lang/ArrayStoreException", "arraycopy: type mismatch"};
  }
  const Ref from = call.ref(0);
  const Ref to = call.ref(2);
  const Slot count = call[4];
  if (call[1] < 0 || call[3] < 0 || count < 0 || count > vm.heap.lengthOf(from) - call[1] ||
      count > vm.heap.lengthOf(to) - call[3]) {
    throw JavaError{
        "java/lang/ArrayIndexOutOfBoundsException",
        fmt::format("arraycopy: {} elements from {} to {} are out of bounds", count, call[1], call[3])};
  }
  Access source{from, static_cast<Cell>(from + kHeaderCells + call[1]), vm.heap.elementsOf(from),
                fromType.elementType};
  Access target{to, static_cast<Cell>(to + kHeaderCells + call[3]), vm.heap.elementsOf(to),
                toType.elementType};
  const auto isStorable = [&](Slot value) {
    return value == 0 || vm.heap.classOf(Ref(value)).isA(*toType.element);
  };
  const Slot* first = vm.heap.address(source.cell);
  if (vm.memory.needsOwnStep(source) || vm.memory.needsOwnStep(target, true) ||
      (vm.memory.hasHistory(source.variable) && vm.heap.isShared(from)) ||
      (!fromType.isA(toType) && !std::all_of(first, first + count, isStorable))) {
    return call.continuesIn(vm.classes.method("jmmcheck/vm/Wiring", "copyEach"),
                            {from, call[1], to, call[3], count});
  }
  // Only the head of a step is free of conflicts, and a copy is more than one access.
  vm.turn.endHead();
  const bool backwards = target.cell > source.cell;
  const bool isFollowed =
      vm.memory.followsRead(source.variable, from) || vm.memory.followsWrite(target.variable, to);
  source.cell += backwards ? count - 1 : 0;
  target.cell += backwards ? count - 1 : 0;
  for (Slot left = count, step = backwards ? -1 : 1; left > 0;
       --left, source.cell += step, target.cell += step) {
    if (isFollowed) {
      vm.memory.write(target, vm.memory.read(source));
    } else {
      vm.heap.set(target.cell, vm.heap[source.cell], isRef);
    }
  }
}

void newArray(Call& call) {
  Class& element = call.type(0);
  if (element.primitive == 'V' || element.name.find_first_not_of('[') >= 255) {
    throw JavaError{"java/lang/IllegalArgumentException", ""};
  }
  call.returns(call.vm.objects.makeArray(call.vm.classes.arrayOf(element), call[1]));
}

void getLength(Call& call) {
  arrayClassOf(call, 0, "java/lang/IllegalArgumentException");
  call.returns(call.vm.heap.lengthOf(call.ref(0)));
}

}  // namespace

Bindings arrayNatives() {
  return {
      {"java/lang/System.arraycopy", arraycopy},
      {"java/lang/reflect/Array.newArray", newArray},
      {"java/lang/reflect/Array.getLength", getLength},
  };
}

}  // namespace jmm::vm
