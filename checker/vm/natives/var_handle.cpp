// java.lang.invoke.VarHandle. A handle is an object of a class of the machine's own, and each call of an
// access method is a native with that call's types, so none of the JDK's method handles are needed.

#include <fmt/format.h>

#include "checker/vm/natives/atomics.hpp"
#include "checker/vm/natives/natives.hpp"
#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

constexpr std::string_view kHandleClass = "jmmcheck/vm/Handle";
constexpr const char* kWrongType = "java/lang/invoke/WrongMethodTypeException";

enum class Target : std::uint8_t { Field, Element, LittleEndianView, BigEndianView };

Class& handleClass(Runtime& vm) {
  if (Class* known = vm.classes.find(kHandleClass)) return *known;
  ClassWriter out(std::string(kHandleClass), "java/lang/invoke/VarHandle");
  out.addField("target", "I", kFinal);
  out.addField("id", "I", kFinal);
  for (const bool isExact : {false, true}) {
    out.begin(isExact ? "withInvokeExactBehavior" : "withInvokeBehavior", "()Ljava/lang/invoke/VarHandle;",
              kPublic);
    out.load(-1);
    out.pushInt(isExact ? 1 : 0);
    out.emit(Op::InvokeStatic, {"jmmcheck/vm/Handles", "copyOf", "(Ljava/lang/Object;Z)Ljava/lang/Object;"});
    out.end();
  }
  return vm.classes.define(out.finish(), Origin::Jdk, true);
}

/// `id` is a field's, or an array class's.
Ref makeHandle(Runtime& vm, Target target, std::uint32_t id) {
  const Ref handle = vm.objects.make(handleClass(vm));
  vm.objects.put(handle, "target", static_cast<Slot>(target));
  vm.objects.put(handle, "id", id);
  return handle;
}

/// (VarHandle, boolean isExact)
void copyHandle(Call& call) {
  Objects& objects = call.vm.objects;
  if (objects.get(call.ref(0), "exact") == call[1]) return call.returns(call[0]);
  const Ref copy = objects.make(handleClass(call.vm));
  for (const char* field : {"target", "id"}) objects.put(copy, field, objects.get(call.ref(0), field));
  objects.put(copy, "exact", call[1]);
  call.returns(copy);
}

/// The call's receiver is a Lookup. The JDK's own classes ask only for what they may.
void returnHandle(Call& call, Class& owner, Field& field) {
  Runtime& vm = call.vm;
  const Ref handle = makeHandle(vm, Target::Field, field.id);
  if (call.thread.top().method->holder->origin != Origin::Jdk) {
    return call.continuesIn(
        vm.classes.method("jmmcheck/vm/Handles", "granted"),
        {call[0], vm.objects.mirrorOf(owner), vm.objects.mirrorOf(*field.holder), field.access, handle});
  }
  if (!field.is(kStatic)) return call.returns(handle);
  call.continuesIn(vm.classes.method(kVm, "whenInitialised"), {vm.objects.mirrorOf(*field.holder), handle});
}

/// (Lookup, Class holder, String name, Class type)
void findHandle(Call& call) {
  const std::string name = call.text(2);
  Field* field = call.type(1).findField(name, call.type(3).descriptor());
  if (field == nullptr) throw JavaError{"java/lang/NoSuchFieldException", "no such field: " + name};
  if (field->is(kStatic) != (call.method.name == "findStaticVarHandle")) {
    throw JavaError{"java/lang/IllegalAccessException", "no such field: " + name};
  }
  returnHandle(call, call.type(1), *field);
}

void makeArrayHandle(Call& call, Target target) {
  if (call.type(0).elementType == 0) throw JavaError{"java/lang/IllegalArgumentException", "not an array"};
  call.returns(makeHandle(call.vm, target, call.type(0).id));
}

void makeView(Call& call) {
  const bool isBig = call.vm.objects.textOf(call.vm.objects.getRef(call.ref(1), "name")) == "BIG_ENDIAN";
  makeArrayHandle(call, isBig ? Target::BigEndianView : Target::LittleEndianView);
}

/// A widening conversion between primitive types. Nothing if there is none.
std::optional<Slot> widened(char from, char to, Slot value) {
  constexpr std::string_view kOrder = "BSIJFD";
  if (from == to) return value;
  const std::size_t rank = kOrder.find(from == 'C' ? 'S' : from);
  if (rank == std::string_view::npos || kOrder.find(to, rank + 1) == std::string_view::npos)
    return std::nullopt;
  if (to == 'F') return bitsOf(static_cast<float>(value));
  if (to == 'D')
    return bitsOf(from == 'F' ? static_cast<double>(asFloat(value)) : static_cast<double>(value));
  return value;
}

