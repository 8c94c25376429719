#include "core/process/workspace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include "core/result/errors.hpp"

extern char** environ;  // macOS declares it in no header.

namespace jmm {
namespace {

/// Each line names the process group of the running child; an empty one says that it has ended.
constexpr const char* kJanitor =
    R"(while read -r line; do child=$line; done
       if [ -n "$child" ]; then kill -s KILL -- "-$child"; fi 2>/dev/null
       rm -rf -- "$1" 2>/dev/null || { sleep 1; rm -rf -- "$1"; })";

std::string describeErrno(int error) { return std::generic_category().message(error); }

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Starts a child in a new process group, and returns 0 or an errno.
int spawn(pid_t& child, std::vector<std::string> words, const std::string& temporary,
          const std::function<void(posix_spawn_file_actions_t*)>& redirect) {
  std::vector<std::string> environment{"TMPDIR=" + temporary};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("TMPDIR=")) environment.emplace_back(*entry);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&child, words.at(0).c_str(), &actions, &attributes, pointersTo(words).data(),
                                 pointersTo(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

std::string readText(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  bytes.clear();  // An empty file counts as a failed copy.
  bytes << '\n';
  return utf8::replace_invalid(bytes.str());
}

}  // namespace

std::string Exit::describe() const {
  constexpr std::size_t kShown = 4000;
  std::string how = kind == Kind::Exited      ? fmt::format("exited with status {}", code)
                    : kind == Kind::Signalled ? fmt::format("was ended by a signal ({})", strsignal(code))
                    : kind == Kind::TimedOut  ? "ran out of time"
                                              : "could not be started: " + describeErrno(code);
  std::string_view shown = errors;
  if (shown.size() > kShown) shown = shown.substr(0, shown.rfind('\n', kShown) + 1);
  shown = shown.substr(0, shown.find_last_not_of('\n') + 1);
  return shown.empty() ? how : fmt::format("{}:\n{}", how, shown);
}

Workspace::Workspace() {
  const char* base = std::getenv("TMPDIR");
  const std::filesystem::path parent = base != nullptr && *base != '\0' ? base : "/tmp";
  std::string name = std::filesystem::absolute(parent / "jmmcheck-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError(parent.string(), fmt::format("cannot make a temporary folder here: {}; set TMPDIR",
                                                  describeErrno(errno)));
  }
  folder_ = name;
  // A socket, unlike a pipe, can be written to without the risk of SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? 0 : errno;
  if (error == 0) {
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    error = spawn(janitor_, {"/bin/sh", "-c", kJanitor, "jmmcheck-janitor", name}, name,
                  [&](posix_spawn_file_actions_t* actions) {
                    posix_spawn_file_actions_adddup2(actions, ends[0], STDIN_FILENO);
                  });
    close(ends[0]);
  }
  pipe_ = ends[1];
  if (error == 0) return;
  close(pipe_);
  rmdir(name.c_str());
  throw InputError("jmmcheck", "cannot start /bin/sh: " + describeErrno(error));
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
  kill(janitor_, SIGKILL);
  waitpid(janitor_, nullptr, 0);
  close(pipe_);
}

std::string Workspace::path(std::string_view name) const { return folder_ / name; }

std::string Workspace::write(std::string_view name, std::string_view text) const {
  const std::filesystem::path file = folder_ / name;
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush)) {
    throw InputError(file.string(), "cannot write the file: " + describeErrno(errno));
  }
  return file;
}

void Workspace::tellJanitor(const std::string& child) const {
  const std::string line = child + '\n';
  send(pipe_, line.data(), line.size(), MSG_NOSIGNAL);
}

Exit Workspace::run(const Command& command) const {
  const std::string output = path("stdout");
  const std::string errors = path("stderr");
  pid_t child = 0;
  const int error = spawn(child, command.words, folder_, [&](posix_spawn_file_actions_t* actions) {
    constexpr int kCreate = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, output.c_str(), kCreate, 0600);
    posix_spawn_file_actions_addopen(actions, STDERR_FILENO, errors.c_str(), kCreate, 0600);
  });
  if (error != 0) return {Exit::Kind::NotStarted, error};
  tellJanitor(std::to_string(child));

  const auto start = std::chrono::steady_clock::now();
  int status = 0;
  bool late = false;
  // A short child is noticed soon, and a long one costs little.
  std::chrono::microseconds pause(500);
  for (int ticks = 0; waitpid(child, &status, WNOHANG) == 0;) {
    std::this_thread::sleep_for(pause);
    pause = std::min(pause + pause / 8, std::chrono::microseconds(10'000));
    const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (elapsed > command.limit && waitpid(child, &status, WNOHANG) == 0) {
      late = true;
      kill(-child, SIGKILL);
      waitpid(child, &status, 0);
    }
    if (elapsed > command.limit) break;
    if (command.tick && elapsed >= ticks + 1) command.tick(ticks = static_cast<int>(elapsed));
  }
  tellJanitor("");
  const Exit::Kind kind = late                ? Exit::Kind::TimedOut
                          : WIFEXITED(status) ? Exit::Kind::Exited
                                              : Exit::Kind::Signalled;
  return {kind,
          WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
          {"the harness's output", "", readText(output)},
          readText(errors)};
}

}  // namespace jmm
