#include "cli/command.hpp"

#include <fmt/format.h>

#include <atomic>

#include "cli/output.hpp"
#include "cli/session.hpp"

namespace jmm::cli {
namespace {

bool mayHaveTest(const std::vector<Input>& inputs, Session& session, const Options& options,
                 Console& console) {
  std::atomic<bool> found = false;
  Batch batch{inputs.size(), options.jobs};
  batch.load = [&](std::size_t file) {
    if (!found && session.mayHaveTest(inputs[file])) found = true;
    return std::vector<Task>();
  };
  runBatch(batch, console);
  return found;
}

Status checkAll(const Options& options, Console& console) {
  const Inputs inputs = findInputs(options);
  requireSafePage(options, inputs);
  const Runs runs(options, console, inputs.isBatch);
  if (inputs.chosen.size() > 1 && options.html && runs.log() == nullptr)
    throw InputError("jmmcheck", "--html takes one test at a time, unless --compare names a log");
  Output output(options, console, inputs, runs.log());
  Session session(options, console, runs, inputs);

  Batch batch{inputs.chosen.size(), options.jobs};
  batch.load = [&](std::size_t file) { return session.load(inputs.chosen[file]); };
  batch.deliver = [&](const Answer& answer) { output.add(answer); };
  runBatch(runs.compilesTogether() ? inGroups(batch) : batch, console);

  // One slice of a batch may well be empty, but a command that checks nothing must not pass for a proof.
  if (!output.hasTests() && !mayHaveTest(inputs.others, session, options, console)) output.refuseEmptyBatch();
  return output.finish();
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
