#include "checker/explorer/races.hpp"

#include "checker/explorer/naming.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Access;
using vm::Code;
using vm::Instruction;
using vm::Mode;

bool startsWithAny(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// The atomics have just the access modes that their callers ask for.
bool isThreadSafe(std::string_view name) {
  return startsWithAny(name,
                       {"java/util/concurrent/", "java/lang/Thread", "java/lang/Class", "java/lang/Enum",
                        "java/lang/ref/", "java/lang/reflect/", "java/lang/invoke/", "java/lang/Shutdown",
                        "java/util/logging/", "java/util/Timer", "java/util/regex/Pattern", "java/math/",
                        "java/time/", "jdk/internal/vm/", "jmmcheck/vm/Threads", "jmmcheck/vm/Locks"}) &&
         !name.starts_with("java/util/concurrent/atomic/Atomic");
}

/// Whether the store at this instruction ends a statement like `n++` or `n = n + k`, whose load is at `load`.
bool modifies(const Code& code, std::size_t load, std::size_t store) {
  if (load >= store || code.lineAt(load) != code.lineAt(store)) return false;
  const std::size_t loaded = code.instructions[load].top - code.facts[load].pops;
  for (std::size_t index = load + 1; index < store; ++index) {
    const Instruction& one = code.instructions[index];
    if (one.top <= loaded || Code::isBranch(one.op)) return false;
  }
  return store > load + 1;
}

}  // namespace

bool Races::isTrusted(const Access& access) {
  const auto& frames = vm_.turn.thread->frames;
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    const Class& holder = *frame->method->holder;
    if (holder.origin != Origin::Jdk) return false;
    if (standings_.size() <= holder.id) standings_.resize(vm_.classes.size());
    Standing& standing = standings_[holder.id];
    if (standing == Standing::Unknown) {
      const bool helps =
          startsWithAny(holder.name, {"jdk/internal/misc/Unsafe", "java/util/Arrays", "jmmcheck/vm/Wiring"});
      const bool isChecked = holder.name.substr(0, holder.name.find('$')) == vm_.settings.checkedClass;
      standing = isChecked                           ? Standing::Untrusted
                 : helps                             ? Standing::AsCaller
                 : holder.name == "java/lang/String" ? Standing::AtFields
                 : isThreadSafe(holder.name)         ? Standing::Trusted
                                                     : Standing::Untrusted;
    }

    if (standing == Standing::AtFields) return vm_.heap.classOf(access.object).elementType == 0;
    if (standing != Standing::AsCaller) return standing == Standing::Trusted;
  }
  return false;
}

void Races::compare(const Event& earlier, const Event& later, bool isReported) {
  const Mode first = earlier.access.mode;
  const Mode second = later.access.mode;
  if ((first == Mode::Volatile && second == Mode::Volatile) || later.access.variable == Access::kSignals)
    return;
  // The JDK's formats write what nobody reads into one shared position.
  if ((earlier.isTrusted && later.isTrusted) ||
      vm_.heap.classOf(later.access.object).name == "java/text/DontCareFieldPosition") {
    trustsRace_ = true;
    return;
  }
  noteWeak(later.access);
  if (!isReported ||
      !compared_.insert(scramble(earlier.context) + later.context + later.access.variable).second)
    return;
  if ((first != Mode::Plain && second != Mode::Plain) || vm_.heap[vm_.world + kHalted] != 0) return;
  const auto sites = std::minmax({earlier.site(), later.site()}, [](Site a, Site b) {
    return std::pair(a.line, a.method->id) < std::pair(b.line, b.method->id);
  });
  const auto [place, isNew] = races_.try_emplace({sites, later.access.variable});
  if (isNew) place->second = nameOfVariable(vm_, later.access);
}

void Races::checkUpdate(const Event& write) {
  const Frame& frame = vm_.turn.thread->top();
  const Time other = log_[log_.latestOn(write.access.cell)].lastWrite;
  if (frame.method != write.method || other == 0 || log_[other].thread == write.thread ||
      write.access.isUpdate)
    return;
  // Its read is the thread's last access to the cell, and no further back than a few of everyone's.
  Time read = log_.latestOn(write.access.cell);
  for (int left = 64; read != 0 && log_[read].thread != write.thread && left > 0; --left)
    read = log_[read].previous;
  const Event& own = log_[read];
  if (read == 0 || read > other || own.thread != write.thread || own.writes || own.method != write.method ||
      !modifies(*frame.method->code, own.instruction, write.instruction)) {
    return;
  }
  const auto [place, isNew] =
      lostUpdates_.try_emplace({{write.site(), log_[other].site()}, write.access.variable});
  if (isNew) place->second = nameOfVariable(vm_, write.access);
}

void Races::check(const Event& event, bool isReported, Time cover) {
  // A read that was not followed may have been the one that ordered these.
  if (vm_.memory.hasNews() || !vm_.habits.lateClasses.empty()) return;
  if (isReported && event.writes && event.access.variable != Access::kSignals) checkUpdate(event);
  Time time = log_.latestOn(event.access.cell);
  for (; event.writes && time != 0 && !log_[time].writes; time = log_[time].previous) {
    if (!log_.knows(event.thread, time)) compare(log_[time], event, isReported);
  }
  for (time = log_[time].lastWrite; time > cover; time = log_.writeBefore(time)) {
    const Time fenced = log_.views().timeOf(log_.stateOf(event.thread).loads, log_[time].thread);
    if (!log_.knows(event.thread, time)) return compare(log_[time], event, isReported && time > fenced);
    if (!log_.leavesOpen(time, event)) return;
  }
}

}  // namespace jmm::explorer
