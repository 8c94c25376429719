#pragma once

// Class files on demand. No JDK is looked for until a test needs one. Starting javac costs far more than one
// more file does, so the first file that needs it takes the rest of the batch along.

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "checker/engine/settings.hpp"
#include "frontend/subject/compiled.hpp"

namespace jmm::engine {

struct SourceName {
  std::string path;
  subject::Search search = subject::Search::Named;

  auto operator<=>(const SourceName&) const = default;
};

/// Several threads may use it at once. All of it throws InputError if there is no JDK.
class Compiler {
 public:
  /// `batch` has the source files in the order in which they will be checked.
  Compiler(const Settings& settings, std::vector<SourceName> batch);

  /// Each of `edited` stands in for the file on disk that has its path.
  subject::CompiledFile compile(const subject::SourceInput& input, const std::vector<SourcePtr>& edited);
  subject::CompileOptions options();

 private:
  /// Returns the first, and keeps the others in `ahead_`.
  subject::CompiledFile compileWithNext(const subject::SourceInput& input);
  subject::CompileOptions optionsFor(std::size_t files);

  const Settings& settings_;
  std::vector<SourceName> batch_;
  std::mutex opening_;
  classfile::JdkPtr jdk_;
  std::mutex compiling_;
  std::size_t next_ = 0;  ///< The first of `batch_` that javac has not seen.
  std::map<SourceName, subject::CompiledFile> ahead_;
};

}  // namespace jmm::engine
