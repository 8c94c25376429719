#pragma once

// Runs batches of a scenario, with one worker on each core.
//
// A batch is reset, swept in waves, and counted. In a wave each worker takes some of the test's threads
// through all the instances, in step with the others. A thread that has to wait stops, and goes on in
// a later wave, so any number of threads can share the cores without a system call. A full fence
// separates two threads on one core, as a context switch would: otherwise the second could read the
// first's stores before other cores do.

#include "machine.hpp"
#include "tally.hpp"
#include "tuner.hpp"

namespace jmm::harness {

class Crew {
 public:
  Crew(const Scenario& scenario, const Cpus& cpus, double seconds)
      : scenario_(scenario),
        cpus_(cpus),
        seconds_(seconds),
        size_(scenario.threadCount < 1            ? 1
              : scenario.threadCount < cpus.count ? scenario.threadCount
                                                  : cpus.count),
        span_(scenario.cellCount == 0
                  ? 1
                  : scenario.cells[scenario.cellCount - 1].number - scenario.cells[0].number + 1),
        memory_(allocate<char>((scenario.capacity + 1) * span_ * kLine)),
        seed_(static_cast<std::uint64_t>(now() * 1e9)),
        random_(seed_),
        tuner_(~seed_) {
    batch_.frames = allocate<Value>(scenario.frameWords);
  }
  Crew(const Crew&) = delete;
  ~Crew() {
    std::free(memory_);
    std::free(batch_.frames);
  }

  void runAndPrint() {
    pthread_t handles[kMaxThreads];
    const auto start = [](void* crew) -> void* {
      static_cast<Crew*>(crew)->work();
      return nullptr;
    };
    // Some systems give a thread too little stack for a large test that is compiled without optimisation.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{16} << 20);
    for (int i = 0; i < size_; ++i) {
      if (const int error = pthread_create(&handles[i], &attributes, start, this)) {
        std::fprintf(stderr, "cannot start a thread: %s\n", std::strerror(error));
        std::_Exit(1);
      }
    }
    for (int i = 0; i < size_; ++i) pthread_join(handles[i], nullptr);
    pthread_attr_destroy(&attributes);
  }

 private:
  static constexpr std::size_t kMostOutcomes = 1'000'000;

  struct alignas(kLine) Worker {
    unsigned long barriers = 0;
    alignas(kLine) Tally* tally = nullptr;
    bool moved = false;
  };

  [[gnu::noinline]] void meet(int self) {
    const unsigned long count = workers_[self].barriers + 1;
    __atomic_store_n(&workers_[self].barriers, count, __ATOMIC_RELEASE);
    for (int other = 0; other < size_; ++other) {
      for (unsigned spins = 1; __atomic_load_n(&workers_[other].barriers, __ATOMIC_ACQUIRE) < count;
           ++spins) {
        // A worker that is a millisecond late has lost its core, perhaps to this one.
        if (spins % (1U << 21) == 0) sched_yield();
      }
    }
  }

  void work() {
    const int self = __atomic_fetch_add(&hired_, 1, __ATOMIC_RELAXED);
    Tally tally(scenario_, seed_ * (2 * self + 3));
    Turn turn;
    turn.random = Random(seed_ * (2 * self + 1001));
    workers_[self].tally = &tally;
    int cpu = cpus_.numbers[self];
    pinTo(cpu);
    meet(self);
    if (self == 0) started_ = planned_ = now();
    while (true) {
      if (self == 0) planBatch();
      meet(self);
      if (batch_.size == 0) break;
      if (cpu != placement_[self]) pinTo(cpu = placement_[self]);
      const std::size_t from = batch_.size * self / size_;
      const std::size_t to = batch_.size * (self + 1) / size_;
      reset(scenario_, batch_, from, to);
      while (true) {
        meet(self);
        if (self == 0) planWave();
        meet(self);
        if (waveSize_ == 0) break;
        workers_[self].moved = runWave(self, turn);
      }
      scenario_.count(batch_, from, to, tally);
      meet(self);
    }
    if (self == 0) print();
    meet(self);
  }

  bool runWave(int self, Turn& turn) {
    turn.preemption = setting_[Preemption];
    turn.jitter = setting_[Jitter];
    turn.stalls = setting_[Stalls];
    turn.stallLength = setting_[StallLength];
    turn.patience = setting_[Patience];
    turn.firstInterrupt = turn.preemption + turn.jitter + turn.stalls == 0 ? Turn::kNever : 1;
    const std::size_t period = setting_[Period];
    bool moved = false;
    FULL_FENCE();
    for (std::size_t from = 0; from < batch_.size; from += period) {
      const std::size_t to = from + period < batch_.size ? from + period : batch_.size;
      meet(self);
      delay(turn.random.below(setting_[Skew]));
      for (int place = self; place < waveSize_; place += size_) {
        if (place != self) FULL_FENCE();
        moved |= scenario_.threads[wave_[place]].sweep(batch_, from, to, turn);
      }
    }
    return moved;
  }

  [[gnu::noinline]] void planBatch() {
    double reward = 0;
    for (int i = 0; i < size_; ++i) {
      reward += workers_[i].tally->reward;
      workers_[i].tally->reward = 0;
    }
    const double time = now();
    if (batch_.size != 0) tuner_.record(reward, time - planned_);
    planned_ = time;
    if (batch_.size != 0 &&
        (time - started_ >= seconds_ || workers_[0].tally->histogram.size() > kMostOutcomes)) {
      batch_.size = 0;
      return;
    }
    setting_ = tuner_.next();
    layOut();
    place();
    waves_ = 0;
    waveSize_ = 0;
    std::memset(turns_, 0, sizeof turns_);
    std::memset(waiting_, 0, sizeof waiting_);
  }

