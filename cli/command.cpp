#include "cli/command.hpp"

#include <fmt/format.h>

#include <chrono>

#include "cli/session.hpp"
#include "cli/summary.hpp"

namespace jmm::cli {
namespace {

Status checkAll(const Options& options, Console& console) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<Input> inputs = findInputs(options.inputs, options.shard);
  const bool isBatch = options.shard.count > 1 || inputs.size() != 1 || inputs[0].walked;
  if (inputs.size() > 1 && (options.html || options.compare)) {
    throw InputError("jmmcheck", "--html and --compare take one test at a time");
  }
  // Where standard output is for a program to read, it holds nothing but the results.
  const bool forPeople = options.format == Format::Text && !options.emit && !options.patch;

  Session session(options, console, isBatch);
  Summary summary;
  bool printed = false;
  Batch batch{inputs.size(), options.jobs};
  batch.load = [&](std::size_t file) { return session.load(inputs[file]); };
  batch.deliver = [&](const Answer& answer) {
    if (options.format == Format::Text && printed && !answer.output.empty()) console.print("\n");
    console.print(answer.output);
    console.printError(answer.errors);
    printed |= !answer.output.empty();
    summary.add(answer);
  };
  runBatch(batch, console);

  // One slice of a batch may well be empty, but a command that checks nothing must not pass for a proof.
  if (summary.size() == 0 && options.shard.count == 1) {
    throw InputError("jmmcheck",
                     options.test ? fmt::format("no test is named '{}'", *options.test)
                                  : "no test was found; to check a class with no main method, name its file");
  }
  if ((isBatch || summary.size() > 1) && !options.emit) {
    const std::string text =
        summary.text(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    forPeople ? console.print((printed ? "\n" : "") + text) : console.printError(text);
  }
  return summary.worst();
}

}  // namespace

int runCommand(int argc, const char* const* argv) {
  Console console;
  try {
    const auto request = parseOptions(argc, argv);
    if (const auto* options = std::get_if<Options>(&request)) return exitCodeOf(checkAll(*options, console));
    console.print(std::get<Reply>(request).text);
    return exitCodeOf(Status::Holds);
  } catch (const InputError& error) {
    console.printError(fmt::format("{}\n", error.what()));
    return exitCodeOf(Status::BadInput);
  } catch (const LimitReached& limit) {
    console.printError(fmt::format("jmmcheck: incomplete: {}\n", limit.what()));
    return exitCodeOf(Status::Incomplete);
  } catch (const std::bad_alloc&) {
    console.printError("jmmcheck: incomplete: the memory ran out\n");
    return exitCodeOf(Status::Incomplete);
  } catch (const std::exception& error) {
    console.printError(fmt::format("jmmcheck: internal error: {}\n", error.what()));
    return exitCodeOf(Status::Fault);
  }
}

}  // namespace jmm::cli