/// One call of an access method.
class Invocation {
 public:
  explicit Invocation(Call& call)
      : call_(call),
        vm_(call.vm),
        atomic_(Atomic::unpack(call.method.detail)),
        rest_(call.method.descriptor.substr(1)) {}

  void run() {
    const Ref handle = call_.object(0);
    const Class& shape = vm_.heap.classOf(handle);
    if (shape.name != kHandleClass) throw Unsupported{"this kind of VarHandle"};
    const auto target = static_cast<Target>(vm_.heap[handle + shape.fields[0].offset]);
    const auto id = static_cast<std::size_t>(vm_.heap[handle + shape.fields[1].offset]);
    isExact_ = vm_.objects.get(handle, "exact") != 0;
    const Place place =
        target == Target::Field ? inField(vm_.classes.fieldAt(Slot(id))) : inArray(id, target);
    const bool isArithmetic =
        atomic_.kind == Atomic::Kind::Add ? place.type != 'Z' : place.type != 'F' && place.type != 'D';
    if (atomic_.kind >= Atomic::Kind::Add && (isReference(place.type) || !isArithmetic))
      throwUnsupportedMode();
    std::array<Slot, 2> operands{};
    for (std::size_t i = 0; i < atomic_.operands(); ++i) operands.at(i) = take(valueType_);
    if (!rest_.starts_with(')')) throw JavaError{kWrongType, "too many arguments for this VarHandle"};
    const bool isTest = atomic_.kind == Atomic::Kind::Cas || atomic_.kind == Atomic::Kind::WeakCas;
    if (isExact_ && rest_.substr(1) != (isTest ? "Z" : atomic_.kind == Atomic::Kind::Set ? "V" : valueType_))
      throwInexact();
    perform(call_, atomic_, place, operands[0], operands[1]);
    if (call_.end != Call::End::Returns || call_.method.result == 'V') return;
    give(isTest ? 'Z' : atomic_.kind == Atomic::Kind::Set ? 'L' : place.type, rest_.substr(1));
  }

 private:
  [[noreturn]] static void throwUnsupportedMode() {
    throw JavaError{"java/lang/UnsupportedOperationException", ""};
  }

  [[noreturn]] static void throwInexact() {
    throw JavaError{kWrongType, "the call's type is not the handle's"};
  }

  Place inField(Field& field) {
    if (field.member == nullptr) throw Unlinkable{"a VarHandle was forged"};
    valueType_ = field.descriptor;
    vm_.tallies.noteUse(field);
    if (field.is(kFinal) && atomic_.kind != Atomic::Kind::Get) throwUnsupportedMode();
    const Ref owner = field.is(kStatic) ? vm_.objects.staticsOf(*field.holder) : takeObject(*field.holder);
    return {Access::to(field, owner), field.type()};
  }

  Place inArray(std::size_t id, Target target) {
    if (id >= vm_.classes.size() || vm_.classes.at(id).elementType == 0)
      throw Unlinkable{"a VarHandle was forged"};
    const Class& type = vm_.classes.at(id);
    valueType_ = std::string_view(type.name).substr(1);
    const Ref array = takeObject(target == Target::Element ? type : vm_.classes.load("[B"));
    const Slot index = take("I");
    if (target == Target::Element) {
      if (index < 0 || index >= vm_.heap.lengthOf(array)) {
        throw JavaError{"java/lang/ArrayIndexOutOfBoundsException",
                        fmt::format("Index {} out of bounds for length {}", index, vm_.heap.lengthOf(array))};
      }
      storable_ = vm_.heap.classOf(array).element;
    }
    const auto scale = static_cast<Slot>(target == Target::Element ? bytesIn(type.elementType) : 1);
    Place place = placeInArray(vm_.heap, array, index * scale, type.elementType);
    place.isBigEndian = target == Target::BigEndianView;
    return place;
  }

  /// The next argument and the first letter of its type.
  std::pair<Slot, char> next() {
    if (rest_.starts_with(')')) throw JavaError{kWrongType, "too few arguments for this VarHandle"};
    const char type = rest_[0];
    rest_.remove_prefix(rest_.find_first_not_of('['));
    rest_.remove_prefix(rest_[0] == 'L' ? rest_.find(';') + 1 : 1);
    return {call_[std::exchange(slot_, slot_ + slotsOf(type))], type};
  }