  void layOut() {
    // Short periods are slow, and a trial of one should not take much longer than any other.
    const std::size_t wanted = std::size_t{setting_[Period]} * 128;
    batch_.size = wanted < scenario_.capacity ? wanted : scenario_.capacity;
    const std::size_t gap = setting_[CellGap];
    const std::size_t padding = setting_[Padding];
    batch_.cellStride = gap != 0 ? gap : batch_.size * padding + kLine;
    batch_.instanceStride = gap != 0 ? (span_ * gap + padding - 1) / padding * padding : padding;
    batch_.cells = memory_ - (scenario_.cellCount == 0 ? 0 : scenario_.cells[0].number) * batch_.cellStride;
  }

  /// Neighbours may share a core or a cache and others a socket, so the choice of CPUs matters too.
  void place() {
    if (placedBy_ == setting_[Placement] || (placedBy_ != kUnplaced && size_ == cpus_.count)) return;
    placedBy_ = setting_[Placement];
    std::memcpy(placement_, cpus_.numbers, sizeof placement_);
    if (placedBy_ == 0 || size_ == cpus_.count) return;
    Random random(seed_ + placedBy_ * 0x9E3779B97F4A7C15U);
    for (int i = 0; i < size_; ++i) exchange(placement_[i], placement_[i + random.below(cpus_.count - i)]);
  }

  /// Deals out the threads that can run in a few sampled instances, those with the fewest turns first.
  [[gnu::noinline]] void planWave() {
    bool moved = false;
    for (int i = 0; i < size_; ++i) moved |= workers_[i].moved;
    if (moved) std::memset(waiting_, 0, sizeof waiting_);
    for (int place = 0; place < waveSize_; ++place) {
      ++turns_[wave_[place]];
      waiting_[wave_[place]] = !moved;
    }
    waveSize_ = 0;
    if (++waves_ > 3 * scenario_.threadCount) return;

    unsigned order[kMaxThreads];
    Random deal((setting_.deal + waves_) * 0x9E3779B97F4A7C15U);
    for (int thread = 0; thread < scenario_.threadCount; ++thread) {
      bool ready = false;
      for (int sample = 0; sample < 4; ++sample) {
        ready |= *scenario_.threads[thread].frame(batch_[random_.below(batch_.size)]) >= 0;
      }
      if (!ready || waiting_[thread]) continue;
      order[thread] = turns_[thread] * 1024 + deal.below(1024);
      int place = waveSize_++;
      for (wave_[place] = thread; place > 0 && order[wave_[place - 1]] > order[thread]; --place) {
        exchange(wave_[place - 1], wave_[place]);
      }
    }
    if (setting_[Crowd] == 0 && waveSize_ > size_) waveSize_ = size_;
  }

  static void exchange(int& a, int& b) {
    const int first = a;
    a = b;
    b = first;
  }

  void print() {
    Tally& all = *workers_[0].tally;
    for (int i = 1; i < size_; ++i) {
      all.histogram.addAll(workers_[i].tally->histogram);
      all.cut += workers_[i].tally->cut;
    }
    std::printf("microseconds %.0f\ncut %lld\n", (planned_ - started_) * 1e6,
                static_cast<long long>(all.cut));
    all.histogram.print();
  }

  static constexpr unsigned kUnplaced = ~0U;

  const Scenario& scenario_;
  const Cpus& cpus_;
  const double seconds_;
  const int size_;
  const std::size_t span_;  ///< The cells from the first that is accessed to the last.
  char* const memory_;
  const std::uint64_t seed_;
  int hired_ = 0;
  Worker workers_[kMaxThreads];

  // Worker 0 writes the rest, while the others wait at a barrier.
  Batch batch_{};
  Setting setting_;
  int waveSize_ = 0;
  int wave_[kMaxThreads] = {};
  int placement_[Cpus::kMost] = {};
  unsigned placedBy_ = kUnplaced;
  Random random_;
  Tuner tuner_;
  double started_ = 0;
  double planned_ = 0;
  int waves_ = 0;
  unsigned turns_[kMaxThreads] = {};
  bool waiting_[kMaxThreads] = {};
};

/// The harness's main function. `header` says which test this is.
inline int runHarness(int argc, char** argv, const char* header, double seconds, const Scenario& scenario) {
  char* rest = nullptr;
  if (argc == 2) seconds = std::strtod(argv[1], &rest);
  if (argc > 2 || !(seconds > 0) || (rest != nullptr && *rest != '\0')) {
    std::fprintf(stderr, "usage: %s [SECONDS] > results.txt\n", argv[0]);
    return 2;
  }
  const Cpus cpus;
  std::fputs(header, stdout);
  printCpuName();
#if defined(__clang__)
  std::printf("compiler clang++ %d.%d.%d%s\n", __clang_major__, __clang_minor__, __clang_patchlevel__,
              kAtomics);
#else
  std::printf("compiler g++ %s%s\n", __VERSION__, kAtomics);
#endif
  std::printf("cores %d\nscenario 0\n", cpus.count);
  Crew(scenario, cpus, seconds).runAndPrint();
  std::puts("end");
  return std::fflush(stdout) == 0 ? 0 : 1;
}

}  // namespace jmm::harness
