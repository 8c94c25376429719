// jmmcheck.vm.Vm: what the machine's own Java code asks of it.

#include <fmt/format.h>

#include "checker/vm/natives/natives.hpp"
#include "checker/vm/stored_errors.hpp"
#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

Access haltOf(const Runtime& vm) {
  Access access = Access::toSignal(vm.world, kHalted, Access::Role::Data);
  access.mode = Mode::Opaque;
  return access;
}

/// Whether a thread's transcript grows depends on whether the program has halted first.
bool mayRecord(Call& call) {
  if (call.vm.memory.stopsBefore(haltOf(call.vm))) {
    call.stops();
    return false;
  }
  call.vm.memory.read(haltOf(call.vm));
  call.vm.turn.works = true;
  return true;
}

void print(Call& call) {
  if (call.vm.isBooted && mayRecord(call)) call.vm.record({Entry::Kind::Printed, "", call.text(0)});
}

/// A missing class or method says nothing about the program's threads.
void refuseIfUnlinked(Runtime& vm, Ref exception) {
  for (int left = 8; left > 0 && exception != 0; --left, exception = vm.objects.getRef(exception, "cause")) {
    const std::string& type = vm.heap.classOf(exception).name;
    const Ref message = vm.objects.getRef(exception, "detailMessage");
    const std::string text = message != 0 ? classfile::binaryName(vm.objects.textOf(message)) : "";
    const Site site = originOf(vm, exception);
    if (type == "java/lang/NoClassDefFoundError" && !text.starts_with("Could not initialize")) {
      throw Unlinkable{
          fmt::format("the class {}, or one that it extends, is missing; add it with --class-path", text),
          site};
    }
    if (type == "java/lang/UnsatisfiedLinkError")
      throw Unlinkable{"a library that cannot do without the host is not supported", site};
    if (type == "java/lang/IncompatibleClassChangeError" || type == "java/lang/AbstractMethodError") {
      throw Unlinkable{fmt::format("the classes do not fit together ({})", text), site};
    }
    if (type == "java/lang/NoSuchMethodError" || type == "java/lang/NoSuchFieldError") {
      throw Unlinkable{
          fmt::format("{} is missing; the class path has another version than the code was compiled against",
                      text),
          site};
    }
  }
}

void recordFailure(Runtime& vm, Ref exception, const std::string& suffix, std::string thread) {
  refuseIfUnlinked(vm, exception);
  const Class& type = vm.heap.classOf(exception);
  const bool asserts = type.extends(vm.classes.load("java/lang/AssertionError"));
  const std::string name = classfile::shortName(type.name);
  vm.record({Entry::Kind::Failed, std::move(thread),
             (asserts ? "assertion failed" : name.substr(name.rfind('.') + 1)) + suffix, 0,
             asserts ? End::Assertion : End::Exception, originOf(vm, exception)});
}

void fail(Call& call) {
  if (mayRecord(call)) recordFailure(call.vm, call.object(0), "", "");
}

/// (int status). From now on only this thread runs.
void halt(Call& call) {
  Runtime& vm = call.vm;
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    if (i != call.thread.index && !vm.threads[i].frames.empty() && call.needsOwnStep()) return;
  }
  vm.memory.write(haltOf(vm), call.thread.index + 1);
  if (const auto unread = firstUnreadError(vm); !unread.empty()) {
    recordFailure(vm, unread[0], " unnoticed", vm.objects.textOf(unread[1]));
  }
  if (call[0] == 0) return;
  vm.record({Entry::Kind::Failed, "", fmt::format("exit status {}", call[0]), 0, End::Exit,
             vm.siteOf(call.thread)});
}

void hasFailed(Call& call) {
  for (std::size_t i = 0; i < call.vm.threads.size(); ++i) {
    if (call.vm.transcripts.hasFailure(call.vm.transcriptOf(call.vm.threads[i]))) call.returns(true);
  }
}

void claim(Call& call) {
  const auto isMine = call.vm.initialisation.claim(call.type(0));
  isMine ? call.returns(*isMine) : call.stops();
}

