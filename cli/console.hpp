#pragma once

// Standard output, standard error, and the progress line that shares a terminal with them.

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace jmm::cli {

/// Several threads may use it at once.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  [[nodiscard]] bool wantsColour() const { return colour_; }
  [[nodiscard]] bool showsProgress() const { return interactive_; }

  /// Writes through to the file. Throws InputError if it does not take all of it.
  void print(std::string_view text);
  void printError(std::string_view text);

  /// The two halves of the progress line, which appears only on a terminal.
  void setProgress(std::size_t done, std::size_t total);
  void setActivity(std::string activity);
  /// Draws the line anew, with the time that has passed.
  void tick();
  void eraseProgress();

 private:
  void erase();

  std::mutex mutex_;
  bool colour_;
  bool interactive_;
  bool drawn_ = false;
  std::size_t done_ = 0;
  std::size_t total_ = 0;
  std::string activity_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace jmm::cli
