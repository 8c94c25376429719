#include "runner/native/bundle.hpp"

#include <fmt/format.h>

namespace jmm::runner {
namespace {

/// A small board must have the memory to compile it.
constexpr std::size_t kMostTests = 32;
constexpr std::size_t kMostInstructions = 3000;

/// Optimising a long function takes more time than the run would gain.
std::string optimisationFor(const NativeHarness& harness) {
  return harness.size() < 200 ? "-O2" : harness.size() < 3000 ? "-O1" : "-O0";
}

}  // namespace

bool Bundle::takes(const NativeHarness& harness) const {
  return empty() || (count_ < kMostTests && instructions_ + harness.size() <= kMostInstructions &&
                     optimisationFor(harness) == optimisation_);
}

std::size_t Bundle::add(const NativeHarness& harness) {
  optimisation_ = optimisationFor(harness);
  instructions_ += harness.size();
  code_ += harness.testCode(fmt::format("jmm::harness::test{}", count_));
  return count_++;
}

std::string Bundle::source() const {
  std::string cases;
  for (std::size_t i = 0; i < count_; ++i)
    cases += fmt::format("    case {0}: return jmm::harness::test{0}::run(argc - 1, argv + 1, 1);\n", i);
  return fmt::format(R"({}
int main(int argc, char** argv) {{
  switch (argc > 1 ? std::atoi(argv[1]) : -1) {{
{}  }}
  std::fprintf(stderr, "usage: %s TEST [SECONDS]\n", argv[0]);
  return 2;
}}
)",
                     code_, cases);
}

}  // namespace jmm::runner
