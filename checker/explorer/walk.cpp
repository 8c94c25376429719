#include "checker/explorer/walk.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Cell;
using vm::Fence;
using vm::Mode;
using vm::Thread;

constexpr std::uint64_t kFirstLook = 1 << 9;
constexpr std::uint64_t kLongestRun = 1 << 20;
constexpr std::uint64_t kRestlessTicks = 1 << 14;
constexpr Time kMostEvents = 1 << 18;
constexpr std::uint64_t kPatientTicks = 1 << 25;

}  // namespace

Walk::Walk(Machine& machine, bool reduces, const Deadline& deadline)
    : machine_(machine),
      vm_(machine.runtime()),
      deadline_(deadline),
      conflicts_(log_, reduces),
      races_(vm_, log_),
      bits_(vm_.heap),
      additions_(vm_, log_),
      fingerprinter_(vm_),
      reduces_(reduces) {
  // Alone, all objects are old, and no garbage is told from the rest. A loop is found once the search has
  // begun.
  for (std::uint64_t ticks = 0;
       machine_.run(kLongestRun) == Stop::Tired && (++ticks < 16 || !machine_.canEnd());) {
    deadline_.check();
  }
  vm_.habits.takeNews();
  machine_.settle(*this);
  first_ = mark();
}

void Walk::undo(const Mark& mark) {
  machine_.undo(mark.machine);
  log_.undo(mark.log);
  if (envelope_) envelope_->undo(mark.envelope);
}

Stop Walk::seekLoop(std::uint64_t ticks) {
  const Thread& thread = *vm_.turn.thread;
  const Instruction* const at = thread.top().at;
  const Hash stack = fingerprinter_.ofStack(thread);
  const auto wholeState = [&] {
    fingerprinter_.addMachine();
    return fingerprinter_.finish();
  };
  std::optional<Hash> state;
  Transcripts::Id before = Transcripts::kEmpty;
  for (int rounds = 0, looks = 0; ticks > 0 && rounds < 256 && looks < 16; --ticks) {
    if (const Stop stop = machine_.run(1); stop != Stop::Tired) return stop;
    if (thread.top().at != at) continue;
    ++rounds;
    ++vm_.turn.thread->version;
    if (fingerprinter_.ofStack(thread) != stack) continue;
    ++looks;
    if (!state) {
      state = wholeState();
      before = vm_.transcriptOf(thread);
    } else if (wholeState() == *state) {
      vm_.heap.setUnhashed(thread.control + kTranscript,
                           vm_.transcripts.fold(before, vm_.transcriptOf(thread)));
      return Stop::Switch;
    }
  }
  return Stop::Tired;
}

void Walk::run(std::uint64_t maxTicks) {
  const std::uint64_t start = vm_.turn.ticks;
  const Time first = log_.now();
  for (std::uint64_t ticks = kFirstLook; machine_.run(ticks) == Stop::Tired;
       ticks = std::min(2 * ticks, kLongestRun)) {
    deadline_.check();
    if (bytes() > vm_.settings.memoryBytes)
      throw LimitReached("one execution is too long for the memory limit; raise --memory");
    if (!machine_.canEnd()) continue;
    ++vm_.turn.thread->version;
    const Stop stop = seekLoop(std::min<std::uint64_t>(ticks, 1 << 14));
    if (stop != Stop::Tired ||
        ((vm_.turn.ticks - start > maxTicks || log_.now() - first > kMostEvents) && machine_.canEnd()))
      break;
  }
  ++vm_.turn.thread->version;
}

void Walk::step(Choice choice, bool isRestless) {
  constexpr std::uint64_t kStepCost = 6;
  overhead_ += kStepCost;
  if (work() > nextCheck_) {
    deadline_.check();
    nextCheck_ = work() + kWorkInSecond / 200;
  }
  additions_.beginStep(!envelope_ && allowsStubbornSets());
  conflicts_.beginStep(choice.move.thread);
  machine_.begin(choice.move, choice.option);
  run(isRestless ? kRestlessTicks : kPatientTicks);
  additions_.endStep();
  conflicts_.endStep(choice.move.thread);
  machine_.end();
  // A search has room for the threads that were known when it began.
  isSpoilt_ |= vm_.threads.size() > mostThreads_ && mostThreads_ <= kMaxStubbornThreads;
  mostThreads_ = std::max(mostThreads_, vm_.threads.size());
  isSpoilt_ |= vm_.habits.takeNews();
}

Walk::Fingerprint Walk::fingerprint() {
  fingerprinter_.addMachine();
  if (knowledge_) {
    knowledge_->addTo(fingerprinter_);
    if (separatesPaths_) fingerprinter_.add(static_cast<Slot>(staleReads()));
    overhead_ += 64;
  }
  conflicts_.addTo(fingerprinter_, vm_.threads.size());
  overhead_ += 8 + fingerprinter_.size() / 16;
  return withTranscripts(fingerprinter_.finish());
}

