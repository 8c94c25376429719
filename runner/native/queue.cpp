#include "runner/native/queue.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

#include "core/process/workspace.hpp"
#include "runner/cores.hpp"
#include "runner/native/bundle.hpp"

namespace jmm::runner {
namespace {

/// $CXX, which like make's may hold several words.
std::vector<std::string> compilerWords() {
  const char* chosen = std::getenv("CXX");
  std::istringstream text(chosen != nullptr ? chosen : "");
  std::vector<std::string> words;
  for (std::string word; text >> word;) words.push_back(word);
  if (words.empty()) words.emplace_back("c++");
  return words;
}

std::string build(const Workspace& workspace, const Bundle& bundle, Target target) {
  constexpr double kLimit = 300;
  Command command{compilerWords(), kLimit};
  const std::string compiler = command.words.front();
  std::string program = workspace.path("harness");
#if defined(__aarch64__) && defined(__linux__)
  if ((getauxval(AT_HWCAP) & HWCAP_ATOMICS) != 0) command.words.emplace_back("-march=armv8.1-a");
#endif
  command.words.insert(command.words.end(),
                       {"-std=c++20", bundle.optimisation(), "-w", "-pipe", "-pthread", "-fno-exceptions",
                        workspace.write("harness.cpp", runtimeFor(target) + bundle.source()), "-o", program});
  const Exit exit = workspace.run(command);
  if (exit.kind == Exit::Kind::NotStarted && exit.code == ENOENT) {
    throw InputError(
        "jmmcheck",
        fmt::format("--run native needs a C++ compiler, and '{}' was not found; install g++ or clang++ "
                    "(on Debian: apt install g++), or name one in $CXX",
                    compiler));
  }
  if (!exit.succeeded()) {
    throw InputError("jmmcheck", fmt::format("the harness needs g++ 11, clang++ 14 or later, but '{}' {}",
                                             compiler, exit.describe()));
  }
  return program;
}

}  // namespace

struct NativeQueue::Job {
  NativeHarness harness;
  std::shared_ptr<const Workspace> workspace;  ///< Null until it is compiled.
  std::string program;
  std::size_t number = 0;  ///< In its bundle.
};

NativeQueue::Ticket NativeQueue::add(NativeHarness harness) {
  Ticket ticket = std::make_shared<Job>(Job{std::move(harness)});
  const std::lock_guard lock(mutex_);
  waiting_.push_back(ticket);
  return ticket;
}

void NativeQueue::compile(const Ticket& first) {
  Bundle bundle;
  std::vector<Ticket> members{first};
  first->number = bundle.add(first->harness);
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(waiting_, [&](const std::weak_ptr<Job>& entry) {
      const Ticket job = entry.lock();
      if (!job || job == first) return true;
      if (!bundle.takes(job->harness)) return false;
      job->number = bundle.add(job->harness);
      members.push_back(job);
      return true;
    });
  }
  // If this throws, each of the others is compiled alone when its turn comes.
  const auto workspace = std::make_shared<const Workspace>();
  const std::string program = build(*workspace, bundle, first->harness.target());
  for (const Ticket& job : members) {
    job->workspace = workspace;
    job->program = program;
  }
}

Run NativeQueue::run(const Ticket& ticket, const Test& test, const RunOptions& options) {
  // A batch that has begun is finished, which on a busy machine can take a while.
  constexpr double kGrace = 60;
  const auto turn = takeCores();
  report(options, "compiling");
  if (!ticket->workspace) compile(ticket);
  report(options, "running");
  const Exit exit = ticket->workspace->run(
      {{ticket->program, std::to_string(ticket->number), fmt::to_string(options.seconds)},
       2 * options.seconds + kGrace,
       ticker(options)});
  if (exit.succeeded()) return readOutput(test, ticket->harness, exit.output);
  const bool forbidden = exit.kind == Exit::Kind::NotStarted && exit.code == EACCES;
  const bool illegal = exit.kind == Exit::Kind::Signalled && exit.code == SIGILL;
  throw InputError("jmmcheck", fmt::format("the harness {}{}", exit.describe(),
                                           forbidden ? "; set TMPDIR to a folder where programs may run"
                                           : illegal ? "; this CPU lacks an instruction that the test uses"
                                                     : ""));
}

}  // namespace jmm::runner
