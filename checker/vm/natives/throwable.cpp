// Stack traces. A backtrace is a long[] with a method's id and an instruction's place for each frame.

#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

constexpr std::size_t kMaxTraceFrames = 1024;

/// Without the frames that are making `exception`, if it is not null.
Ref backtraceOf(Runtime& vm, const Thread& thread, const Class* exception) {
  std::vector<Slot> entries;
  for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend() && entries.size() < kMaxTraceFrames;
       ++frame) {
    const Method& method = *frame->method;
    const bool makesIt = entries.empty() && exception != nullptr && exception->extends(*method.holder) &&
                         (method.name == "<init>" || method.name == "fillInStackTrace");
    if (!makesIt && !method.holder->isHidden) entries.push_back(Slot{method.id} << 32 | Slot(frame->index()));
  }
  return vm.objects.makeArray("[J", entries);
}

std::vector<Site> sitesIn(const Runtime& vm, Ref backtrace) {
  std::vector<Site> sites;
  for (Cell i = 0;
       backtrace != 0 && vm.heap.classOf(backtrace).elementType == 'J' && i < vm.heap.lengthOf(backtrace);
       ++i) {
    const Slot entry = vm.heap[backtrace + kHeaderCells + i];
    const Method& method = vm.classes.methodAt(entry >> 32);
    const auto index = static_cast<std::uint32_t>(entry);
    sites.push_back(
        {&method, method.code && index < method.code->facts.size() ? method.code->lineAt(index) : 0});
  }
  return sites;
}

void fillInStackTrace(Call& call) {
  Runtime& vm = call.vm;
  const Ref backtrace = backtraceOf(vm, call.thread, &vm.heap.classOf(call.object(0)));
  vm.objects.putRef(call.ref(0), "backtrace", backtrace);
  vm.objects.put(call.ref(0), "depth", vm.heap.lengthOf(backtrace));
  call.returns(call[0]);
}

/// (StackTraceElement[], and a Throwable or its backtrace)
void initStackTraceElements(Call& call) {
  Runtime& vm = call.vm;
  Objects& objects = vm.objects;
  const Ref array = objects.checked(call.ref(0), vm.classes.load("[Ljava/lang/StackTraceElement;"));
  const bool isBacktrace = vm.heap.classOf(call.object(1)).elementType != 0;
  const std::vector<Site> sites =
      sitesIn(vm, isBacktrace ? call.ref(1) : objects.getRef(call.ref(1), "backtrace"));
  for (Cell i = 0; i < std::min<std::size_t>(sites.size(), vm.heap.lengthOf(array)); ++i) {
    const Ref element = vm.heap.referenceAt(array + kHeaderCells + i);
    Class& holder = *sites[i].method->holder;
    const Ref module = objects.getRef(objects.mirrorOf(holder), "module");
    const std::string_view file =
        holder.file ? holder.file->textIn(holder.file->attributes, "SourceFile") : "";
    objects.putRef(element, "declaringClassObject", holder.mirror);
    objects.putRef(element, "declaringClass", objects.intern(classfile::binaryName(holder.name)));
    objects.putRef(element, "methodName", objects.intern(sites[i].method->name));
    objects.putRef(element, "fileName", file.empty() ? 0 : objects.intern(file));
    objects.putRef(element, "moduleName", module != 0 ? objects.getRef(module, "name") : 0);
    objects.put(element, "lineNumber", sites[i].line != 0 ? sites[i].line : -1);
  }
}

/// (long[] backtrace): the class of each frame.
void classesIn(Call& call) {
  std::vector<Slot> mirrors;
  for (const Site& site : sitesIn(call.vm, call.ref(0)))
    mirrors.push_back(call.vm.objects.mirrorOf(*site.method->holder));
  call.returns(call.vm.objects.makeArray("[Ljava/lang/Class;", mirrors));
}

}  // namespace

Site originOf(const Runtime& vm, Ref exception) {
  const std::vector<Site> sites = sitesIn(vm, vm.objects.getRef(exception, "backtrace"));
  const auto own =
      std::ranges::find(sites, Origin::User, [](const Site& site) { return site.method->holder->origin; });
  return own != sites.end() ? *own : sites.empty() ? Site{} : sites[0];
}

Bindings throwableNatives() {
  return {
      {"java/lang/Throwable.fillInStackTrace(I", fillInStackTrace},
      {"java/lang/StackTraceElement.initStackTraceElements", initStackTraceElements},
      {"java/lang/NullPointerException.getExtendedNPEMessage", doNothing},
      {"jmmcheck/vm/Walker.classesIn", classesIn},
  };
}

}  // namespace jmm::vm
