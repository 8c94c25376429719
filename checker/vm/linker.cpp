#include "checker/vm/linker.hpp"

#include <fmt/format.h>

#include <array>

#include "checker/vm/call_sites.hpp"
#include "checker/vm/natives/natives.hpp"
#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

constexpr const char* kIncompatible = "java/lang/IncompatibleClassChangeError";

/// The JDK's code that loads classes, reflects, or fills a cache of locale data. Two threads that did so at
/// once would get the same results, by way of very many states. Each entry is the start of "class.method".
constexpr std::array<std::string_view, 31> kCaches{
    "java/lang/Class.",
    "java/lang/ClassLoader.",
    "java/lang/Module.",
    "java/lang/StackTraceElement.",
    "java/lang/invoke/Method",
    "java/lang/reflect/AccessibleObject.",
    "java/lang/reflect/Proxy.",
    "java/lang/reflect/Field.getFieldAccessor",
    "java/lang/reflect/Field.getOverrideFieldAccessor",
    "java/lang/reflect/Method.acquire",
    "java/lang/reflect/Constructor.acquire",
    "java/nio/charset/Charset.",
    "java/security/Security.",
    "java/text/DateFormatSymbols.getInstance",
    "java/text/DateFormatSymbols.initializeData",
    "java/text/DecimalFormatSymbols.getInstance",
    "java/text/DecimalFormatSymbols.initialize",
    "java/time/ZoneOffset.ofTotalSeconds",
    "java/time/zone/ZoneRulesProvider.",
    "java/util/Calendar.setWeekCountData",
    "java/util/Currency.",
    "java/util/Formatter.getZero",
    "java/util/Locale.",
    "java/util/ResourceBundle.",
    "java/util/TimeZone.get",
    "java/util/logging/LogManager",
    "java/util/logging/Level",
    "jdk/internal/loader/",
    "sun/util/cldr/",
    "sun/util/locale/",
    "sun/util/resources/",
};

std::string_view annotatedTarget(const Method& method, std::string_view annotation) {
  for (const Annotation& one : method.holder->file->annotations(method.member->attributes)) {
    if (one.type == annotation) return one.elements.at(0).second.text;
  }
  return {};
}

/// The machine's natives trust their callers. Linkage serves the call sites of any class, and trusts none.
void checkReach(const Class& from, const Class& holder) {
  if (from.origin != Origin::Jdk && isOwnName(holder.name) && holder.name != "jmmcheck/vm/Linkage") {
    throw Unlinkable{"the program uses a class of jmmcheck's own"};
  }
}

}  // namespace

Linker::Linker(Classes& classes, Heap& heap, Objects& objects, Adapters& adapters, Tallies& tallies,
               bool oneStepCaches)
    : classes_(classes),
      heap_(heap),
      objects_(objects),
      adapters_(adapters),
      tallies_(tallies),
      oneStepCaches_(oneStepCaches) {
  for (const char* name :
       {"Driver", "Elements", "Files", "Handles", "Reflection", "Threads", "Walker", "Wiring"}) {
    for (Method& method : classes.load(fmt::format("jmmcheck/vm/{}", name)).methods) {
      for (const Annotation& one : method.holder->file->annotations(method.member->attributes)) {
        if (one.type != "Ljmmcheck/vm/Replaces;") continue;
        for (const ElementValue& target : one.elements.at(0).second.elements) {
          patches_.emplace(target.text, &method);
        }
      }
    }
  }
}

void Linker::link(Method& method, Instruction& instruction) {
  Class& from = *method.holder;
  const ClassFile& file = *from.file;
  const Op op = instruction.op;
  if (op == Op::Ldc) {
    const Constant& constant = file.constant(instruction.operand);
    if (constant.tag != Tag::String && constant.tag != Tag::Class) {
      throw Unsupported{"a method handle or a dynamic constant in the constant pool"};
    }
    instruction.constant = constant.tag == Tag::String
                               ? objects_.intern(file.utf8(constant.first))
                               : objects_.mirrorOf(classes_.load(from, file.className(instruction.operand)));
    instruction.op = Op::Constant;
  } else if (op >= Op::GetStatic && op <= Op::PutField) {
    linkField(from, instruction);
    if (op == Op::GetField || op == Op::GetStatic) tallies_.noteLoad(*instruction.field, method, instruction);
  } else if (op == Op::InvokeDynamic) {
    linkDynamic(from, instruction);
  } else if (isInvoke(op)) {
    linkCall(from, instruction);
  } else if (op == Op::NewPrimitiveArray) {
    constexpr std::string_view kTypes = "....ZCFDBSIJ";
    if (instruction.operand < 4 || instruction.operand >= std::ssize(kTypes))
      file.reject("an array has no type");
    instruction.type = &classes_.arrayOf(classes_.ofDescriptor(kTypes.substr(instruction.operand, 1)));
  } else {
    Class& type = classes_.load(from, file.className(instruction.operand));
    if (op == Op::New && (type.is(kAbstract) || type.is(kInterface) || type.name == "java/lang/Class")) {
      throw JavaError{"java/lang/InstantiationError", binaryName(type.name)};
    }
    if (op == Op::NewArrays) {
      instruction.operand = static_cast<std::int32_t>(instruction.constant);
      if (instruction.operand < 1 || type.name.find_first_not_of('[') < std::size_t(instruction.operand)) {
        file.reject("an array has too few dimensions");
      }
    }
    instruction.type = op == Op::NewArray ? &classes_.arrayOf(type) : &type;
  }
  instruction.linked = true;
  ++links_;
}

