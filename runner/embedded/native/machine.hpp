#pragma once

// What the harness needs from the operating system: the CPUs that it may use, their name, a clock.

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <ctime>

#if defined(__APPLE__)
#include <sys/sysctl.h>
#endif

namespace jmm::harness {

inline double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// The CPUs in the affinity mask that the harness was started with.
struct Cpus {
  static constexpr int kMost = 1024;
  int count = 0;
  int numbers[kMost] = {};

  Cpus() {
#if defined(__linux__)
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask) == 0) {
      for (int cpu = 0; cpu < kMost; ++cpu) {
        if (CPU_ISSET(cpu, &mask)) numbers[count++] = cpu;
      }
      return;
    }
#endif
    for (; count < sysconf(_SC_NPROCESSORS_ONLN) && count < kMost; ++count) numbers[count] = count;
  }
};

/// Moves the calling thread, where the system allows that.
inline void pinTo([[maybe_unused]] int cpu) {
#if defined(__linux__)
  cpu_set_t mask;
  CPU_ZERO(&mask);
  CPU_SET(cpu, &mask);
  sched_setaffinity(0, sizeof mask, &mask);
#endif
}

inline void printCpuName() {
  char line[256] = {};
  std::fputs("cpu", stdout);
#if defined(__APPLE__)
  std::size_t size = sizeof line - 1;
  if (sysctlbyname("machdep.cpu.brand_string", line, &size, nullptr, 0) == 0) std::printf(" %s", line);
#else
  // x86 has a model name; Arm has numbers for the maker and the part. A blank line ends the first CPU.
  if (std::FILE* file = std::fopen("/proc/cpuinfo", "r")) {
    while (std::fgets(line, sizeof line, file) != nullptr && std::strcmp(line, "\n") != 0) {
      char value[sizeof line];
      if (std::sscanf(line, "model name : %[^\n]", value) == 1) std::printf(" %s", value);
      if (std::sscanf(line, "CPU implementer : %s", value) == 1) std::printf(" implementer %s", value);
      if (std::sscanf(line, "CPU part : %s", value) == 1) std::printf(" part %s", value);
    }
    std::fclose(file);
  }
#endif
  std::putchar('\n');
}

}  // namespace jmm::harness