  Ref cast(Slot value, const Class& type, const char* error = "java/lang/ClassCastException") const {
    const auto object = static_cast<Ref>(value);
    if (object != 0 && !vm_.heap.classOf(object).isA(type)) {
      throw JavaError{error, fmt::format("Cannot cast {} to {}", binaryName(vm_.heap.classOf(object).name),
                                         binaryName(type.name))};
    }
    return object;
  }

  Ref takeObject(const Class& type) {
    if (isExact_ && !rest_.starts_with(type.descriptor())) throwInexact();
    const auto [value, given] = next();
    if (!isReference(given)) throw JavaError{kWrongType, "a number in place of an object"};
    if (value == 0) throwNull();
    return cast(value, type);
  }

  Slot take(std::string_view wanted) {
    if (isExact_ && !rest_.starts_with(wanted)) throwInexact();
    const auto [value, given] = next();
    if (!isReference(given) && isReference(wanted[0]))
      throw Unsupported{"a VarHandle call that boxes its argument"};
    if (!isReference(wanted[0])) return toPrimitive(value, given, wanted[0]);
    if (wanted != "Ljava/lang/Object;") cast(value, vm_.classes.ofDescriptor(wanted));
    return storable_ != nullptr ? cast(value, *storable_, "java/lang/ArrayStoreException") : value;
  }

  [[nodiscard]] Slot toPrimitive(Slot value, char given, char wanted) const {
    const bool isBox = isReference(given);
    if (isBox && value == 0) throwNull();
    const char held = isBox ? vm_.objects.typeInBox(static_cast<Ref>(value)) : given;
    const auto result =
        held == 0 ? std::nullopt
                  : widened(held, wanted, isBox ? vm_.objects.get(static_cast<Ref>(value), "value") : value);
    if (!result)
      throw JavaError{isBox ? "java/lang/ClassCastException" : kWrongType, "a value of the wrong type"};
    return *result;
  }

  void give(char type, std::string_view wanted) {
    if (!isReference(wanted[0])) return call_.returns(toPrimitive(call_.result, type, wanted[0]));
    if (!isReference(type)) return call_.continuesIn(vm_.adapters.boxer(type), {call_.result, 0});
    if (wanted != "Ljava/lang/Object;") cast(call_.result, vm_.classes.ofDescriptor(wanted));
  }

  Call& call_;
  Runtime& vm_;
  Atomic atomic_;
  std::string_view rest_;  ///< Of the call's descriptor.
  std::size_t slot_ = 1;
  bool isExact_ = false;
  std::string_view valueType_;
  const Class* storable_ = nullptr;
};

}  // namespace

void bindVarHandleAccess(Method& method) {
  const auto atomic = Atomic::parse(method.name);
  if (!atomic) throw Unsupported{method.describe()};
  method.native = [](Call& call) { Invocation(call).run(); };
  method.detail = atomic->pack();
}

Bindings varHandleNatives() {
  return {
      {"java/lang/invoke/MethodHandles$Lookup.findVarHandle", findHandle},
      {"java/lang/invoke/MethodHandles$Lookup.findStaticVarHandle", findHandle},
      {"java/lang/invoke/MethodHandles$Lookup.unreflectVarHandle",
       [](Call& call) {
         Field& field = call.vm.classes.fieldAt(call.vm.objects.get(call.ref(1), "slot"));
         returnHandle(call, *field.holder, field);
       }},
      {"java/lang/invoke/MethodHandles.arrayElementVarHandle",
       [](Call& call) { makeArrayHandle(call, Target::Element); }},
      {"java/lang/invoke/MethodHandles.byteArrayViewVarHandle", makeView},
      {"jmmcheck/vm/Handles.copyOf", copyHandle},
      {"java/lang/invoke/VarHandle.varType", refuse},
      {"java/lang/invoke/VarHandle.coordinateTypes", refuse},
      {"java/lang/invoke/VarHandle.toString", refuse},
      {"java/lang/invoke/VarHandle.accessModeType", refuse},
      {"java/lang/invoke/VarHandle.isAccessModeSupported", refuse},
      {"java/lang/invoke/VarHandle.describeConstable", refuse},
      {"java/lang/invoke/MethodHandles.byteBufferViewVarHandle", refuse},
  };
}

}  // namespace jmm::vm
