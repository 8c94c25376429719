// Assembles the harness: the embedded runtime, then one struct of the test's tables and threads.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runner/harness_files.hpp"
#include "runner/native/harness.hpp"
#include "runner/native/legend.hpp"
#include "runner/native/thread_writer.hpp"

namespace jmm::runner {
namespace {

std::string functionName(const Program& program, std::size_t thread) {
  return thread == program.threads.size() ? "epilogue" : fmt::format("thread{}", thread);
}

std::string writeReaders(const Program& program, const OutcomeReader& reader, const Storage& storage) {
  std::string text = "  static bool ended(Instance at) {\n    return true";
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    const std::string state = "*" + writeFrame(storage, thread);
    text +=
        fmt::format("\n      && ({} == kDone{})", state,
                    program.threads[thread].runsFromStart ? "" : fmt::format(" || {} == kUnstarted", state));
    if (const std::size_t overrun = storage.frames[thread].overrun; overrun != 0) {
      text += fmt::format(" && {}[{}] == 0", writeFrame(storage, thread), overrun);
    }
  }
  text += ";\n  }\n\n  [[gnu::always_inline]] static void observe(Instance at, Value* values) {\n";
  for (std::size_t i = 0; i < reader.registers().size(); ++i) {
    text += fmt::format("    values[{}] = {};\n", i, writeLastValue(storage, reader.registers()[i]));
  }
  std::string asked = program.question ? writeLastValue(storage, program.question->holds) + " != 0" : "false";
  if (!program.requirements.empty()) asked = writeLastValue(storage, program.requirements[0].holds) + " == 0";
  return text + fmt::format("  }}\n\n  static bool asked(Instance at) {{ return {}; }}\n\n", asked);
}

std::string writeTables(const Program& program, const OutcomeReader& reader, const Storage& storage) {
  std::string threads;
  std::string stops;
  std::size_t stopCount = 0;
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    const Frame& frame = storage.frames[thread];
    threads +=
        fmt::format("      {{sweep<{0}, {1}, {2}, {3}>, {1}, {2}, {4}, {5}}},\n",
                    functionName(program, thread), frame.offset, frame.size, frame.linked,
                    thread == program.threads.size() || program.threads[thread].runsFromStart, frame.overrun);
    const Code& code = codeOf(program, thread);
    for (std::uint32_t place = 0; place < code.size(); ++place) {
      const auto rank = canEndAt(code[place].action) ? rankOf(program, {static_cast<ThreadId>(thread), place})
                                                     : std::nullopt;
      if (!rank) continue;
      stops += fmt::format("      {{{}, {}, {}}},\n", thread, place, *rank);
      ++stopCount;
    }
  }
  std::string cells;
  for (const CellId cell : storage.accessed) {
    cells +=
        fmt::format("      {{{}, {}}},\n", index(cell), writeLiteral(program.cells[index(cell)].initial));
  }
  Program cut;
  cut.epilogue.push_back({Cut{}});
  // An array cannot be empty, so two of them end with a row that is not counted.
  return fmt::format(
      "  static constexpr ThreadTable kThreads[] = {{\n{}  }};\n"
      "  static constexpr CellTable kCells[] = {{\n{}      {{}}}};\n"
      "  static constexpr StopTable kStops[] = {{\n{}      {{}}}};\n"
      "  static constexpr Scenario kScenario = {{\n"
      "      .threadCount = {}, .threads = kThreads, .cellCount = {}, .cells = kCells,\n"
      "      .stopCount = {}, .stops = kStops, .cutRank = {}, .capacity = {}, .frameWords = {},\n"
      "      .observed = {}, .printed = {}, .count = count<Test0>}};\n",
      threads, cells, stops, program.threads.size(), storage.accessed.size(), stopCount,
      rankOf(cut, {}).value_or(0), storage.capacity, storage.frameWords, reader.registers().size(),
      reader.printedCount());
}

std::string writeScenario(const Program& program) {
  const OutcomeReader reader(program);
  const Storage storage = planStorage(program, reader);
  std::string text = "struct Test0 {\n";
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    constexpr std::size_t kWorthInlining = 60;
    text += fmt::format(
        "  [[gnu::{}]] static Value {}(Instance at, Value* frame, Value state, Turn& turn) {{\n{}  }}\n\n",
        codeOf(program, thread).size() < kWorthInlining ? "always_inline" : "noinline",
        functionName(program, thread), writeThread(program, storage, thread));
  }
  return text + writeReaders(program, reader, storage) + writeTables(program, reader, storage) + "};\n\n";
}

