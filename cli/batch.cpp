#include "cli/batch.hpp"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <optional>
#include <system_error>
#include <utility>

#include "core/result/errors.hpp"

namespace jmm::cli {
namespace {

/// Parsers and the lowering of inlined calls recurse deeply. Only the pages in use cost memory.
constexpr std::size_t kStackBytes = std::size_t{256} << 20;
/// How far the workers may run ahead of a slow test.
constexpr std::size_t kMostOpenFiles = 512;
constexpr std::size_t kMostWaitingBytes = std::size_t{32} << 20;
constexpr std::chrono::milliseconds kTick(100);

/// Under `ulimit -v` or `-d` the stacks count in full, and must leave most of the memory to the searches.
std::size_t affordableWorkers() {
  constexpr std::size_t kBytesForEach = 3 * kStackBytes;
  rlim_t least = RLIM_INFINITY;
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) least = std::min(least, limit.rlim_cur);
  }
  return std::max<std::size_t>(1, least / kBytesForEach);
}

struct OpenFile {
  bool loaded = false;
  std::vector<Task> tasks;
  std::vector<std::optional<Answer>> answers;
  std::size_t started = 0;
  std::size_t delivered = 0;
};

class Scheduler {
 public:
  Scheduler(const Batch& batch, Console& console) : batch_(batch), console_(console) {}

  void run() {
    showProgress(0);
    const std::vector<pthread_t> workers = startWorkers();
    if (console_.showsProgress()) {
      std::unique_lock lock(mutex_);
      while (!over_.wait_for(lock, kTick, [&] { return isOver(); })) console_.tick();
    }
    for (const pthread_t worker : workers) pthread_join(worker, nullptr);
    console_.eraseProgress();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  /// std::thread cannot set the size of a stack. Fewer workers than asked for only take longer.
  std::vector<pthread_t> startWorkers() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    const auto body = [](void* self) -> void* {
      static_cast<Scheduler*>(self)->work();
      return nullptr;
    };
    std::vector<pthread_t> workers;
    const std::size_t wanted = std::min(batch_.jobs, affordableWorkers());
    int error = 0;
    while (workers.size() < wanted && error == 0) {
      pthread_t worker{};
      error = pthread_create(&worker, &attributes, body, this);
      if (error == 0) workers.push_back(worker);
    }
    pthread_attr_destroy(&attributes);
    if (workers.empty())
      throw InputError("jmmcheck", "cannot start a thread: " + std::generic_category().message(error));
    return workers;
  }

  void showProgress(std::size_t done) {
    const std::size_t total = batch_.total.value_or(batch_.files);
    console_.setProgress(std::min(done * batch_.groupSize, total), total);
  }

  [[nodiscard]] bool isOver() const { return failure_ || (nextFile_ == batch_.files && open_.empty()); }

  void work() {
    std::unique_lock lock(mutex_);
    while (!isOver()) {
      try {
        if (runTask(lock) || loadFile(lock)) {
          deliver();
          changed_.notify_all();
        } else {
          changed_.wait(lock);
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        failure_ = std::current_exception();
      }
    }
    changed_.notify_all();
    over_.notify_all();
  }

  /// Runs the earliest task that has not started. While too much waits, only the next to be delivered may.
  bool runTask(std::unique_lock<std::mutex>& lock) {
    const auto found = std::find_if(open_.begin(), open_.end(),
                                    [](const OpenFile& file) { return file.started < file.tasks.size(); });
    if (found == open_.end()) return false;
    OpenFile& file = *found;
    if (waitingBytes_ > kMostWaitingBytes && (found != open_.begin() || file.started > file.delivered))
      return false;
    const std::size_t number = file.started++;
    lock.unlock();
    Answer answer = std::exchange(file.tasks[number], nullptr)();
    lock.lock();
    waitingBytes_ += answer.output.size();
    file.answers[number] = std::move(answer);
    return true;
  }

  bool loadFile(std::unique_lock<std::mutex>& lock) {
    if (nextFile_ == batch_.files || open_.size() >= kMostOpenFiles || waitingBytes_ > kMostWaitingBytes)
      return false;
    const std::size_t number = nextFile_++;
    OpenFile& file = open_.emplace_back();
    lock.unlock();
    std::vector<Task> tasks = batch_.load(number);
    lock.lock();
    file.answers.resize(tasks.size());
    file.tasks = std::move(tasks);
    file.loaded = true;
    return true;
  }

  void deliver() {
    while (!failure_ && !open_.empty() && open_.front().loaded) {
      OpenFile& file = open_.front();
      for (; file.delivered < file.answers.size(); ++file.delivered) {
        std::optional<Answer>& answer = file.answers[file.delivered];
        if (!answer) return;
        batch_.deliver(*answer);
        waitingBytes_ -= answer->output.size();
        answer.reset();
      }
      open_.pop_front();
      showProgress(nextFile_ - open_.size());
    }
  }

  const Batch& batch_;
  Console& console_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable over_;
  std::deque<OpenFile> open_;  ///< The files before `nextFile_` that are not yet delivered in full.
  std::size_t nextFile_ = 0;
  std::size_t waitingBytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Batch inGroups(const Batch& batch) {
  constexpr std::size_t kGroup = 32;
  const auto load = [&batch](std::size_t group) {
    std::vector<Task> tasks;
    for (std::size_t file = group * kGroup; file < std::min(batch.files, (group + 1) * kGroup); ++file) {
      for (const Task& task : batch.load(file)) {
        Answer answer = task();
        if (!answer.rest) answer.rest = [answer] { return answer; };
        tasks.push_back(std::move(answer.rest));
      }
    }
    return tasks;
  };
  return {(batch.files + kGroup - 1) / kGroup, batch.jobs, load, batch.deliver, kGroup, batch.files};
}

void runBatch(const Batch& batch, Console& console) { Scheduler(batch, console).run(); }

}  // namespace jmm::cli
