// java.lang.Class, and the reflection objects that it makes.

#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

constexpr std::string_view kTypeAnnotations = "RuntimeVisibleTypeAnnotations";

template <class Range, class Lookup>
Ref mirrorsOf(Runtime& vm, const Range& range, Lookup lookup) {
  std::vector<Slot> mirrors;
  mirrors.reserve(range.size());
  for (const auto& one : range) mirrors.push_back(vm.objects.mirrorOf(lookup(one)));
  return vm.objects.makeArray("[Ljava/lang/Class;", mirrors);
}

Ref mirrorsOf(Runtime& vm, const std::vector<std::string_view>& names) {
  return mirrorsOf(vm, names, [&](std::string_view name) -> Class& { return vm.classes.load(name); });
}

Ref stringOrNull(Runtime& vm, std::string_view text) { return text.empty() ? 0 : vm.objects.intern(text); }

Ref attributeBytes(Runtime& vm, std::span<const Attribute> attributes, std::string_view name) {
  const auto data = findAttribute(attributes, name);
  return data ? vm.objects.makeBytes(*data) : 0;
}

std::optional<InnerClass> entryOf(const Class& type) {
  for (const InnerClass& entry : type.file ? type.file->innerClasses() : std::vector<InnerClass>()) {
    if (entry.inner == type.name) return entry;
  }
  return std::nullopt;
}

Class& nestHostOf(Runtime& vm, Class& type) {
  const std::uint16_t host = type.file ? type.file->indexIn(type.file->attributes, "NestHost") : 0;
  Class* found = host != 0 ? vm.classes.find(type.file->className(host)) : nullptr;
  return found != nullptr ? *found : type;
}

/// A Field, a Method, a Constructor or a RecordComponent, with what they have in common. Its slot is its id.
Ref reflect(Runtime& vm, std::string_view kind, Class& holder, const Member& member, Slot id) {
  Objects& objects = vm.objects;
  const Ref made = objects.make(vm.classes.load(kind));
  objects.putRef(made, "clazz", objects.mirrorOf(holder));
  objects.putRef(made, "name", objects.intern(member.name));
  objects.put(made, "slot", id);
  objects.put(made, "modifiers", member.access);
  objects.putRef(made, "signature", stringOrNull(vm, holder.file->textIn(member.attributes, "Signature")));
  objects.putRef(made, "annotations", attributeBytes(vm, member.attributes, "RuntimeVisibleAnnotations"));
  if (isFieldDescriptor(member.descriptor)) {
    objects.putRef(made, "typeAnnotations", attributeBytes(vm, member.attributes, kTypeAnnotations));
    objects.putRef(made, "type", objects.mirrorOf(vm.classes.ofDescriptor(member.descriptor)));
  }
  return made;
}

Ref reflect(Runtime& vm, Method& method) {
  const auto typeOf = [&](std::string_view descriptor) -> Class& {
    return vm.classes.ofDescriptor(descriptor);
  };
  const std::span<const Attribute> attributes = method.member->attributes;
  const Ref made =
      reflect(vm, method.name == "<init>" ? "java/lang/reflect/Constructor" : "java/lang/reflect/Method",
              *method.holder, *method.member, method.id);
  Objects& objects = vm.objects;
  objects.putRef(made, "returnType", objects.mirrorOf(typeOf(resultOf(method.descriptor))));
  objects.putRef(made, "parameterTypes", mirrorsOf(vm, parametersOf(method.descriptor), typeOf));
  objects.putRef(made, "exceptionTypes",
                 mirrorsOf(vm, method.holder->file->classesIn(attributes, "Exceptions")));
  objects.putRef(made, "parameterAnnotations",
                 attributeBytes(vm, attributes, "RuntimeVisibleParameterAnnotations"));
  objects.putRef(made, "annotationDefault", attributeBytes(vm, attributes, "AnnotationDefault"));
  return made;
}

Ref reflect(Runtime& vm, const Field& field) {
  const Ref made = reflect(vm, "java/lang/reflect/Field", *field.holder, *field.member, field.id);
  const bool isTrusted =
      field.is(kFinal) && (field.is(kStatic) || field.holder->super->name == "java/lang/Record");
  vm.objects.put(made, "trustedFinal", isTrusted ? 1 : 0);
  return made;
}

