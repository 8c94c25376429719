// The clocks. They stand still between sleeps and time-outs, unless a habit of the program's says otherwise.

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

/// Whether the reading is for the program to see, and not for a deadline, a log record or a date format's
/// century of the JDK's.
bool isForProgram(const Call& call) {
  const Frame* frame = call.caller([](const Class& one) {
    return one.origin != Origin::User && !one.name.starts_with("java/util/concurrent/") &&
           !one.name.starts_with("java/util/Timer") && !one.name.starts_with("java/util/logging/") &&
           !one.name.starts_with("java/lang/Thread") && !one.name.starts_with("java/text/");
  });
  return frame != nullptr && frame->method->holder->origin == Origin::User && !call.thread.top().isOneStep;
}

/// Milliseconds since the program began, or nothing if the thread must stop first.
std::optional<Slot> read(Call& call) {
  constexpr Slot kHour = 3'600'000;
  Runtime& vm = call.vm;
  Slot now = vm.waits.clockOf(call.thread);
  call.isTainted = isForProgram(call);
  if (call.isTainted) vm.relyOn(Reliance::Clock);
  if (call.isTainted && vm.habits.has(Habit::IsSteered)) {
    // The thread may have been held up just now. Time does not stand still for ever.
    const auto stood = vm.turn.choose(2, 1);
    if (!stood) {
      call.stops();
      return std::nullopt;
    }
    now = vm.waits.latestClock() + (*stood == 0 ? std::clamp<Slot>(vm.waits.stallMillis(), 1, kHour) : 0);
  } else if (vm.habits.has(Habit::SpinsOnClock)) {
    ++now;
  }
  vm.turn.readsClock = true;
  vm.waits.setClock(call.thread, now);
  return now;
}

}  // namespace

Bindings clockNatives() {
  return {
      {"java/lang/System.currentTimeMillis",
       [](Call& call) { call.returns(kFirstMillis + read(call).value_or(0)); }},
      {"java/lang/System.nanoTime",
       [](Call& call) { call.returns(kFirstNanos + read(call).value_or(0) * kNanosInMilli); }},
      {"jdk/internal/misc/VM.getNanoTimeAdjustment",
       [](Call& call) {
         call.returns((kFirstMillis + read(call).value_or(0) - call[0] * 1000) * kNanosInMilli);
       }},
  };
}

}  // namespace jmm::vm
