#include "checker/vm/adapters.hpp"

#include <fmt/format.h>

#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using namespace classfile;

constexpr std::string_view kTwoObjects = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";

Reference referenceTo(const Field& field) { return {field.holder->name, field.name, field.descriptor}; }

Op accessOf(const Field& field, bool writes) {
  if (field.is(kStatic)) return writes ? Op::PutStatic : Op::GetStatic;
  return writes ? Op::PutField : Op::GetField;
}

}  // namespace

template <class Write>
Method& Adapters::once(const std::string& key, std::string_view descriptor, Write write) {
  if (const auto found = known_.find(key); found != known_.end()) return *found->second;
  ClassWriter out(fmt::format("jmmcheck/vm/Adapter{}", known_.size()));
  out.begin("adapt", descriptor, kStatic);
  write(out);
  out.end();
  return *(known_[key] = classes_.define(out.finish(), Origin::Jdk, true).methods.data());
}

Method& Adapters::thrower(const std::string& type) {
  return once(type, "(Ljava/lang/String;)V", [&](ClassWriter& out) {
    out.emit(Op::New, type);
    out.emit(Op::Dup);
    out.load(0);
    out.emit(Op::InvokeSpecial, {type, "<init>", "(Ljava/lang/String;)V"});
    out.emit(Op::Throw);
  });
}

Method& Adapters::caller(Method& method, bool makes) {
  const auto write = [&](ClassWriter& out) {
    if (makes) {
      out.emit(Op::New, method.holder->name);
      out.emit(Op::Dup);
    } else if (!method.is(kStatic)) {
      out.load(0);
    }
    int index = 0;
    for (const std::string_view parameter : parametersOf(method.descriptor)) {
      out.load(1);
      out.pushInt(index++);
      out.emit(Op::RefElement);
      out.convert(kObject, isReference(parameter[0]) ? kObject : parameter);
    }
    out.emit(method.is(kStatic)        ? Op::InvokeStatic
             : method.name == "<init>" ? Op::InvokeSpecial
                                       : Op::InvokeVirtual,
             {method.holder->name, method.name, method.descriptor});
    if (!makes) out.convert(resultOf(method.descriptor), kObject);
  };
  return once(fmt::format("call {} {}", method.id, makes),
              "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;", write);
}

Method& Adapters::accessor(Field& field, bool writes) {
  return once(fmt::format("field {} {}", field.id, writes), kTwoObjects, [&](ClassWriter& out) {
    if (!field.is(kStatic)) out.load(0);
    if (writes) {
      out.load(1);
      out.convert(kObject, field.descriptor);
    }
    out.emit(accessOf(field, writes), referenceTo(field));
    out.convert(writes ? "V" : field.descriptor, kObject);
  });
}

Method& Adapters::alias(Field& field, std::string_view descriptor) {
  return once(fmt::format("alias {} {}", field.id, descriptor), descriptor, [&](ClassWriter& out) {
    for (int i = 0; i < std::ssize(parametersOf(descriptor)); ++i) out.load(i);
    out.emit(accessOf(field, descriptor.ends_with(")V")), referenceTo(field));
  });
}

Method& Adapters::handleCaller(std::string_view descriptor, bool isExact) {
  constexpr std::string_view kHandle = "Ljava/lang/invoke/MethodHandle;";
  const auto write = [&](ClassWriter& out) {
    const auto parameters = parametersOf(descriptor);
    out.load(0);
    out.pushArray(parameters.size(), [&](std::size_t i) {
      out.load(static_cast<int>(i) + 1);
      out.convert(parameters[i], kObject);
    });
    out.pushString(descriptor);
    out.pushInt(isExact ? 1 : 0);
    out.emit(Op::InvokeStatic, {"jmmcheck/vm/Handles", "invoke",
                                fmt::format("({0}[{1}Ljava/lang/String;Z){1}", kHandle, kObject)});
    out.convert(kObject, resultOf(descriptor));
  };
  return once(fmt::format("handle {} {}", descriptor, isExact),
              fmt::format("({}{}", kHandle, descriptor.substr(1)), write);
}

Method& Adapters::boxer(char type) {
  const std::string descriptor = fmt::format("({}){}", type, kObject);
  return once(descriptor, descriptor, [&](ClassWriter& out) {
    out.load(0);
    out.convert({&type, 1}, kObject);
  });
}

Method& Adapters::copier(Class& type) {
  return once(fmt::format("copy {}", type.id), kTwoObjects, [&](ClassWriter& out) {
    for (const Field* field : type.layout) {
      out.load(1);
      out.load(0);
      out.emit(Op::GetField, referenceTo(*field));
      out.emit(Op::PutField, referenceTo(*field));
    }
    out.load(1);
  });
}

}  // namespace jmm::vm
