#include "runner/native/campaign.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/process/files.hpp"
#include "core/result/herd_state.hpp"
#include "runner/harness_files.hpp"

namespace jmm::runner {

namespace fs = std::filesystem;

Campaign::Campaign(fs::path folder, double seconds) : folder_(std::move(folder)), seconds_(seconds) {
  std::error_code ignored;
  if (fs::exists(folder_, ignored) &&
      !(fs::is_directory(folder_, ignored) && fs::is_empty(folder_, ignored))) {
    throw InputError(
        folder_.string(),
        "--campaign takes the name of a new or empty folder, and this is none; nothing was written");
  }
}

Campaign::~Campaign() {
  std::error_code ignored;
  for (const fs::path& file : unfinished_) fs::remove(file, ignored);
}

void Campaign::write(const std::string& name, std::string_view text) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw InputError(folder_.string(), "cannot make the folder: " + error.message());
  replaceFile(folder_ / name, text);
  unfinished_.push_back(folder_ / name);
}

void Campaign::closeBundle() {
  const std::string program = fmt::format("tests-{}", bundles_++);
  write(program + ".cpp", "#include \"runtime.hpp\"\n\n" + bundle_.source());
  rules_ += fmt::format("all: {0}\n{0}: OPTIMISE = {1}\n", program, bundle_.optimisation());
  bundle_ = {};
}

void Campaign::add(const NativeHarness& harness) {
  if (target_ && target_ != harness.target()) {
    throw InputError("jmmcheck",
                     fmt::format("a campaign is for one machine, but there are tests for {} and {}; "
                                 "choose with --target",
                                 nameOf(*target_), nameOf(harness.target())));
  }
  target_ = harness.target();
  if (!bundle_.takes(harness)) closeBundle();
  list_ += fmt::format("tests-{} {} {}\n", bundles_, bundle_.add(harness), herdNameOf(harness.name()));
  ++size_;
}

void Campaign::finish() {
  if (!target_) return;
  closeBundle();
  const std::string embedded = "runner/embedded/campaign/";
  write("runtime.hpp", runtimeFor(*target_));
  write("tests.txt", list_);
  write("run.sh", harnessFile(embedded + "run.sh"));
  write("Makefile",
        fmt::format("{}\nSECONDS = {}\n{}", harnessFile(embedded + "Makefile"), seconds_, rules_));
  unfinished_.clear();
}

}  // namespace jmm::runner
