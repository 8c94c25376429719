#include "checker/vm/machine.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <utility>

#include "checker/vm/natives/natives.hpp"
#include "checker/vm/support.hpp"

namespace jmm::vm {

Machine::Machine(const classfile::ClassPath& path, const Settings& settings)
    : vm_(path, settings), interpreter_(vm_), steering_(vm_) {
  vm_.turn.thread = &vm_.threads.add();
  makeMainThread();
  bootWith(vm_.classes.method("jmmcheck/vm/Wiring", "boot"), {});
  vm_.heap.forgetStamps();
  vm_.isBooted = true;
}

void Machine::bootWith(Method& method, std::initializer_list<Slot> arguments) {
  if (runToEnd(vm_.threads[0], method, {arguments.begin(), arguments.size()})) return;
  std::string why;
  for (Ref error = interpreter_.calls().escaped, last = 0; error != 0 && error != last;
       last = std::exchange(error, vm_.objects.getRef(error, "cause"))) {
    const Ref message = vm_.objects.getRef(error, "detailMessage");
    const Site site = originOf(vm_, error);
    why += fmt::format("; {} in {}: {}", vm_.heap.classOf(error).name,
                       site.method != nullptr ? site.method->describe() : "the machine",
                       message != 0 ? vm_.objects.textOf(message) : "");
  }
  throw InputError(vm_.classes.path().jdk().home(),
                   "this JDK does not start in jmmcheck's virtual machine" + why);
}

// As HotSpot does it: the groups, then a Thread that is current while its own constructor runs.
void Machine::makeMainThread() {
  Classes& classes = vm_.classes;
  Objects& objects = vm_.objects;
  const auto initialise = [&](std::string_view name) {
    bootWith(classes.method(kVm, "initialiseAtOnce"), {objects.mirrorOf(classes.load(name))});
  };
  for (const char* name :
       {"java/lang/String", "java/lang/System", "java/lang/Class", "jdk/internal/misc/UnsafeConstants"}) {
    initialise(name);
  }
  for (const auto& [name, value] :
       {std::pair("ADDRESS_SIZE0", 8), {"PAGE_SIZE", 4096}, {"UNALIGNED_ACCESS", 1}}) {
    const Field& field = classes.field("jdk/internal/misc/UnsafeConstants", name);
    vm_.heap.set(objects.staticsOf(*field.holder) + field.offset, value);
  }
  initialise("java/lang/ThreadGroup");
  initialise("java/lang/Thread");
  Class& group = classes.load("java/lang/ThreadGroup");
  Class& thread = classes.load("java/lang/Thread");
  const Ref system = objects.make(group);
  const Ref main = objects.make(group);
  const Ref self = objects.make(thread);
  const Ref name = objects.intern("main");
  constexpr Slot kNormalPriority = 5;
  objects.put(self, "priority", kNormalPriority);
  vm_.heap.set(vm_.threads[0].control + kJavaThread, self, true);
  bootWith(classes.method(group.name, "<init>", "()V"), {system});
  bootWith(classes.method(group.name, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
           {main, system, name});
  bootWith(classes.method(thread.name, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"),
           {self, main, name});
  attachThread(vm_, vm_.threads[0], self);
}

bool Machine::runToEnd(Thread& thread, Method& method, std::span<const Slot> arguments) {
  Calls& calls = interpreter_.calls();
  calls.escaped = 0;
  calls.start(thread, method, arguments);
  vm_.threads.begin(thread, false);
  vm_.turn.begin(thread, 0, false);
  if (run(std::numeric_limits<std::uint32_t>::max()) != Stop::Ended) {
    throw Unsupported{"a class of the JDK whose initialiser waits"};
  }
  return calls.escaped == 0;
}

void Machine::launch(Method& entry, std::span<const Slot> arguments) {
  Thread& main = vm_.threads[0];
  interpreter_.calls().start(main, entry, arguments);
  vm_.threads.begin(main, false);
  vm_.turn.begin(main, 0, false);
}

void Machine::settle(Observer& observer) {
  vm_.heap.settle();
  vm_.threads.forget();
  vm_.memory.observe(&observer);
}

void Machine::initialiseLateClasses() {
  Observer& observer = *vm_.memory.observer();
  vm_.heap.unsettle();
  vm_.memory.observe(nullptr);
  Thread& helper = vm_.threads.add();
  vm_.heap.set(helper.control + kJavaThread, vm_.heap[vm_.threads[0].control + kJavaThread], true);
  for (Class* type : std::exchange(vm_.habits.lateClasses, {})) {
    const std::array<Slot, 1> mirror{vm_.objects.mirrorOf(*type)};
    runToEnd(helper, vm_.initialisation.procedureFor(*type), mirror);
  }
  vm_.heap.set(helper.control + kJavaThread, 0, true);
  vm_.threads.dropLast();
  settle(observer);
}

std::size_t Machine::discoveries() const {
  return vm_.classes.discoveries() + vm_.linker.links() + vm_.heap.discoveries() + vm_.transcripts.size() +
         vm_.reliances.size() + steering_.taintedVariables() + (vm_.guesses.steered ? 1 : 0) +
         (vm_.guesses.overflow ? 1 : 0) + (vm_.inspectsProgram ? 1 : 0) +
         (vm_.transcripts.hasFolded() ? 1 : 0);
}

void Machine::undo(const Mark& mark) {
  vm_.heap.undo(mark.heap);
  vm_.threads.undo(mark.threads);
}

void Machine::listMoves(bool spinning, std::vector<Move>& moves) const {
  const Slot halter = vm_.heap[vm_.world + kHalted];
  if (halter < 0) return;
  const auto first = std::ssize(moves);
  vm_.waits.listMoves(spinning, moves);
  if (halter == 0) return;
  moves.erase(std::remove_if(moves.begin() + first, moves.end(),
                             [&](Move move) { return move.thread + 1 != halter; }),
              moves.end());
}

void Machine::begin(Move move, std::uint32_t option) {
  Thread& thread = vm_.threads[move.thread];
  vm_.threads.begin(thread, true);
  vm_.turn.begin(thread, option, true);
  vm_.turn.isFair = move.kind != Move::Kind::WakesSpuriously;
  vm_.waits.begin(move);
}

Stop Machine::run(std::uint64_t ticks) {
  const Thread& thread = *vm_.turn.thread;
  const std::uint64_t last = vm_.turn.ticks + ticks;
  for (;;) {
    if (thread.frames.empty()) return Stop::Ended;
    const bool inspects = vm_.inspectsProgram && thread.top().method->holder->origin != Origin::Jdk;
    if (listener_ == nullptr && !inspects) {
      if (const Stop stop = interpreter_.run(last); stop != Stop::Inspect) return stop;
      continue;
    }
    if (vm_.turn.ticks >= last) return Stop::Tired;
    if (listener_ != nullptr) listener_->before();
    const Stop stop = inspects ? steering_.step(interpreter_) : interpreter_.runOneInstruction();
    if (listener_ != nullptr) listener_->after(stop);
    if (stop != Stop::Inspect) return stop;
  }
}

void Machine::end() {
  const Thread& thread = *vm_.turn.thread;
  if (thread.frames.empty()) vm_.heap.set(thread.control + kJavaThread, 0, true);
  vm_.waits.end();
}

}  // namespace jmm::vm
