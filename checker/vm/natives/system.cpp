// java.lang.System and Runtime, and what the JDK asks of its virtual machine as it starts.

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

void vmProperties(Call& call) {
  Runtime& vm = call.vm;
  std::map<std::string, std::string> all = vm.settings.properties;
  all.insert(
      {{"java.home", "/jdk"},
       {"java.class.path", "/classpath/0:/classpath/1:/classpath/2:/classpath/3:/classpath/4:/classpath/5"},
       {"java.library.path", ""},
       {"sun.boot.library.path", "/jdk/lib"},
       {"java.io.tmpdir", "/tmp"},
       {"java.vm.name", "jmmcheck 64-Bit VM"},
       {"java.vm.vendor", "jmmcheck"},
       {"java.vm.version", vm.classes.path().jdk().version()},
       {"java.vm.info", "interpreted mode"},
       {"java.vm.specification.name", "Java Virtual Machine Specification"},
       {"java.vm.specification.vendor", "Oracle Corporation"},
       {"java.vm.specification.version", std::to_string(vm.classes.path().jdk().release())},
       {"jdk.debug", "release"},
       {"jdk.console", "java.base"},
       {"user.home", "/"},
       {"user.dir", "/"},
       {"user.name", "user"},
       {"user.language", "en"},
       {"user.country", "US"},
       {"user.timezone", "UTC"},
       {"os.name", "Linux"},
       {"os.arch", "amd64"},
       {"os.version", "1.0"},
       {"line.separator", "\n"},
       {"file.separator", "/"},
       {"path.separator", ":"},
       {"sun.arch.data.model", "64"},
       {"sun.cpu.endian", "little"},
       {"sun.misc.unsafe.memory.access", "allow"}});
  std::vector<Slot> pairs;
  for (const auto& [name, value] : all)
    pairs.insert(pairs.end(), {vm.objects.intern(name), vm.objects.intern(value)});
  call.returns(vm.objects.makeArray("[Ljava/lang/String;", pairs));
}

// The places in this array differ between releases, and the class's constants name them.
void platformProperties(Call& call) {
  Runtime& vm = call.vm;
  if (vm.isBooted) throw Unsupported{call.method.describe()};
  Class& raw = *call.method.holder;
  const auto valueOf = [&](const Field& field) { return vm.heap[vm.objects.staticsOf(raw) + field.offset]; };
  std::vector<Slot> values(valueOf(vm.classes.field(raw.name, "FIXED_LENGTH")));
  for (const Field& field : raw.fields) {
    if (field.name.ends_with("_encoding_NDX")) values.at(valueOf(field)) = vm.objects.intern("UTF-8");
  }
  call.returns(vm.objects.makeArray("[Ljava/lang/String;", values));
}

void setStream(Call& call, std::string_view name) {
  const Field& field = call.vm.classes.field("java/lang/System", name);
  Access access = Access::to(field, call.vm.objects.staticsOf(*field.holder));
  access.mode = Mode::Volatile;
  if (call.vm.memory.stopsBefore(access)) return call.stops();
  call.vm.memory.write(access, call[0]);
}

void availableProcessors(Call& call) {
  // These ask only to learn whether a spin before parking can pay. It changes nothing but the number of
  // states.
  const std::string& asker = call.thread.top().method->holder->name;
  if (call.vm.settings.summaries.spins && (asker == "java/util/concurrent/Phaser" ||
                                           asker.starts_with("java/util/concurrent/LinkedTransferQueue"))) {
    return call.returns(1);
  }
  call.vm.relyOn(Reliance::Processors);
  call.returns(call.vm.settings.processors);
}

void memorySize(Call& call) {
  call.returns(Slot{1} << 30);
  call.isTainted =
      call.isByProgram("java/lang/Runtime") && call.thread.top().method->holder->origin == Origin::User;
}

}  // namespace

Bindings systemNatives() {
  return {
      {"java/lang/System.setIn0", [](Call& call) { setStream(call, "in"); }},
      {"java/lang/System.setOut0", [](Call& call) { setStream(call, "out"); }},
      {"java/lang/System.setErr0", [](Call& call) { setStream(call, "err"); }},
      {"java/lang/System.setProperty",
       [](Call& call) {
         if (call.vm.memory.observer() != nullptr && call.isByProgram("java/lang/System")) {
           call.vm.habits.notice(Habit::SetsProperties);
         }
         call.declines();
       }},
      {"java/lang/System.mapLibraryName", returnFirst},
      {"java/lang/Runtime.availableProcessors", availableProcessors},
      {"java/lang/Runtime.maxMemory", memorySize},
      {"java/lang/Runtime.totalMemory", memorySize},
      {"java/lang/Runtime.freeMemory", memorySize},
      {"java/lang/Runtime.gc", [](Call& call) { call.vm.relyOn(Reliance::WeakReferences); }},
      {"java/lang/Runtime.runFinalization", doNothing},
      {"java/lang/Terminator.setup", doNothing},
      {"java/lang/Shutdown.beforeHalt", doNothing},
      {"java/lang/Shutdown.logRuntimeExit", doNothing},
      {"java/security/AccessController.getStackAccessControlContext", doNothing},
      {"java/security/AccessController.getInheritedAccessControlContext", doNothing},
      {"java/security/AccessController.getProtectionDomain", doNothing},
      {"java/security/AccessController.ensureMaterializedForStackWalk", doNothing},
      {"java/util/concurrent/atomic/AtomicLong.VMSupportsCS8", returnTrue},
      {"jdk/internal/misc/VM.initialize", doNothing},
      {"jdk/internal/misc/VM.getuid", doNothing},
      {"jdk/internal/misc/VM.geteuid", doNothing},
      {"jdk/internal/misc/VM.getgid", doNothing},
      {"jdk/internal/misc/VM.getegid", doNothing},
      {"jdk/internal/misc/VM.latestUserDefinedLoader0", doNothing},
      {"jdk/internal/misc/VM.getRuntimeArguments",
       [](Call& call) { call.returns(call.vm.objects.makeArray("[Ljava/lang/String;", {})); }},
      {"jdk/internal/misc/PreviewFeatures.isPreviewEnabled", doNothing},
      {"jdk/internal/perf/PerfCounter.add", doNothing},
      {"jdk/internal/util/SystemProps$Raw.vmProperties", vmProperties},
      {"jdk/internal/util/SystemProps$Raw.platformProperties", platformProperties},
      {"jdk/internal/vm/ContinuationSupport.isSupported0", doNothing},
      {"jdk/internal/vm/ForeignLinkerSupport.isSupported0", doNothing},
  };
}

}  // namespace jmm::vm
