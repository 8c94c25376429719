#include "checker/explorer/walk.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;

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
  touched_ = {};
  conflicts_.beginStep(choice.move.thread);
  machine_.begin(choice.move, choice.option);
  run(isRestless ? kRestlessTicks : kPatientTicks);
  conflicts_.endStep(choice.move.thread);
  machine_.end();
  // A search has room for the threads that were known when it began.
  isSpoilt_ |= vm_.threads.size() > mostThreads_ && mostThreads_ <= kMaxStubbornThreads;
  mostThreads_ = std::max(mostThreads_, vm_.threads.size());
  isSpoilt_ |= vm_.habits.takeNews();
}

Walk::Fingerprint Walk::fingerprint() {
  fingerprinter_.addMachine();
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

void Walk::notice(Habit habit) {
  vm_.habits.notice(habit);
  isSpoilt_ |= vm_.habits.takeNews();
}

bool Walk::hasNews() const {
  return isSpoilt_ || (reduces_ && vm_.tallies.hasNews()) || (bits_.hasNews() && allowsStubbornSets()) ||
         conflicts_.hasNews() || vm_.memory.hasNews() || !vm_.habits.lateClasses.empty();
}

void Walk::learn() {
  rewind();
  conflicts_.learn();
  bits_.learn();
  if (reduces_) vm_.tallies.learn(vm_.classes);
  vm_.memory.learn();
  isSpoilt_ = false;
  if (vm_.habits.lateClasses.empty()) return;
  machine_.initialiseLateClasses();
  fingerprinter_.forget();
  first_ = mark();
}

bool Walk::needsOwnStep(const Access& /*access*/) {
  vm_.turn.claimHead();
  return !followsLeader() && conflicts_.isSwitchPoint(vm_.turn.thread->top().context());
}

void Walk::record(const Access& access, bool writes, Slot value) {
  vm_.turn.claimHead();
  const Thread& thread = *vm_.turn.thread;
  const Frame& frame = thread.top();
  const Frame& user = frame.user >= 0 ? thread.frames[frame.user] : frame;
  Event event{access, writes, vm_.turn.atHead(), races_.isTrusted(access),
              static_cast<std::uint16_t>(thread.index)};
  event.bit = bits_.bitOf(access.object, access.cell, thread.index, writes);
  touched_.add(event.bit, writes);
  // A pool hands a task over with a plain store between two fences of HotSpot's, and promises happens-before.
  if (access.type == 'L' && event.isTrusted &&
      vm_.heap.classOf(access.object).name == "[Ljava/util/concurrent/ForkJoinTask;") {
    event.access.mode = std::max(access.mode, writes ? Mode::Release : Mode::Acquire);
  }
  event.context = frame.context();
  if (followsLeader()) {
    event.context = leader_.context;
    event.isHead = leader_.isHead;
  }
  leader_ = {event.context, event.isHead, frame.group};
  vm_.turn.isInGroup = frame.group != 0;
  event.method = user.method;
  event.instruction = static_cast<std::uint32_t>(user.index());
  if (onEvent) onEvent(event, value);
  const Time latest = log_.latestOn(access.cell);
  const Event& last = log_[latest];
  // The same access again, with no release in between, conflicts and races with nothing new.
  if (latest != 0 && last.thread == event.thread && (last.writes || !writes) &&
      last.access.mode == Mode::Plain && access.mode == Mode::Plain && conflicts_.isOpen(latest) &&
      latest > log_.stateOf(event.thread).releasedAt) {
    return;
  }
  conflicts_.check(event);
  races_.check(event);
  log_.add(event, last.lastWrite);
}

Slot Walk::read(const Access& access, Slot latest) {
  record(access, false, latest);
  return latest;
}

void Walk::write(const Access& access, Slot value) { record(access, true, value); }

void Walk::attempt(const Thread& thread, Cell cell) { conflicts_.checkAttempt(thread.index, cell); }

void Walk::touch(Ref object, Cell cell, bool writes) {
  touched_.add(bits_.bitOf(object, cell, vm_.turn.thread->index, writes), writes);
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
  waking.holder = vm_.holderOf(thread);
  waking.needsAll = waiting->opens >= Gate::Opens::WhenOthersEnded;
  return waking;
}

void Walk::fence(Fence kind) {
  if (onFence) onFence(kind);
  log_.fence(vm_.turn.thread->index, kind);
}

}  // namespace jmm::explorer