void Linker::linkField(Class& from, Instruction& instruction) {
  const Reference named = from.file->reference(instruction.operand);
  Field* field = classes_.load(from, named.owner).findField(named.name, named.descriptor);
  if (field == nullptr) throw JavaError{"java/lang/NoSuchFieldError", std::string(named.name)};
  checkReach(from, *field->holder);
  if (field->is(kStatic) != (instruction.op <= Op::PutStatic))
    throw JavaError{kIncompatible, std::string(named.name)};
  if (field->is(kStatic)) objects_.staticsOf(*field->holder);
  instruction.field = field;
}

void Linker::linkCall(Class& from, Instruction& instruction) {
  const Reference named = from.file->reference(instruction.operand);
  Class& owner = classes_.load(from, named.owner);
  Method* method = owner.findMethod(named.name, named.descriptor);
  const Method* polymorphic =
      owner.name.starts_with("java/lang/invoke/") ? owner.declared(named.name) : nullptr;
  if (polymorphic != nullptr && polymorphic->is(kNative) && polymorphic->is(kVarargs)) {
    if (instruction.op == Op::InvokeStatic) throw Unsupported{polymorphic->describe()};
    if (owner.name != "java/lang/invoke/VarHandle") {
      instruction.method = &adapters_.handleCaller(named.descriptor, named.name != "invoke");
      instruction.op = Op::InvokeStatic;
      return;
    }
    method = &classes_.invent(owner, named.name, named.descriptor, nullptr);
    bindVarHandleAccess(*method);
  }
  if (method == nullptr || named.name == "<clinit>" || (named.name == "<init>" && method->holder != &owner)) {
    throw JavaError{"java/lang/NoSuchMethodError",
                    fmt::format("{}.{}{}", binaryName(named.owner), named.name, named.descriptor)};
  }
  checkReach(from, *method->holder);
  if (method->is(kStatic) != (instruction.op == Op::InvokeStatic))
    throw JavaError{kIncompatible, method->describe()};
  if (instruction.op == Op::InvokeInterface) instruction.op = Op::InvokeVirtual;
  instruction.method = method;
}

void Linker::linkDynamic(Class& from, Instruction& instruction) {
  Method& entry = linkCallSite(classes_, from, instruction.operand);
  Class& made = *entry.holder;
  // A lambda that captures nothing is one object, as on HotSpot.
  if (entry.argumentSlots == 0 && !made.interfaces.empty() && isReference(entry.result)) {
    instruction.constant = heap_.allocateConstant(made);
    instruction.op = Op::Constant;
  } else {
    instruction.method = &entry;
    instruction.op = Op::InvokeStatic;
  }
}

// A native method of the machine's own may name a member of the JDK that javac would not let it reach.
void Linker::bindAlias(Method& method) {
  const std::string_view target = annotatedTarget(method, "Ljmmcheck/vm/Alias;");
  if (target.empty()) return;
  const std::string_view holder = target.substr(0, target.find('.'));
  const std::string_view name = target.substr(holder.size() + 1);
  for (Method& other : classes_.load(holder).methods) {
    if (other.name == name && other.argumentSlots == method.argumentSlots) method.standIn = &other;
  }
  if (method.standIn == nullptr)
    method.standIn = &adapters_.alias(classes_.field(holder, name), method.descriptor);
}

void Linker::bind(Method& method) {
  if (method.holder->origin == Origin::Jdk && method.member != nullptr) {
    const std::string name = fmt::format("{}.{}", method.holder->name, method.name);
    bindNative(method);
    for (auto at = patches_.lower_bound(name); at != patches_.end() && at->first.starts_with(name); ++at) {
      const std::string_view rest = at->first.substr(name.size());
      if (method.descriptor.starts_with(rest) && at->second->argumentSlots == method.argumentSlots) {
        method.standIn = at->second;
        if (method.is(kNative)) method.native = nullptr;
      }
    }
    if (method.native == nullptr && method.standIn == nullptr) bindMethodHandleUse(method);
    if (method.holder->isHidden && method.is(kNative)) bindAlias(method);
    const auto covers = [&](std::string_view start) { return name.starts_with(start); };
    if (oneStepCaches_ && std::ranges::any_of(kCaches, covers)) method.switching = Switching::Never;
    if (name == "jmmcheck/vm/Vm.initialiseAtOnce") method.switching = Switching::Never;
    if (name == "jmmcheck/vm/Vm.initialise") method.switching = Switching::Always;
  }
  method.bound = true;
}

Code& Linker::codeOf(Method& method) {
  if (method.code) return *method.code;
  if (method.is(kAbstract)) throw JavaError{"java/lang/AbstractMethodError", method.describe()};
  if (method.is(kNative)) throw Unsupported{"the native method " + method.describe()};
  method.code = std::make_unique<Code>(decode(*method.holder->file, *method.member));
  return *method.code;
}

}  // namespace jmm::vm
