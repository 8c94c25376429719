#pragma once

// From the machine's methods and lines to the user's files.

#include <map>
#include <string>
#include <vector>

#include "checker/vm/runtime.hpp"
#include "frontend/subject/sources.hpp"

namespace jmm::explorer {

class Places {
 public:
  /// `home` is the class that holds the test.
  Places(const subject::Sources& sources, const vm::Class& home);

  /// Where a class has no source, the span is in an empty file of the name that the class file gives.
  Span spanOf(vm::Site site);
  [[nodiscard]] const SourceFile* home() const { return files_[0].get(); }
  /// Every file that a span has named, the home first.
  [[nodiscard]] const std::vector<SourcePtr>& files() const { return files_; }

  /// "Queue.take (Queue.java:12)" for each frame from the top, without the machine's own.
  std::vector<std::string> describeStack(const vm::Thread& thread);

 private:
  const SourceFile* fileOf(const vm::Class& type);

  const subject::Sources& sources_;
  std::vector<SourcePtr> files_;
  std::map<const vm::Class*, const SourceFile*> known_;
};

}  // namespace jmm::explorer
