// java.lang.invoke.MethodHandle. A handle is an object of a class of the machine's own, whose body
// Handles.java runs. The JDK's code would find no lambda form in it, so none of that may see one.

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

constexpr std::string_view kDirectHandle = "jmmcheck/vm/DirectHandle";
constexpr std::string_view kMethodHandle = "java/lang/invoke/MethodHandle";

Class& directHandleClass(Runtime& vm) {
  if (Class* known = vm.classes.find(kDirectHandle)) return *known;
  ClassWriter out(std::string(kDirectHandle), kMethodHandle);
  out.addField("body", "Ljava/lang/Object;", classfile::kFinal);
  return vm.classes.define(out.finish(), Origin::Jdk, true);
}

/// (MethodType, Body)
void make(Call& call) {
  Objects& objects = call.vm.objects;
  const Ref handle = objects.make(directHandleClass(call.vm));
  objects.putRef(handle, "type", call.ref(0));
  objects.putRef(handle, "body", call.ref(1));
  call.returns(handle);
}

}  // namespace

void bindMethodHandleUse(Method& method) {
  const std::string& holder = method.holder->name;
  if (!method.is(classfile::kPublic) || !holder.starts_with("java/lang/invoke/")) return;
  if (holder == kMethodHandle ? method.name != "type" && method.name != "toString"
                              : method.descriptor.find("/MethodHandle;") != std::string_view::npos) {
    method.native = refuse;
  }
}

Bindings methodHandleNatives() {
  return {
      {"jmmcheck/vm/Handles.make", make},
      {"jmmcheck/vm/Handles.bodyOf",
       [](Call& call) { call.returns(call.vm.objects.getRef(call.ref(0), "body")); }},
      {"java/lang/invoke/MethodHandleNatives.resolve",
       [](Call&) { throw Unsupported{"this use of a MethodHandle"}; }},
      {"java/lang/invoke/MethodHandleNatives.init",
       [](Call&) { throw Unsupported{"this use of a MethodHandle"}; }},
  };
}

}  // namespace jmm::vm
