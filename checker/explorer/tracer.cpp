#include "checker/explorer/tracer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <unordered_map>

#include "checker/explorer/naming.hpp"
#include "checker/explorer/trace_shape.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Cell;
using vm::Fence;
using vm::Mode;
using vm::Op;
using vm::Thread;

/// A call of the user's into the JDK or a library that has not returned.
struct OpenCall {
  std::size_t depth = 0;  ///< Of the user's frame.
  const Instruction* at = nullptr;
  Span span;
  const Method* method = nullptr;
  Ref receiver = 0;
  std::vector<std::pair<char, Slot>> arguments;
  bool isTransparent = false;  ///< An atomic, whose accesses are shown as the user's own.
  bool isShared = false;       ///< It has touched what other threads can.
  bool isAnnounced = false;
  std::vector<std::size_t> inner;  ///< Its accesses to what is not thread-safe.
  std::string text;
};

bool isTransparent(const Method& method) {
  const std::string& holder = method.holder->name;
  return holder.starts_with("java/util/concurrent/atomic/Atomic") || holder == "java/lang/invoke/VarHandle" ||
         holder == "sun/misc/Unsafe";
}

class Tracer final : public Listener {
 public:
  Tracer(Walk& walk, Places& places, bool everything)
      : walk_(walk),
        vm_(walk.runtime()),
        places_(places),
        everything_(everything),
        watch_(walk, {[this](const Event& event, Slot value) { onEvent(event, value); },
                      [this](Fence kind) { onFence(kind); }, nullptr,
                      [this](const Span& span, const std::string& text) {
                        add(*vm_.turn.thread, Step::Kind::Call, span).value = text;
                      }}) {
    walk_.machine().listen(this);
  }
  ~Tracer() override { walk_.machine().listen(nullptr); }

