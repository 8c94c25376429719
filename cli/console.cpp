#include "cli/console.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "core/result/errors.hpp"
#include "report/layout.hpp"

namespace jmm::cli {
namespace {

constexpr std::size_t kBarWidth = 24;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool isTerminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

bool put(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

std::size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 8 ? size.ws_col : 80;
}

}  // namespace

Console::Console()
    : colour_(isTerminal(STDOUT_FILENO) && environment("NO_COLOR").empty()),
      interactive_(isTerminal(STDERR_FILENO)) {}

void Console::print(std::string_view text) {
  if (text.empty()) return;
  const std::lock_guard lock(mutex_);
  erase();
  if (!put(stdout, text)) {
    throw InputError("jmmcheck", "cannot write the output: " + std::generic_category().message(errno));
  }
}

void Console::printError(std::string_view text) {
  if (text.empty()) return;
  const std::lock_guard lock(mutex_);
  erase();
  put(stderr, text);
}

void Console::setProgress(std::size_t done, std::size_t total) {
  const std::lock_guard lock(mutex_);
  done_ = done;
  total_ = total;
}

void Console::setActivity(std::string activity) {
  const std::lock_guard lock(mutex_);
  activity_ = std::move(activity);
}

void Console::tick() {
  if (!interactive_) return;
  const std::lock_guard lock(mutex_);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  std::string line = fmt::format("{:.1f} s  {}", elapsed.count(), report::printable(activity_));
  if (total_ > 1) {
    line = fmt::format("[{:<{}}] {}/{} files  {}", std::string(kBarWidth * done_ / total_, '#'), kBarWidth,
                       done_, total_, line);
  }
  // A line that wrapped could not be erased.
  put(stderr, fmt::format("\r{}\x1b[K", report::clipped(line, terminalWidth() - 1)));
  drawn_ = true;
}

void Console::eraseProgress() {
  const std::lock_guard lock(mutex_);
  erase();
}

void Console::erase() {
  if (drawn_) put(stderr, "\r\x1b[K");
  drawn_ = false;
}

}  // namespace jmm::cli
