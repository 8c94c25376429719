#include "checker/explorer/classes/reading.hpp"

#include <algorithm>

#include "checker/explorer/naming.hpp"
#include "checker/vm/call.hpp"

namespace jmm::explorer::classes {
namespace {

using namespace vm;

void valueOf(Call& call) {
  if (const auto text = textOfValue(call.vm, call.ref(0))) call.returns(call.vm.objects.makeString(*text));
}

void printsItself(Call& call) {
  const Class& type = call.vm.heap.classOf(call.object(0));
  const auto isIn = [&](std::string_view start) { return type.name.starts_with(start); };
  const std::initializer_list<std::string_view> starts{"java/lang/StringB",
                                                       "java/math/",
                                                       "java/net/URI",
                                                       "java/time/",
                                                       "java/util/BitSet",
                                                       "java/util/Date",
                                                       "java/util/Locale",
                                                       "java/util/Optional",
                                                       "java/util/UUID",
                                                       "java/util/concurrent/atomic/AtomicBoolean",
                                                       "java/util/concurrent/atomic/AtomicInteger",
                                                       "java/util/concurrent/atomic/AtomicLong",
                                                       "java/util/concurrent/atomic/Double",
                                                       "java/util/concurrent/atomic/Long"};
  call.returns(std::ranges::any_of(starts, isIn));
}

void isGuarded(Call& call) {
  for (const Class* type : call.vm.heap.classOf(call.object(0)).ancestors) {
    for (const Method& method : type->methods) {
      if (type->origin != Origin::Jdk && method.is(classfile::kSynchronized) &&
          !method.is(classfile::kStatic))
        call.returns(true);
    }
  }
}

/// An object with a lock of its own changes its fields under that, which no caller holds.
std::vector<const Field*> readableFields(const Heap& heap, Ref object) {
  std::vector<const Field*> fields = heap.classOf(object).layout;
  const bool hasLock = std::ranges::any_of(fields, [&](const Field* field) {
    const Ref held = isReference(field->type()) ? heap.referenceAt(object + field->offset) : 0;
    return field->descriptor.starts_with("Ljava/util/concurrent/locks/") ||
           (held != 0 && field->is(classfile::kFinal) && heap.classOf(held).name == "java/lang/Object");
  });
  std::erase_if(fields, [&](const Field* field) {
    const bool isFixed = field->is(classfile::kFinal) &&
                         (!isReference(field->type()) || field->descriptor.starts_with("Ljava/lang/"));
    return field->holder->origin == Origin::Jdk || field->holder->isHidden || (hasLock && !isFixed);
  });
  return fields;
}

void fieldOf(Call& call) {
  const std::vector<const Field*> fields = readableFields(call.vm.heap, call.object(0));
  call.returns(call[1] < std::ssize(fields) ? Slot{fields[call[1]]->id} : Slot{-1});
}

void hidesField(Call& call) {
  const Heap& heap = call.vm.heap;
  call.returns(readableFields(heap, call.object(0)).size() < heap.classOf(call.ref(0)).layout.size());
}

}  // namespace

std::optional<std::string> textOfValue(const Runtime& vm, Ref object) {
  if (object == 0) return "null";
  const Class& type = vm.heap.classOf(object);
  if (type.name == "java/lang/String") return '"' + vm.objects.textOf(object) + '"';
  if (type.name == "java/lang/Class") return vm.objects.classIn(object).name + ".class";
  if (vm.objects.typeInBox(object) != 0 || (type.depth > 1 && type.ancestors[1]->name == "java/lang/Enum"))
    return describeValue(vm, 'L', object);
  return std::nullopt;
}

void bindOwn(Runtime& vm, std::string_view holder, std::string_view name, Native native) {
  Method& method = vm.classes.method(holder, name);
  method.native = native;
  method.bound = true;
}

void bindContents(Runtime& vm) {
  constexpr std::string_view kContents = "jmmcheck/vm/Contents";
  bindOwn(vm, kContents, "valueOf", valueOf);
  bindOwn(vm, kContents, "printsItself", printsItself);
  bindOwn(vm, kContents, "isGuarded", isGuarded);
  bindOwn(vm, kContents, "fieldOf", fieldOf);
  bindOwn(vm, kContents, "hidesField", hidesField);
  bindOwn(vm, kContents, "notePartlyRead", [](Call& call) { call.vm.scenarios(call); });
  bindOwn(vm, kContents, "typeOf", [](Call& call) {
    call.returns(call.vm.objects.makeString(simpleName(call.vm.heap.classOf(call.object(0)))));
  });
  bindOwn(vm, kContents, "nameOf", [](Call& call) {
    call.returns(call.vm.objects.makeString(call.vm.classes.fieldAt(call[0]).name));
  });
}

}  // namespace jmm::explorer::classes