/// JVMS 5.5: a class's superclass, then the interfaces that have a default method.
void prerequisites(Call& call) {
  const Class& type = call.type(0);
  std::vector<Slot> mirrors;
  if (!type.is(classfile::kInterface) && type.super != nullptr) {
    if (!type.super->isReady) mirrors.push_back(call.vm.objects.mirrorOf(*type.super));
    for (Class* interface : type.allInterfaces) {
      const auto isDefault = [](const Method& one) {
        return !one.is(classfile::kAbstract) && !one.is(classfile::kStatic);
      };
      if (!interface->isReady && std::ranges::any_of(interface->methods, isDefault)) {
        mirrors.push_back(call.vm.objects.mirrorOf(*interface));
      }
    }
  }
  call.returns(call.vm.objects.makeArray("[Ljava/lang/Class;", mirrors));
}

void runInitialiser(Call& call) {
  Method* initialiser = call.type(0).declared("<clinit>", "()V");
  if (initialiser != nullptr && initialiser->is(classfile::kStatic)) call.continuesIn(*initialiser, {});
}

/// The machine's natives trust their callers, so reflection reaches no more of its classes than a virtual
/// call does, and the test itself.
template <class Member>
Member& reachable(Member& member) {
  const bool isOpen = member.is(classfile::kPublic) && !member.is(classfile::kStatic);
  const std::string& holder = member.holder->name;
  if (member.member == nullptr || (isOwnName(holder) && !isOpen && holder != "jmmcheck/vm/Plan")) {
    throw Unsupported{"reflection on a class of jmmcheck's own"};
  }
  return member;
}

/// (int method, boolean makes, Object receiver, Object[] arguments)
void invoke(Call& call) {
  call.continuesIn(call.vm.adapters.caller(reachable(call.vm.classes.methodAt(call[0])), call[1] != 0),
                   {call[2], call[3]});
}

/// (int field, boolean writes, Object owner, Object value)
void accessField(Call& call) {
  call.continuesIn(call.vm.adapters.accessor(reachable(call.vm.classes.fieldAt(call[0])), call[1] != 0),
                   {call[2], call[3]});
}

/// (String holder, String name, Object value): sets a static field without initialising its class.
void preset(Call& call) {
  Runtime& vm = call.vm;
  const Field& field = vm.classes.field(call.text(0), call.text(1));
  if (!field.is(classfile::kStatic) || !isReference(field.type()))
    throw Unlinkable{"a thread's handle is no static field"};
  vm.memory.write(Access::to(field, vm.objects.staticsOf(*field.holder)), call[2]);
}

}  // namespace

Bindings vmNatives() {
  return {
      {"jmmcheck/vm/Vm.print", print},
      {"jmmcheck/vm/Vm.observe",
       [](Call& call) {
         call.vm.record({Entry::Kind::Observed, "", call.text(1), static_cast<int>(call[0])});
       }},
      {"jmmcheck/vm/Vm.fail", fail},
      {"jmmcheck/vm/Vm.hasFailed", hasFailed},
      {"jmmcheck/vm/Vm.halt", halt},
      {"jmmcheck/vm/Vm.stop",
       [](Call& call) {
         call.vm.heap.set(call.vm.world + kHalted, -1);
         call.stops();
       }},
      {"jmmcheck/vm/Vm.claim", claim},
      {"jmmcheck/vm/Vm.finish",
       [](Call& call) { call.vm.initialisation.finish(call.type(0), call[1] != 0); }},
      {"jmmcheck/vm/Vm.prerequisites", prerequisites},
      {"jmmcheck/vm/Vm.runInitialiser", runInitialiser},
      {"jmmcheck/vm/Vm.isInJdk", [](Call& call) { call.returns(call.type(0).origin == Origin::Jdk); }},
      {"jmmcheck/vm/Vm.hasBegun",
       [](Call& call) { call.returns(call.vm.initialisation.hasBegun(call.vm.classes.load(call.text(0)))); }},
      {"jmmcheck/vm/Vm.invoke", invoke},
      {"jmmcheck/vm/Vm.access", accessField},
      {"jmmcheck/vm/Vm.classOf",
       [](Call& call) {
         if (classfile::isFieldDescriptor(call.text(0)))
           call.returns(&call.vm.classes.ofDescriptor(call.text(0)));
       }},
      {"jmmcheck/vm/Vm.preset", preset},
      {"jmmcheck/vm/Vm.methodOf",
       [](Call& call) { call.returns(call.vm.classes.method(call.text(0), call.text(1)).id); }},
  };
}

}  // namespace jmm::vm
