#include "checker/engine/compiler.hpp"

#include <algorithm>

namespace jmm::engine {
namespace {

/// It bounds the memory that class files take while they wait.
constexpr std::size_t kMostFilesAtOnce = 1000;

bool ranOutOfTime(const subject::CompiledFile& file) {
  try {
    if (file.failure) std::rethrow_exception(file.failure);
  } catch (const LimitReached&) {
    return true;
  } catch (const InputError&) {
    return false;
  }
  return false;
}

}  // namespace

Compiler::Compiler(const Settings& settings, std::vector<SourceName> batch)
    : settings_(settings), batch_(std::move(batch)) {}

subject::CompileOptions Compiler::options() { return optionsFor(1); }

subject::CompileOptions Compiler::optionsFor(std::size_t files) {
  // A JVM that has to start on a busy machine needs that long.
  constexpr double kLeastSeconds = 4;
  const std::lock_guard lock(opening_);
  if (!jdk_) jdk_ = classfile::Jdk::open(settings_.javaHome);
  const Deadline deadline(std::max(settings_.timeout, kLeastSeconds) + static_cast<double>(files - 1));
  return {jdk_, settings_.classPath, settings_.sourcePath, {}, settings_.question, deadline};
}

subject::CompiledFile Compiler::compile(const subject::SourceInput& input,
                                        const std::vector<SourcePtr>& edited) {
  if (!edited.empty()) {
    subject::CompileOptions compiling = options();
    compiling.edited = edited;
    return std::move(subject::compileAll({input}, compiling).front());
  }
  const std::lock_guard lock(compiling_);
  auto known = ahead_.extract({input.source->path, input.search});
  return known ? std::move(known.mapped()) : compileWithNext(input);
}

subject::CompiledFile Compiler::compileWithNext(const subject::SourceInput& input) {
  const auto own = std::find(batch_.begin() + static_cast<std::ptrdiff_t>(next_), batch_.end(),
                             SourceName{input.source->path, input.search});
  std::vector<subject::SourceInput> inputs{input};
  if (own != batch_.end()) {
    // Other workers may still be at the files just before this one.
    constexpr std::size_t kLookBack = 16;
    const auto place = static_cast<std::size_t>(own - batch_.begin());
    for (next_ = std::max(next_, place - std::min(place, kLookBack));
         next_ < batch_.size() && inputs.size() < kMostFilesAtOnce; ++next_) {
      try {
        if (next_ != place) inputs.push_back({readSource(batch_[next_].path), batch_[next_].search});
      } catch (const InputError&) {
        continue;  // It is reported in its turn.
      }
    }
  }
  std::vector<subject::CompiledFile> files = subject::compileAll(inputs, optionsFor(inputs.size()));
  // The files behind one that javac never finished are not at fault, and get a run of their own.
  for (std::size_t i = 1; i < files.size(); ++i) {
    if (!ranOutOfTime(files[i])) ahead_[{inputs[i].source->path, inputs[i].search}] = std::move(files[i]);
  }
  return std::move(files.front());
}

}  // namespace jmm::engine
