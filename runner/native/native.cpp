#include <fmt/format.h>

#include "runner/native/first_format.hpp"
#include "runner/native/queue.hpp"

namespace jmm::runner {

Run compileAndRun(const Test& test, const NativeHarness& harness, const RunOptions& options) {
  NativeQueue queue;
  return queue.run(queue.add(harness), test, options);
}

std::optional<Target> hostTarget() {
#if defined(__x86_64__)
  return Target::X86;
#elif defined(__aarch64__)
  return Target::Arm;
#else
  return std::nullopt;
#endif
}

NativeHarness harnessForHost(const Test& test, const Bounds& bounds) {
  const auto target = hostTarget();
  if (!target)
    throw InputError("jmmcheck",
                     "--run native needs an x86-64 or AArch64 machine; --emit cpp writes a harness for one");
  return harnessFor(test, *target, bounds);
}

Run runNative(const Test& test, const RunOptions& options) {
  return compileAndRun(test, harnessForHost(test, options.bounds), options);
}

NativeHarness harnessFor(const Test& test, Target target, const Bounds& bounds) {
  if (!factsOf(target).hasHarness) {
    throw InputError(
        test.source->path,
        fmt::format("no harness runs on {}; there are harnesses for --target x86 and --target arm",
                    factsOf(target).title));
  }
  return {test, target, mappingFor(target), bounds};
}

std::string emitCpp(const Test& test, Target target, const RunOptions& options) {
  return harnessFor(test, target, options.bounds).source(options.seconds);
}

Run readNativeOutput(const Test& test, const SourcePtr& output, const RunOptions& options) {
  const OutputHeader header = readHeader(*output);
  Bounds bounds = options.bounds;
  bounds.unroll = header.unroll;
  const NativeHarness harness = header.format == 1
                                    ? firstFormatHarness(test, header.target, bounds)
                                    : NativeHarness(test, header.target, mappingFor(header.target), bounds);
  return readOutput(test, harness, *output);
}

Target targetOfOutput(const SourcePtr& output) { return readHeader(*output).target; }

}  // namespace jmm::runner
