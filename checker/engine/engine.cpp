// `auto`. The solver begins, since it answers a small test in milliseconds and needs no JDK. It stops as soon
// as it lowers a program that suits the explorer better. Whichever engine goes second gets the models that
// the first left undecided.

#include "checker/engine/engine.hpp"

#include <algorithm>

#include "checker/engine/adapters.hpp"
#include "checker/engine/choice.hpp"
#include "checker/engine/combination.hpp"
#include "checker/engine/refusals.hpp"

namespace jmm::engine {
namespace {

/// Thrown through the solver.
enum class Handover : std::uint8_t { Shrunk, Hard, Growing };

// The seconds' worth of steps that the explorer gets unless --timeout is given: for a program that the solver
// would shrink, and for one that it has left undecided or that grows with the bound.
constexpr double kFullSizeTry = 3;
constexpr double kSecondTry = 10;

class Choice {
 public:
  Choice(const Case& test, const Settings& settings, Request request)
      : test_(test), settings_(settings), request_(std::move(request)) {}

  Checked explorerAlone() { return explore(compiled(), settings_, request_); }

  Checked either() {
    const bool hasSolversModel = !std::ranges::all_of(request_.models, explorerKnows);
    try {
      Checked solved{solve(*test_.parsed, settings_, request_, hasSolversModel ? Inspect() : handOver)};
      finishWithExplorer(solved.result);
      return solved;
    } catch (const Handover reason) {
      if (reason == Handover::Shrunk) return fullSizeFirst();
      const double half = settings_.timeout / 2;
      return explorerFirst(reason == Handover::Growing ? budgetOf(kSecondTry).value_or(half) : half);
    } catch (const InputError&) {
      if (std::ranges::none_of(request_.models, explorerKnows)) throw;
      return refused();
    }
  }

 private:
  static void handOver(const Program& program, const Bounds& bounds) {
    if (!program.shrunk.empty()) throw Handover::Shrunk;
    if (!isHardToSolve(program)) return;
    // A program that only grows with the bound may have a loop with no end, which no engine will finish.
    throw bounds.unroll > 1 && !hasAny<RoundEnd>(program) ? Handover::Growing : Handover::Hard;
  }

  /// The clock stands still meanwhile, since javac may be compiling a whole batch.
  subject::CompiledTest compiled() {
    const double left = request_.deadline.secondsLeft();
    const auto restart = [&] { request_.deadline = Deadline(settings_.timeout).atMost(left); };
    try {
      subject::CompiledTest test = test_.compiled();
      restart();
      return test;
    } catch (const std::runtime_error&) {
      restart();
      throw;
    }
  }

  /// For the solver's InputError that is being handled.
  Checked refused() {
    return afterRefusal(std::current_exception(), [&] { return explorerAlone(); });
  }

  /// Nothing if there is no JDK or the explorer refuses the test; `obstacle_` then says why. `share` is the
  /// part of the remaining time that it may take.
  std::optional<Checked> tryExplorer(std::vector<std::string> models, std::optional<double> budget,
                                     double share) {
    try {
      const subject::CompiledTest test = compiled();
      Request part = request_;
      part.addJavaVerdict &= models.size() == request_.models.size();
      part.models = std::move(models);
      part.deadline = request_.deadline.atMost(share * request_.deadline.secondsLeft());
      return explore(test, settings_, part, budget);
    } catch (const InputError& error) {
      obstacle_ = error.parts().message.substr(0, error.parts().message.find('\n'));
    } catch (const LimitReached& limit) {
      obstacle_ = limit.what();
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<double> budgetOf(double seconds) const {
    return settings_.timeoutGiven ? std::nullopt : std::optional(seconds);
  }

  void noteObstacle(TestResult& result) const {
    if (!undecidedModels(result).empty()) result.notes.push_back("the explorer could not help: " + obstacle_);
  }

  /// False once the first engine has met the time-out, or has left only the time that its report needs.
  [[nodiscard]] bool hasTimeAfter(const TestResult& result) const {
    constexpr std::size_t kManyOutcomes = 10'000;
    constexpr double kLeastShare = 0.05;
    return request_.deadline.secondsLeft() > kLeastShare * settings_.timeout &&
           std::ranges::none_of(
               result.models, [](const ModelResult& model) { return model.outcomes.size() > kManyOutcomes; });
  }

  void finishWithExplorer(TestResult& solved) {
    std::vector<std::string> open = undecidedModels(solved);
    std::erase_if(open, std::not_fn(explorerKnows));
    if (open.empty() || !solved.shrunk.empty() || !hasTimeAfter(solved)) return;
    if (std::optional<Checked> explored = tryExplorer(std::move(open), budgetOf(kSecondTry), 1)) {
      combine(solved, std::move(explored->result));
    } else {
      noteObstacle(solved);
    }
  }

  void finishWithSolver(TestResult& explored) {
    Request rest = request_;
    rest.models = undecidedModels(explored);
    rest.addJavaVerdict = false;
    if (rest.models.empty() || !hasTimeAfter(explored)) return;
    try {
      TestResult solved = solve(*test_.parsed, settings_, rest);
      if (solved.shrunk.empty()) combine(explored, std::move(solved));
    } catch (const InputError&) {
      return;  // The explorer's answer stands.
    }
  }

  Checked explorerFirst(double budget) {
    constexpr double kShare = 0.8;
    if (std::optional<Checked> explored = tryExplorer(request_.models, budget, kShare)) {
      finishWithSolver(explored->result);
      return std::move(*explored);
    }
    Checked solved{solve(*test_.parsed, settings_, request_)};
    noteObstacle(solved.result);
    return solved;
  }

  Checked fullSizeFirst() {
    constexpr double kShare = 0.9;
    std::optional<Checked> explored = tryExplorer(request_.models, budgetOf(kFullSizeTry), kShare);
    if (explored && undecidedModels(explored->result).size() < request_.models.size())
      return std::move(*explored);
    Checked solved;
    try {
      solved.result = solve(*test_.parsed, settings_, request_);
    } catch (const InputError&) {
      if (!explored) throw;
      return std::move(*explored);
    }
    if (!explored) {
      noteObstacle(solved.result);
    } else {
      solved.result.notes.push_back("the explorer decided nothing at full size: " +
                                    explored->result.models.front().gaps.front());
    }
    return solved;
  }

  const Case& test_;
  const Settings& settings_;
  Request request_;
  std::string obstacle_;
};

}  // namespace

bool explorerKnows(const std::string& model) {
  const ModelFacts* facts = findModel(model);
  return facts != nullptr && facts->withinJava;
}

Checked check(const Case& test, const Settings& settings, const Request& request) {
  if (!test.compiled && settings.engine == Engine::Explorer)
    throw InputError(test.file, "a litmus test is not supported by the explorer, which runs Java");
  if (!test.compiled || settings.engine == Engine::Solver)
    return {solve(test.forSolver(), settings, request)};
  Choice choice(test, settings, request);
  return test.parsed && !settings.engine ? choice.either() : choice.explorerAlone();
}

}  // namespace jmm::engine
