// The summary of a pool's bookkeeping. All of its bytecode runs, but other threads are not let in while a
// worker goes from one task to the next or to sleep, or while a future is completed or queued for. A task
// cannot tell: each of these takes effect at one moment, or leaves only counts and flags that the pool's own
// getters show. A program that calls one of those gets every interleaving.

#include <array>

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {
namespace {

void inspect(Call& call) {
  if (call.isByProgram("java/lang/String")) call.vm.habits.notice(Habit::InspectsPools);
  call.declines();
}

}  // namespace

Grouping groupingOf(const Method& method) {
  constexpr std::string_view kPackage = "java/util/concurrent/";
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kGroups{{
      {"ThreadPoolExecutor", "runWorker"},
      {"ThreadPoolExecutor", "interruptIdleWorkers"},
      {"ThreadPoolExecutor", "tryTerminate"},
      {"FutureTask", "set"},
      {"FutureTask", "setException"},
      {"FutureTask", "awaitDone"},
      {"ForkJoinTask", "awaitDone"},
      {"ForkJoinTask", "setDone"},
  }};
  if (method.name == "run" || method.name == "doExec" || method.name == "done" ||
      method.name == "isReleasable")
    return Grouping::Leaves;
  const std::string_view holder = method.holder->name;
  const bool starts = holder.starts_with(kPackage) &&
                      std::ranges::count(kGroups, std::pair(holder.substr(kPackage.size()), method.name)) > 0;
  // The caller's own waiting goes on inside these.
  const bool blocks = method.name.ends_with("Block");
  const bool isOfPool = holder == "java/util/concurrent/ForkJoinPool" ||
                        holder == "java/util/concurrent/ForkJoinPool$WorkQueue";
  return starts || (isOfPool && !blocks) ? Grouping::Starts : Grouping::AsCaller;
}

Bindings poolNatives() {
  return {
      {"java/util/concurrent/ThreadPoolExecutor.getActiveCount", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.getCompletedTaskCount", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.getLargestPoolSize", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.getPoolSize", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.getTaskCount", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.isTerminating", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.setCorePoolSize", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.setMaximumPoolSize", inspect},
      {"java/util/concurrent/ThreadPoolExecutor.toString", inspect},
      {"java/util/concurrent/ForkJoinPool.awaitQuiescence", inspect},
      {"java/util/concurrent/ForkJoinPool.getActiveThreadCount", inspect},
      {"java/util/concurrent/ForkJoinPool.getPoolSize", inspect},
      {"java/util/concurrent/ForkJoinPool.getQueuedSubmissionCount", inspect},
      {"java/util/concurrent/ForkJoinPool.getQueuedTaskCount", inspect},
      {"java/util/concurrent/ForkJoinPool.getRunningThreadCount", inspect},
      {"java/util/concurrent/ForkJoinPool.getStealCount", inspect},
      {"java/util/concurrent/ForkJoinPool.hasQueuedSubmissions", inspect},
      {"java/util/concurrent/ForkJoinPool.isQuiescent", inspect},
      {"java/util/concurrent/ForkJoinPool.toString", inspect},
  };
}

}  // namespace jmm::vm
