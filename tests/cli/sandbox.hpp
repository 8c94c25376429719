#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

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

  /// Copies files of the checkout, which a shell pattern names, into the folder or one in it.
  void bring(const std::string& pattern, const std::string& folder = ".") const {
    const Ran ran = run("mkdir -p " + folder + " && cp '" JMMCHECK_SOURCE_DIR "'/" + pattern + " " + folder);
    if (ran.code != 0) throw std::runtime_error(ran.errors);
  }

  /// The lines that jmmcheck prints with --format json.
  [[nodiscard]] std::vector<nlohmann::json> jsonOf(const std::string& arguments) const {
    std::istringstream output(run("jmmcheck --format json " + arguments).output);
    std::vector<nlohmann::json> lines;
    for (std::string line; std::getline(output, line);) lines.push_back(nlohmann::json::parse(line));
    return lines;
  }

  [[nodiscard]] bool has(const std::string& program) const { return run("command -v " + program).code == 0; }

 private:
  Workspace workspace_;
};

}  // namespace jmm::cli
