#include "checker/vm/runtime.hpp"

namespace jmm::vm {

Runtime::Runtime(const classfile::ClassPath& path, Settings chosen)
    : settings(std::move(chosen)),
      classes(path),
      heap(classes, settings.memoryBytes / 2),
      threads(classes, heap),
      memory(heap, turn),
      objects(classes, heap, turn),
      waits(classes, heap, threads, memory, turn, habits,
            static_cast<Slot>(std::min(settings.stallSeconds, 1e15) * 1e3)),
      initialisation(classes, heap, objects, memory, waits, turn, habits),
      adapters(classes),
      linker(classes, heap, objects, adapters, tallies, settings.summaries.caches),
      world(heap.allocateConstant(classes.shape("world", "LIJI"))),
      lockFields{
          &classes.field("java/util/concurrent/locks/AbstractQueuedSynchronizer", "state"),
          &classes.field("java/util/concurrent/locks/AbstractQueuedSynchronizer", "exclusiveOwnerThread"),
          &classes.load("java/util/concurrent/locks/ReentrantLock$NonfairSync")} {
  heap.preset(world + kNextThreadId, 4);
  memory.watch(lockFields.count->variable, Memory::Watch::Shared);
  if (!settings.summaries.locks) habits.notice(Habit::InspectsLocks);
  if (!settings.summaries.pools) habits.notice(Habit::InspectsPools);
  if (!settings.summaries.joins) habits.notice(Habit::LocksThreads);
}

void Runtime::record(Entry entry) {
  if (entry.thread.empty()) entry.thread = nameOf(*turn.thread);
  heap.setUnhashed(turn.thread->control + kTranscript,
                   transcripts.append(transcriptOf(*turn.thread), std::move(entry)));
}

std::string Runtime::nameOf(const Thread& thread) const {
  const Ref object = heap.referenceAt(thread.control + kJavaThread);
  const Ref name = object != 0 ? objects.getRef(object, "name") : 0;
  const std::string text = name != 0 ? objects.textOf(name) : "";
  return text.empty() ? "#" + std::to_string(thread.index) : text;
}

std::optional<std::size_t> Runtime::holderOf(const Thread& thread) const {
  const auto waiting = waits.waitingOf(thread);
  if (!waiting || waiting->isInSet) return std::nullopt;
  if (waiting->opens >= Gate::Opens::WhenOthersEnded) return waits.firstAwaited(thread, waiting->opens);
  if (waiting->opens != Gate::Opens::WhenZero || heap[waiting->gate] == 0) return std::nullopt;
  if (waiting->gate == waiting->object + kMonitor ||
      !heap.classOf(waiting->object).extends(*lockFields.count->holder)) {
    return (heap[waiting->gate] & 0xFFFF) - 1;
  }
  for (std::size_t i = 0; i < threads.size(); ++i) {
    const Slot object = heap[threads[i].control + kJavaThread];
    if (object != 0 && object == heap[waiting->object + lockFields.owner->offset]) return i;
  }
  return std::nullopt;
}

Site Runtime::siteOf(const Thread& thread) const {
  if (thread.frames.empty()) return {};
  if (thread.top().user >= 0)
    return {thread.frames[thread.top().user].method, thread.frames[thread.top().user].line()};
  if (const Slot start = heap[thread.control + kStartedAt]; start != 0) {
    return {&classes.methodAt(start >> 32), static_cast<int>(start & 0xFFFF)};
  }
  for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
    if (!frame->method->holder->isHidden) return {frame->method, frame->line()};
  }
  return {};
}

}  // namespace jmm::vm
