#include "core/process/clone.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

namespace jmm {
namespace {

/// A read would move the place that it shares with the original.
void closeFiles() {
  std::vector<int> files;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd"))
    files.push_back(std::stoi(entry.path().filename()));
  for (const int file : files) close(file);
}

}  // namespace

Clone::Clone(const std::function<void()>& work) {
  const pid_t original = getpid();
  process_ = fork();
  if (process_ != 0) return;
  try {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == original) {
      closeFiles();
      work();
    }
  } catch (...) {
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

Clone::~Clone() {
  if (process_ < 0) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

bool Clone::hasEnded() {
  if (process_ > 0 && waitpid(process_, nullptr, WNOHANG) != 0) process_ = -1;
  return process_ < 0;
}

std::shared_ptr<void> allocateShared(std::size_t bytes) {
  void* memory =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  return {memory, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

}  // namespace jmm
