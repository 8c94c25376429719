#pragma once

#include <string>

#include "core/process/workspace.hpp"

namespace jmm::cli {

struct Ran {
  int code;
  std::string output;
  std::string errors;
};

/// A temporary folder in which shell commands can use the jmmcheck that was just built.
class Sandbox {
 public:
  void write(const std::string& name, const std::string& text) const {
    workspace_.write("work/" + name, text);
  }

  [[nodiscard]] Ran run(const std::string& script) const {
    constexpr double kLimit = 120;
    const Exit exit =
        workspace_.run({{"sh", "-c", R"(mkdir -p "$1" && cd "$1" && PATH="${2%/*}:$PATH" && )" + script, "sh",
                         workspace_.path("work"), JMMCHECK_BINARY},
                        kLimit,
                        nullptr});
    // A Workspace ends what it captured with a line end of its own.
    const auto captured = [](const std::string& text) { return text.substr(0, text.size() - 1); };
    return {exit.kind == Exit::Kind::Exited ? exit.code : -1, captured(exit.output.text),
            captured(exit.errors)};
  }

  [[nodiscard]] bool has(const std::string& program) const { return run("command -v " + program).code == 0; }

 private:
  Workspace workspace_;
};

}  // namespace jmm::cli