  Witness run(const Schedule& schedule) {
    walk_.rewind();
    for (std::size_t i = 0; i < schedule.choices.size(); ++i) {
      const Move move = schedule.choices[i].move;
      repeats_ = schedule.cycleFrom != 0 && i + 1 >= schedule.cycleFrom;
      if (i > 0 && move.thread != schedule.choices[i - 1].move.thread)
        interrupt(vm_.threads[schedule.choices[i - 1].move.thread]);
      calls_.resize(kMaxProgramThreads + 2);
      witness_.threads.resize(vm_.threads.size());
      witness_.threads[move.thread] = vm_.nameOf(vm_.threads[move.thread]);
      if (move.kind == Move::Kind::WakesSpuriously) say(vm_.threads[move.thread], "wakes up spuriously");
      if (move.kind == Move::Kind::TimesOut &&
          vm_.waits.waitingOf(vm_.threads[move.thread])->opens != Gate::Opens::Never) {
        say(vm_.threads[move.thread], "times out");
      }
      walk_.step(schedule.choices[i], schedule.isRestless);
    }
    witness_.threads.resize(vm_.threads.size());
    for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
      if (witness_.threads[i].empty()) witness_.threads[i] = vm_.nameOf(vm_.threads[i]);
      if (!walk_.machine().hasStopped()) describeBlocked(vm_.threads[i]);
    }
    finishSteps(witness_, !everything_);
    witness_.sources = places_.files();
    return std::move(witness_);
  }

 private:
  Step& add(const Thread& thread, Step::Kind kind, const Span& span) {
    Step& step = witness_.steps.emplace_back(Step{kind, thread.index, span});
    step.repeats = repeats_;
    return step;
  }

  void say(const Thread& thread, const std::string& text, const OpenCall* call = nullptr) {
    add(thread, Step::Kind::Call, call != nullptr ? call->span : places_.spanOf(vm_.siteOf(thread))).value =
        text;
  }

  /// The call that the thread's top frame is working for, if that is not the user's.
  OpenCall* callOf(const Thread& thread) {
    auto& open = calls_[thread.index];
    if (open.empty() || thread.frames.empty() ||
        open.back().depth != static_cast<std::size_t>(thread.top().user) + 1)
      return nullptr;
    return &open.back();
  }

  const std::string& textOf(OpenCall& call) {
    if (!call.text.empty()) return call.text;
    std::vector<std::string> arguments;
    for (const auto& [type, value] : call.arguments) {
      const bool isLambda =
          isReference(type) && value != 0 && vm_.heap.classOf(static_cast<Ref>(value)).isHidden;
      arguments.push_back(isLambda ? "..." : describeValue(vm_, type, value));
    }
    const std::string holder = simpleName(*call.method->holder);
    const std::string head =
        call.method->name == "<init>"
            ? "new " + holder
            : fmt::format("{}.{}", call.receiver != 0 ? objectName(call.receiver) : holder,
                          call.method->name);
    return call.text = fmt::format("{}({})", head, fmt::join(arguments, ", "));
  }

  const std::string& objectName(Ref object) {
    std::string& name = names_[object];
    return name.empty() ? name = nameOfObject(vm_, object) : name;
  }

  /// Another thread runs while this one may be in a call.
  void interrupt(const Thread& thread) {
    OpenCall* call = callOf(thread);
    if (call == nullptr || call->isTransparent || isThreadCall(*call, "join")) return;
    const auto waiting = vm_.waits.waitingOf(thread);
    const bool waits = waiting && waiting->isShut;
    if (!waits && !call->isShared) return;
    for (const std::size_t step : call->inner) witness_.steps[step].internal = false;
    if (!std::exchange(call->isAnnounced, true) && call->inner.empty()) {
      say(thread, fmt::format("{} {}", waits ? "waits in" : "is in the middle of", textOf(*call)), call);
    }
  }

  static bool isThreadCall(const OpenCall& call, std::string_view name) {
    return call.method->name == name && call.method->holder->name == "java/lang/Thread";
  }

  void before() override {
    const Thread& thread = *vm_.turn.thread;
    const Frame& frame = thread.top();
    const Instruction& one = *frame.at;
    if (frame.user + 1 != std::ssize(thread.frames) || !isInvoke(one.op) || callOf(thread) != nullptr ||
        !one.linked)
      return;
    const Slot* slots = &thread.slots[frame.base + one.top - one.method->argumentSlots];
    OpenCall call{thread.frames.size(), &one, {}, one.method};
    if (one.op != Op::InvokeStatic) call.receiver = static_cast<Ref>(*slots++);
    const Class* target = one.method->holder;
    if (one.op == Op::InvokeVirtual && call.receiver != 0 &&
        one.cache.receiver == &vm_.heap.classOf(call.receiver)) {
      target = one.cache.target->holder;
    }
    if (target->origin == Origin::User) return;
    for (const std::string_view parameter : classfile::parametersOf(one.method->descriptor)) {
      call.arguments.emplace_back(parameter[0], *slots);
      slots += slotsOf(parameter[0]);
    }
    call.span = places_.spanOf({frame.method, frame.line()});
    call.isTransparent = isTransparent(*one.method);
    calls_[thread.index].push_back(std::move(call));
  }

  void after(Stop /*stop*/) override {
    const Thread& thread = *vm_.turn.thread;
    for (auto& open = calls_[thread.index]; !open.empty() && thread.frames.size() <= open.back().depth;
         open.pop_back()) {
      OpenCall& call = open.back();
      const bool isThere = thread.frames.size() == call.depth;
      if (isThere && thread.top().at == call.at) break;
      close(thread, call, isThere && thread.top().at == call.at + 1);
    }
  }

  void close(const Thread& thread, OpenCall& call, bool returned) {
    if (call.isTransparent && returned) return;
    if (returned && (isThreadCall(call, "start") || (isThreadCall(call, "join") && call.arguments.empty()))) {
      if (call.method->name == "join")
        add(thread, Step::Kind::Join, call.span).variable = threadName(call.receiver);
      return;
    }
    if (!call.isShared && !call.isAnnounced) return;
    std::string text =
        (call.isAnnounced && returned && call.method->result == 'V' ? "returns from " : "calls ") +
        textOf(call);
    if (!returned) {
      text = textOf(call) + " throws";
    } else if (call.method->result != 'V') {
      const Slot result = thread.slots[thread.top().base + call.at->top - call.method->argumentSlots];
      text = fmt::format("{} returned {}", textOf(call), describeValue(vm_, call.method->result, result));
    }
    say(thread, text, &call);
  }

  [[nodiscard]] std::string threadName(Ref object) const {
    return vm_.objects.textOf(vm_.objects.getRef(object, "name"));
  }

  void onSignal(const Thread& thread, const Event& event, Slot value, const OpenCall* call) {
    const Access& access = event.access;
    const Span span = places_.spanOf(vm_.siteOf(thread));
    const bool isInternal =
        vm_.heap.classOf(access.object).super == nullptr && vm_.heap.classOf(access.object).isHidden;
    if (access.type == 'L' && event.writes) {
      add(thread, Step::Kind::Start, span).variable = threadName(static_cast<Ref>(value));
    } else if (access.cell == access.object + kMonitor && event.writes && !isInternal) {
      const Method* callee = isInvoke(thread.top().at->op) ? thread.top().at->cache.target : nullptr;
      const bool isUsers = call == nullptr ? thread.top().method->holder->origin == Origin::User ||
                                                 (callee != nullptr && callee->holder->origin == Origin::User)
                                           : call->method->name == "wait";
      if (!isUsers && !everything_) return;
      Step& step = add(thread, value != 0 ? Step::Kind::Lock : Step::Kind::Unlock, span);
      step.variable = objectName(access.object);
      step.cell = static_cast<CellId>(access.cell);
    }
  }

  void onEvent(const Event& event, Slot value) {
    const Thread& thread = *vm_.turn.thread;
    const Access& access = event.access;
    const bool isStale = !event.writes && value != vm_.heap[access.cell];
    const bool isIdle = event.isPrivate ? !vm_.memory.hasHistory(access.variable)
                                        : !event.writes && !vm_.memory.isWritten(access.variable);
    if ((vm_.heap[vm_.world + kHalted] != 0 && !isStale) || isIdle) return;
    OpenCall* call = callOf(thread);
    if (call != nullptr) call->isShared |= event.writes || access.mode != Mode::Plain || !event.isTrusted;
    if (access.variable == Access::kSignals) return onSignal(thread, event, value, call);
    const bool isUsers =
        call != nullptr ? call->isTransparent : thread.top().method->holder->origin == Origin::User;
    if (!isUsers && !everything_ && !isStale && (event.isTrusted || call == nullptr)) return;
    std::string& name = names_[access.cell];
    if (name.empty()) name = nameOfVariable(vm_, access);
    if (name.starts_with('$')) return;
    static constexpr std::array<const char*, 5> kModes{"plain", "opaque", "acquire", "release", "volatile"};
    const Span span = places_.spanOf(event.site());
    if (!writes_.contains(access.cell)) {
      Step& initial = add(thread, Step::Kind::Initial, {});
      initial = {Step::Kind::Initial,
                 0,
                 {},
                 name,
                 static_cast<CellId>(access.cell),
                 describeValue(vm_, access.type, vm_.heap[access.cell]),
                 vm_.heap[access.cell]};
      writes_[access.cell] = witness_.steps.size() - 1;
    }
    Step& step = add(thread, event.writes ? Step::Kind::Write : Step::Kind::Read, span);
    step.variable = name;
    step.cell = static_cast<CellId>(access.cell);
    step.bits = value;
    step.value = describeValue(vm_, access.type, value);
    step.how = kModes.at(static_cast<std::size_t>(event.declared));
    step.atomic = access.isUpdate;
    const std::size_t index = witness_.steps.size() - 1;
    if (event.writes) {
      step.overwrites = std::exchange(writes_[access.cell], index);
    } else {
      step.readsFrom = writes_[access.cell];
      while (step.readsFrom && witness_.steps[*step.readsFrom].bits != value)
        step.readsFrom = witness_.steps[*step.readsFrom].overwrites;
    }
    if (isStale) {
      const std::string remark = fmt::format(
          "{} reads {} = {} at {}, although {} has been written: nothing orders that write before this read.",
          vm_.nameOf(thread), name, step.value, describeLine(span, places_.home()),
          describeValue(vm_, access.type, vm_.heap[access.cell]));
      if (std::ranges::count(witness_.remarks, remark) == 0) witness_.remarks.push_back(remark);
      witness_.steps[writes_[access.cell]].internal = false;
    }
    if (isUsers || everything_ || isStale || call == nullptr) return;
    step.internal = !call->isAnnounced;
    call->inner.push_back(index);
  }

  void onFence(Fence kind) {
    static constexpr std::array<const char*, 5> kNames{"fullFence", "acquireFence", "releaseFence",
                                                       "loadLoadFence", "storeStoreFence"};
    const Thread& thread = *vm_.turn.thread;
    const OpenCall* call = callOf(thread);
    if (call != nullptr && call->isTransparent)
      add(thread, Step::Kind::Fence, call->span).how = kNames.at(index(kind));
  }

  void describeBlocked(const Thread& thread) {
    const auto waiting = vm_.waits.waitingOf(thread);
    if (!waiting || !waiting->isShut || waiting->opens >= Gate::Opens::Never) return;
    std::string what;
    const Slot holder = (vm_.heap[waiting->gate] & 0xFFFF) - 1;
    if (const Class* pool = vm_.waits.poolOf(thread)) {
      const auto frame =
          std::ranges::find(thread.frames, pool, [](const Frame& one) { return one.method->holder; });
      what = fmt::format(" for work from {}, which nothing shuts down,",
                         objectName(static_cast<Ref>(thread.slots[frame->base])));
    } else if (waiting->isInSet) {
      what = fmt::format(" to be notified on {}", objectName(waiting->object));
    } else if (waiting->gate == waiting->object + kMonitor && holder >= 0) {
      const Class& type = vm_.heap.classOf(waiting->object);
      what = fmt::format(
          " for {}, which {} {},",
          type.isHidden && type.super == nullptr ? "the class " + simpleName(type)
                                                 : objectName(waiting->object),
          witness_.threads.at(holder).empty() ? vm_.nameOf(vm_.threads[holder]) : witness_.threads[holder],
          type.super == nullptr && type.isHidden ? "is initialising" : "holds");
    }
    std::vector<std::string> stack = places_.describeStack(thread);
    constexpr std::size_t kMostFrames = 8;
    if (!everything_ && stack.size() > kMostFrames) {
      stack.erase(stack.begin() + 1, stack.end() - (kMostFrames - 1));
      stack[0] += " ...";
    }
    witness_.remarks.push_back(
        fmt::format("{} waits{} in {}.", witness_.threads[thread.index], what, fmt::join(stack, " < ")));
  }

  Walk& walk_;
  Runtime& vm_;
  Places& places_;
  bool everything_;
  Walk::Watch watch_;
  Witness witness_;
  bool repeats_ = false;
  std::vector<std::vector<OpenCall>> calls_;
  std::unordered_map<Cell, std::string> names_;
  std::unordered_map<Cell, std::size_t> writes_;  ///< The step of the last.
};

}  // namespace

Witness traceOf(Walk& walk, Places& places, const Schedule& schedule, bool everything) {
  return Tracer(walk, places, everything).run(schedule);
}

}  // namespace jmm::explorer