/// (Class owner, String name, String descriptor)
void resolve(Call& call) {
  Class& owner = call.type(0);
  const std::string name = call.text(1);
  const std::string descriptor = call.text(2);
  if (!descriptor.starts_with('(')) {
    const Field* field = owner.findField(name, descriptor);
    if (field != nullptr && field->member != nullptr) call.returns(reflect(call.vm, *field));
  } else if (Method* method =
                 name == "<init>" ? owner.declared(name, descriptor) : owner.findMethod(name, descriptor)) {
    if (name != "<clinit>") call.returns(reflect(call.vm, *method));
  }
}

void getParameters(Call& call) {
  Objects& objects = call.vm.objects;
  const Method& method = call.vm.classes.methodAt(objects.get(call.ref(0), "slot"));
  const auto parameters =
      method.member != nullptr ? method.holder->file->parameters(*method.member) : std::nullopt;
  if (!parameters) return;
  std::vector<Slot> all;
  for (const Member& parameter : *parameters) {
    const Ref made = objects.make(call.vm.classes.load("java/lang/reflect/Parameter"));
    objects.putRef(made, "name", stringOrNull(call.vm, parameter.name));
    objects.putRef(made, "executable", call.ref(0));
    objects.put(made, "modifiers", parameter.access);
    objects.put(made, "index", std::ssize(all));
    all.push_back(made);
  }
  call.returns(objects.makeArray("[Ljava/lang/reflect/Parameter;", all));
}

void returnTypeAnnotations(Call& call, const Member* member) {
  if (member != nullptr) call.returns(attributeBytes(call.vm, member->attributes, kTypeAnnotations));
}

void getDeclaredFields(Call& call) {
  std::vector<Slot> all;
  for (const Field& field : call.type(0).fields) {
    if (field.member != nullptr && (call[1] == 0 || field.is(kPublic)))
      all.push_back(reflect(call.vm, field));
  }
  call.returns(call.vm.objects.makeArray("[Ljava/lang/reflect/Field;", all));
}

void getDeclaredMethods(Call& call, bool constructors) {
  std::vector<Slot> all;
  for (Method& method : call.type(0).methods) {
    const bool isOfKind = constructors ? method.name == "<init>" : !method.name.starts_with('<');
    if (isOfKind && (call[1] == 0 || method.is(kPublic))) all.push_back(reflect(call.vm, method));
  }
  call.returns(call.vm.objects.makeArray(
      constructors ? "[Ljava/lang/reflect/Constructor;" : "[Ljava/lang/reflect/Method;", all));
}

void getRecordComponents(Call& call) {
  Class& type = call.type(0);
  const auto components = type.file ? type.file->recordComponents() : std::nullopt;
  if (!components) return;
  std::vector<Slot> all;
  for (const Member& component : *components) {
    all.push_back(reflect(call.vm, "java/lang/reflect/RecordComponent", type, component, 0));
    Method* accessor = type.declared(component.name, "()" + std::string(component.descriptor));
    if (accessor != nullptr)
      call.vm.objects.putRef(static_cast<Ref>(all.back()), "accessor", reflect(call.vm, *accessor));
  }
  call.returns(call.vm.objects.makeArray("[Ljava/lang/reflect/RecordComponent;", all));
}

void getDeclaredClasses(Call& call) {
  const Class& type = call.type(0);
  std::vector<std::string_view> names;
  for (const InnerClass& entry : type.file ? type.file->innerClasses() : std::vector<InnerClass>()) {
    if (entry.outer == type.name) names.push_back(entry.inner);
  }
  call.returns(mirrorsOf(call.vm, names));
}

void getNestMembers(Call& call) {
  const Class& host = nestHostOf(call.vm, call.type(0));
  auto names = host.file ? host.file->classesIn(host.file->attributes, "NestMembers")
                         : std::vector<std::string_view>();
  names.insert(names.begin(), host.name);
  call.returns(mirrorsOf(call.vm, names));
}

