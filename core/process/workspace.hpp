#pragma once

// A private temporary folder and the child processes that work in it.

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/result/source.hpp"

namespace jmm {

struct Command {
  std::vector<std::string> words;  ///< No shell sees them.
  double limit = 0;                ///< The seconds after which it is killed.
  /// Called about once a second with the time so far.
  std::function<void(double)> tick;
};

struct Exit {
  enum class Kind : std::uint8_t { Exited, Signalled, TimedOut, NotStarted };
  Kind kind;
  int code;  ///< The status, the signal or the errno.
  SourceFile output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return kind == Kind::Exited && code == 0; }
  /// "exited with status 1", and the start of what it wrote to standard error.
  [[nodiscard]] std::string describe() const;
};

/// However jmmcheck ends, even by Ctrl-C or SIGKILL, nothing stays behind. That takes no signal handler:
/// a small shell in a process group of its own waits for the end of a pipe from this process, and then
/// kills the running child and removes the folder.
class Workspace {
 public:
  /// Throws InputError if the folder cannot be made.
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] std::string path(std::string_view name) const;
  /// Makes the folders that lead to it. Returns its path.
  std::string write(std::string_view name, std::string_view text) const;
  /// Runs with no input, and with the folder as its TMPDIR.
  [[nodiscard]] Exit run(const Command& command) const;

 private:
  void tellJanitor(const std::string& child) const;

  std::filesystem::path folder_;
  pid_t janitor_ = 0;
  int pipe_ = -1;
};

}  // namespace jmm