UserFiles listUserFiles(const Test& test, const Program& program) {
  UserFiles files{{test.source, Essence(*test.source, test.kind == Test::Kind::Litmus)}};
  for (const SourcePtr& source : program.sources) {
    const auto isIt = [&](const UserFile& file) { return file.source->path == source->path; };
    if (!source->builtIn && source->path != "--why" && std::ranges::none_of(files, isIt))
      files.push_back({source, Essence(*source, false)});
  }
  std::sort(files.begin() + 1, files.end(),
            [](const UserFile& a, const UserFile& b) { return a.essence.text() < b.essence.text(); });
  return files;
}

/// A C++ string literal's contents that print as one line, whatever the text.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte < 0x7F && c != '"' && c != '\\' && c != '?';
    result += byte < ' ' ? " " : plain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
  }
  return result;
}

}  // namespace

std::string runtimeFor(Target target) {
  const std::string folder = "runner/embedded/native/";
  std::vector<std::string> paths{"core/program/arithmetic.hpp",
                                 fmt::format("{}{}.hpp", folder, nameOf(target))};
  for (const char* part : {"instance", "histogram", "scenario", "tally", "tuner", "machine", "crew"}) {
    paths.push_back(folder + part + ".hpp");
  }
  std::string runtime;
  for (const std::string& path : paths) {
    for (std::string_view rest = harnessFile(path); !rest.empty();) {
      const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
      rest.remove_prefix(line.size());
      if (!line.starts_with("#pragma once") && !line.starts_with("#include \"")) runtime += line;
    }
  }
  return runtime;
}

std::string fingerprintOf(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return fmt::format("{:016x}", hash);
}

NativeHarness::NativeHarness(const Test& test, Target target, const Mapping& mapping, const Bounds& bounds)
    : name_(test.name), target_(target), bounds_(bounds) {
  if (test.target != Target::Java && test.target != target) {
    throw InputError(
        test.source->path,
        fmt::format(
            "this test is written for {0} and cannot run on {1}; --emit cpp --target {0} writes a harness "
            "for another machine",
            nameOf(test.target), nameOf(target)));
  }
  program_ = mapProgram(test.lower(bounds), target, mapping);
  if (program_.threads.size() > kMaxThreads)
    throw LimitReached("the test has more threads than the limit of 64");
  files_ = listUserFiles(test, program_);
}

std::string NativeHarness::scenarioCode() const { return writeScenario(program_); }

std::string NativeHarness::fingerprint() const {
  // A test that is only named after its file stays the same if that is renamed.
  std::string text = name_ == std::filesystem::path(files_.front().source->path).stem() ? "" : name_;
  for (const UserFile& file : files_) text += '\n' + file.essence.text();
  return fingerprintOf(text);
}

int NativeHarness::shrink() const { return program_.shrunk.empty() ? 0 : bounds_.shrink; }

std::string NativeHarness::header() const {
  return fmt::format(R"({} {}\ntest {}\ntarget {}\nunroll {}\nfingerprint {}\nshrink {}\nlegend {}\n)",
                     kOutputMagic, kOutputFormat, escaped(name_), nameOf(target_), bounds_.unroll,
                     fingerprint(), shrink(), escaped(writeLegend(legendOf(program_), files_)));
}

std::size_t NativeHarness::size() const {
  std::size_t size = 0;
  for (std::size_t thread = 0; thread <= program_.threads.size(); ++thread)
    size += codeOf(program_, thread).size();
  return size;
}

std::string NativeHarness::testCode(std::string_view space) const {
  return fmt::format(R"(namespace {0} {{

{1}int run(int argc, char** argv, double seconds) {{
  const char* header = "{2}";
  return runHarness(argc, argv, header, seconds, Test0::kScenario);
}}

}}  // namespace {0}
)",
                     space, scenarioCode(), header());
}

std::string NativeHarness::source(double seconds) const {
  return fmt::format(
      R"(// A native harness written by jmmcheck. It needs only a C++20 compiler:
//
//     c++ -std=c++20 -O2 -pthread harness.cpp -o harness
//     ./harness [SECONDS] > results.txt
//     jmmcheck TEST --compare results.txt
{}// The test itself is at the end.
{}
{}
int main(int argc, char** argv) {{ return jmm::harness::run(argc, argv, {}); }}
)",
      target_ == Target::Arm ? "//\n// Add -march=armv8.1-a to use LSE atomics, on a chip that has them.\n"
                             : "//\n",
      runtimeFor(target_), testCode("jmm::harness"), seconds);
}

}  // namespace jmm::runner