void getEnclosingMethod(Call& call) {
  Runtime& vm = call.vm;
  const auto method = call.type(0).file ? call.type(0).file->enclosingMethod() : std::nullopt;
  if (!method) return;
  call.returns(vm.objects.makeArray("[Ljava/lang/Object;",
                                    {vm.objects.mirrorOf(vm.classes.load(method->owner)),
                                     stringOrNull(vm, method->name), stringOrNull(vm, method->descriptor)}));
}

void getPrimitiveClass(Call& call) {
  const std::string name = call.text(0);
  for (const char* type : {"Z", "B", "S", "C", "I", "J", "F", "D", "V"}) {
    if (typeName(type) == name) call.returns(&call.vm.classes.ofDescriptor(type));
  }
}

void getCallerClass(Call& call) {
  const auto& frames = call.thread.frames;
  for (auto frame = frames.rbegin() + 1; frame != frames.rend(); ++frame) {
    Class& holder = *frame->method->holder;
    const bool reflects = holder.name == "java/lang/reflect/Method" && frame->method->name == "invoke";
    if (!holder.isHidden && !reflects) return call.returns(&holder);
  }
  call.returns(&call.vm.classes.load("java/lang/Object"));
}

void getConstantPool(Call& call) {
  Objects& objects = call.vm.objects;
  const Ref pool = objects.make(call.vm.classes.load("jdk/internal/reflect/ConstantPool"));
  objects.putRef(pool, "constantPoolOop", call.ref(0));
  call.returns(pool);
}

const Constant& poolEntry(Call& call) {
  const Class& type = call.type(1);
  if (!type.file) throwNull();
  return type.file->constant(static_cast<std::size_t>(call[2]));
}

void poolNumber(Call& call) { call.returns(narrow(call.method.result, poolEntry(call).bits)); }

/// Runs `answer` for a class that has a class file, and gives null or 0 for any other.
template <void (*kAnswer)(Call&, const ClassFile&)>
void fromFile(Call& call) {
  if (const ClassFilePtr& file = call.type(0).file) kAnswer(call, *file);
}

void signature(Call& call, const ClassFile& file) {
  call.returns(stringOrNull(call.vm, file.textIn(file.attributes, "Signature")));
}
void annotations(Call& call, const ClassFile& file) {
  call.returns(attributeBytes(call.vm, file.attributes, "RuntimeVisibleAnnotations"));
}
void typeAnnotations(Call& call, const ClassFile& file) {
  call.returns(attributeBytes(call.vm, file.attributes, kTypeAnnotations));
}
void permitted(Call& call, const ClassFile& file) {
  const auto names = file.classesIn(file.attributes, "PermittedSubclasses");
  if (!names.empty()) call.returns(mirrorsOf(call.vm, names));
}
void isRecord(Call& call, const ClassFile& file) { call.returns(file.recordComponents().has_value()); }
void version(Call& call, const ClassFile& file) { call.returns(file.version); }

void accessFlags(Call& call) { call.returns(static_cast<int>(call.type(0).access)); }

}  // namespace