Walk::Fingerprint Walk::withTranscripts(Hash silent) const {
  Fingerprint both{silent, silent};
  for (std::size_t i = 0; i < vm_.threads.size(); ++i) {
    const std::uint64_t transcript = vm_.transcriptOf(vm_.threads[i]);
    if (transcript == Transcripts::kEmpty) continue;
    both.hasTranscripts = true;
    both.whole.low = scramble(scramble(both.whole.low + (i << 32 | transcript)));
    both.whole.high = scramble(both.whole.high ^ both.whole.low);
  }
  return both;
}

std::vector<Transcripts::Id> Walk::transcripts() const {
  std::vector<Transcripts::Id> all(vm_.threads.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = vm_.transcriptOf(vm_.threads[i]);
  return all;
}

void Walk::setTranscripts(const std::vector<Transcripts::Id>& all) {
  for (std::size_t i = 0; i < all.size(); ++i)
    vm_.heap.setUnhashed(vm_.threads[i].control + kTranscript, all[i]);
}

void Walk::foldTranscripts(const std::vector<Transcripts::Id>& before) {
  std::vector<Transcripts::Id> all = transcripts();
  for (std::size_t i = 0; i < before.size(); ++i) all[i] = vm_.transcripts.fold(before[i], all[i]);
  setTranscripts(all);
}

bool Walk::awaitsThreads(std::size_t thread) const {
  return std::ranges::any_of(vm_.threads[thread].frames, [](const Frame& frame) {
    const Method& method = *frame.method;
    return method.holder->origin == Origin::Jdk &&
           (method.name == "awaitTermination" ||
            (method.name == "join" &&
             method.holder->name.ends_with(method.holder->isHidden ? "Threads" : "/Thread")));
  });
}

void Walk::allowingTime(const std::function<void()>& work) {
  const Deadline real = deadline_;
  if (real.secondsLeft() < 1) deadline_ = Deadline(1);
  try {
    work();
  } catch (const LimitReached&) {
    // The outcomes stand without their witnesses, and a candidate that was not put to the solver is a gap.
  }
  deadline_ = real;
}

void Walk::setGuarantee(std::optional<Guarantee> guarantee) {
  learn();
  separatesPaths_ = false;
  overhead_ = work() - vm_.turn.ticks;
  knowledge_.reset();
  envelope_.reset();
  log_.setOnHardware(guarantee && guarantee != Guarantee::None);
  if (guarantee) {
    envelope_.emplace(vm_, log_, races_, *guarantee);
    knowledge_.emplace(vm_, log_, *envelope_);
  }
  first_ = mark();
}

void Walk::notice(Habit habit) {
  vm_.habits.notice(habit);
  isSpoilt_ |= vm_.habits.takeNews();
}

bool Walk::hasNews() const {
  return isSpoilt_ || (envelope_ && envelope_->hasNews()) || (reduces_ && vm_.tallies.hasNews()) ||
         (bits_.hasNews() && allowsStubbornSets()) || conflicts_.hasNews() || additions_.hasNews() ||
         vm_.memory.hasNews() || !vm_.habits.lateClasses.empty();
}

std::size_t Walk::discoveries() const {
  return machine_.discoveries() + races_.discoveries() + additions_.discoveries() +
         (allowsStubbornSets() ? bits_.discoveries() : 0) + mostThreads_ + (log_.hasFences() ? 1 : 0) +
         (hasMissedReference() ? 1 : 0);
}

void Walk::learn() {
  rewind();
  conflicts_.learn();
  bits_.learn();
  additions_.learn();
  if (envelope_) envelope_->learn();
  if (reduces_) vm_.tallies.learn(vm_.classes);
  vm_.memory.learn();
  isSpoilt_ = false;
  if (vm_.habits.lateClasses.empty()) return;
  machine_.initialiseLateClasses();
  fingerprinter_.forget();
  first_ = mark();
}

bool Walk::needsOwnStep(const Access& access, bool onlyWrites) {
  // In an envelope, full fences have one order.
  if (access.object == 0) return isWeak();
  vm_.turn.claimHead();
  if (envelope_ && !onlyWrites && envelope_->isWatched(access) &&
      envelope_->hasChoice(eventOf(access, false)))
    return true;
  return !followsLeader() && conflicts_.isSwitchPoint(vm_.turn.thread->top().context());
}

Event Walk::eventOf(const Access& access, bool writes) {
  vm_.turn.claimHead();
  const Thread& thread = *vm_.turn.thread;
  const Frame& frame = thread.top();
  const Frame& user = frame.user >= 0 ? thread.frames[frame.user] : frame;
  Event event{access, writes, vm_.turn.atHead(), races_.isTrusted(access),
              static_cast<std::uint16_t>(thread.index)};
  const Class& type = vm_.heap.classOf(access.object);
  event.isElement = type.elementType != 0;
  // A pool hands a task over with a plain store between two fences of HotSpot's, and promises happens-before.
  if (event.isElement && event.isTrusted && type.name == "[Ljava/util/concurrent/ForkJoinTask;") {
    event.access.mode = std::max(access.mode, writes ? Mode::Release : Mode::Acquire);
  }
  event.declared = event.access.mode;
  event.isMonitor = access.cell == access.object + kMonitor && additions_.isLock(access.object, access.cell);
  event.source = log_[log_.latestOn(access.cell)].lastWrite;
  event.context = frame.context();
  event.method = user.method;
  event.instruction = static_cast<std::uint32_t>(user.index());
  if (!envelope_) return event;
  event.access.mode = event.isTrusted ? event.access.mode : envelope_->modeOf(event);
  event.isPrivate = !vm_.heap.isShared(access.object);
  event.isFinal = vm_.heap[vm_.world + kHalted] != 0;
  if (writes && access.isUpdate && !event.isPrivate) {
    event.source = log_[log_.now()].source;
    event.isEarly = log_[log_.now()].isEarly;
  }
  return event;
}

void Walk::record(Event& event, Slot value) {
  const Access& access = event.access;
  if (hooks_.onEvent) hooks_.onEvent(event, value);
  const Time cover = envelope_ && !event.writes ? envelope_->finals().coverOf(access.object, access.cell) : 0;
  if (!event.isPrivate) {
    races_.check(event, staleReads() == 0 && event.declared == access.mode, cover);
    if (envelope_) envelope_->check(event);
  }
  // An envelope also follows the reads of what never changes once it is shared, which conflict with nothing.
  if (!event.writes && !vm_.memory.isWritten(access.variable)) return;
  if (event.isPrivate) {
    event.isHead = true;
  } else {
    event.bit = bits_.bitOf(access.object, access.cell, event.thread, event.writes);
    additions_.note(event);
    if (followsLeader()) {
      event.context = leader_.context;
      event.isHead = leader_.isHead;
    }
    leader_ = {event.context, event.isHead, vm_.turn.thread->top().group};
    vm_.turn.isInGroup = leader_.group != 0;
    // The same access again, with no release in between, conflicts and races with nothing new.
    const Time latest = log_.latestOn(access.cell);
    const Event& last = log_[latest];
    if (!envelope_ && latest != 0 && last.thread == event.thread && (last.writes || !event.writes) &&
        !last.isCoherent() && !event.isCoherent() && conflicts_.isOpen(latest) &&
        latest > log_.stateOf(event.thread).releasedAt) {
      return;
    }
    conflicts_.check(event);
  }
  if (envelope_) envelope_->beforeAdding(event, value);
  log_.add(event);
  if (envelope_) envelope_->afterAdding();
}

Slot Walk::read(const Access& access, Slot latest) {
  Event event = eventOf(access, false);
  const Slot value = envelope_ ? envelope_->read(event, latest) : latest;
  record(event, value);
  return value;
}

void Walk::write(const Access& access, Slot value) {
  if (!envelope_ && !vm_.heap.isShared(access.object)) return;
  Event event = eventOf(access, true);
  record(event, value);
}

void Walk::attempt(const Thread& thread, Cell cell) { conflicts_.checkAttempt(thread.index, cell); }

void Walk::touch(Ref object, Cell cell, bool writes) {
  additions_.touch(bits_.bitOf(object, cell, vm_.turn.thread->index, writes), writes);
}

bool Walk::allowsStubbornSets() const {
  return reduces_ && mostThreads_ <= kMaxStubbornThreads && !vm_.habits.has(Habit::ReadsStates);
}

Walk::Waking Walk::wakingOf(std::size_t index) {
  const Thread& thread = vm_.threads[index];
  if (index >= vm_.threads.size())
    return {bits_.bitOf(thread.control, thread.control + kJavaThread, index, false)};
  const auto waiting = vm_.waits.waitingOf(thread);
  if (!waiting) return {};
  Waking waking;
  if (waiting->opens <= Gate::Opens::WhenSet)
    waking.gate = bits_.bitOf(waiting->gateObject, waiting->gate, index, false);
  if (waiting->isInterruptible) {
    const Access flag = vm_.waits.interruptFlagOf(thread);
    waking.interrupt = bits_.bitOf(flag.object, flag.cell, index, false);
  }
  waking.isForLock = waiting->opens == Gate::Opens::WhenZero && !waiting->isTimed &&
                     !vm_.waits.isInWait(thread) && additions_.isLock(waiting->gateObject, waiting->gate);
  waking.holder = vm_.holderOf(thread);
  waking.needsAll = waiting->opens >= Gate::Opens::WhenOthersEnded;
  return waking;
}

void Walk::fence(Fence kind) {
  const std::size_t thread = vm_.turn.thread->index;
  if (hooks_.onFence) hooks_.onFence(kind);
  log_.noteFence();
  if (!envelope_) return log_.fence(thread, kind);
  envelope_->fence(thread, kind);
  if (kind != Fence::Full) return;
  // Each full fence learns what the one before it knew.
  const Access access = Access::toSignal(vm_.world, kFullFence, Access::Role::Data);
  read(access, 0);
  write(access, 0);
  envelope_->fence(thread, kind);
}

void Walk::freeze(Ref object, const Class& holder) {
  if (hooks_.onFreeze) hooks_.onFreeze(object, holder);
  if (envelope_) envelope_->freeze(object, holder);
}

}  // namespace jmm::explorer