Bindings classNatives() {
  return {
      {"java/lang/Class.getPrimitiveClass", getPrimitiveClass},
      {"java/lang/Class.desiredAssertionStatus",
       [](Call& call) { call.returns(call.type(0).origin != Origin::Jdk); }},
      {"java/lang/Class.getName",
       [](Call& call) { call.returns(call.vm.objects.intern(binaryName(call.type(0).name))); }},
      {"java/lang/Class.isInstance",
       [](Call& call) { call.returns(call[1] != 0 && call.vm.heap.classOf(call.ref(1)).isA(call.type(0))); }},
      {"java/lang/Class.isAssignableFrom", [](Call& call) { call.returns(call.type(1).isA(call.type(0))); }},
      {"java/lang/Class.isInterface", [](Call& call) { call.returns(call.type(0).is(kInterface)); }},
      {"java/lang/Class.isArray", [](Call& call) { call.returns(call.type(0).elementType != 0); }},
      {"java/lang/Class.isPrimitive", [](Call& call) { call.returns(call.type(0).primitive != 0); }},
      {"java/lang/Class.isHidden", [](Call& call) { call.returns(call.type(0).isHidden); }},
      {"java/lang/Class.isRecord0", fromFile<isRecord>},
      {"java/lang/Class.getModifiers", [](Call& call) { call.returns(Objects::modifiersOf(call.type(0))); }},
      {"java/lang/Class.getSuperclass",
       [](Call& call) { call.returns(call.type(0).is(kInterface) ? nullptr : call.type(0).super); }},
      {"java/lang/Class.getInterfaces0",
       [](Call& call) {
         call.returns(mirrorsOf(call.vm, call.type(0).interfaces, [](Class* one) -> Class& { return *one; }));
       }},
      {"java/lang/Class.getDeclaringClass0",
       [](Call& call) {
         const auto entry = entryOf(call.type(0));
         if (entry && !entry->outer.empty()) call.returns(&call.vm.classes.load(entry->outer));
       }},
      {"java/lang/Class.getSimpleBinaryName0",
       [](Call& call) {
         call.returns(stringOrNull(call.vm, entryOf(call.type(0)).value_or(InnerClass{}).simpleName));
       }},
      {"java/lang/Class.getEnclosingMethod0", getEnclosingMethod},
      {"java/lang/Class.getDeclaredFields0", getDeclaredFields},
      {"java/lang/Class.getDeclaredMethods0", [](Call& call) { getDeclaredMethods(call, false); }},
      {"java/lang/Class.getDeclaredConstructors0", [](Call& call) { getDeclaredMethods(call, true); }},
      {"java/lang/Class.getDeclaredClasses0", getDeclaredClasses},
      {"java/lang/Class.getRecordComponents0", getRecordComponents},
      {"java/lang/Class.getNestHost0", [](Call& call) { call.returns(&nestHostOf(call.vm, call.type(0))); }},
      {"java/lang/Class.getPermittedSubclasses0", fromFile<permitted>},
      {"java/lang/Class.getGenericSignature0", fromFile<signature>},
      {"java/lang/Class.getRawAnnotations", fromFile<annotations>},
      {"java/lang/Class.getClassFileVersion0", fromFile<version>},
      {"java/lang/Class.getClassAccessFlagsRaw0", accessFlags},
      {"java/lang/Class.getConstantPool", getConstantPool},
      {"java/lang/Class.getProtectionDomain0", doNothing},
      {"java/lang/Class.getSigners", doNothing},
      {"java/lang/Class.getRawTypeAnnotations", fromFile<typeAnnotations>},
      {"java/lang/Class.getNestMembers0", getNestMembers},
      {"java/lang/reflect/Executable.getParameters0", getParameters},
      {"java/lang/reflect/Executable.getTypeAnnotationBytes0",
       [](Call& call) {
         returnTypeAnnotations(call,
                               call.vm.classes.methodAt(call.vm.objects.get(call.ref(0), "slot")).member);
       }},
      {"java/lang/reflect/Field.getTypeAnnotationBytes0",
       [](Call& call) {
         returnTypeAnnotations(call,
                               call.vm.classes.fieldAt(call.vm.objects.get(call.ref(0), "slot")).member);
       }},
      {"java/io/ObjectStreamClass.hasStaticInitializer",
       [](Call& call) { call.returns(call.type(0).declared("<clinit>") != nullptr); }},
      {"jmmcheck/vm/Handles.resolve", resolve},
      {"jdk/internal/reflect/ConstantPool.getUTF8At0",
       [](Call& call) { call.returns(call.vm.objects.intern(poolEntry(call).text)); }},
      {"jdk/internal/reflect/ConstantPool.getIntAt0", poolNumber},
      {"jdk/internal/reflect/ConstantPool.getLongAt0", poolNumber},
      {"jdk/internal/reflect/ConstantPool.getFloatAt0", poolNumber},
      {"jdk/internal/reflect/ConstantPool.getDoubleAt0", poolNumber},
      {"jdk/internal/reflect/Reflection.getCallerClass", getCallerClass},
      {"jdk/internal/reflect/Reflection.getClassAccessFlags", accessFlags},
      {"jdk/internal/reflect/Reflection.areNestMates",
       [](Call& call) {
         call.returns(&nestHostOf(call.vm, call.type(0)) == &nestHostOf(call.vm, call.type(1)));
       }},
  };
}

}  // namespace jmm::vm
