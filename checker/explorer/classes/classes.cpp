#include "checker/explorer/classes/classes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "checker/explorer/classes/agenda.hpp"
#include "checker/explorer/classes/tally.hpp"
#include "checker/explorer/remarks.hpp"
#include "frontend/subject/class_outlines.hpp"

namespace jmm::explorer {
namespace classes {
namespace {

const std::string kSequential{kSequentialModel};

/// "1,204"
std::string withCommas(std::size_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

template <class T, class Same>
void addNew(std::vector<T>& all, const std::vector<T>& more, Same same) {
  for (const T& one : more) {
    if (std::ranges::none_of(all, [&](const T& known) { return same(known, one); })) all.push_back(one);
  }
}

bool isSamePair(const Race& a, const Race& b) {
  const auto key = [](const Race& race) {
    return std::tie(race.variable, race.first.file->path, race.first.line, race.second.file->path,
                    race.second.line);
  };
  return key(a) == key(b);
}

/// Hands the scenarios out to the jobs. Each is searched under sc, and then, if it may have a race, under the
/// weak models. Those get a third of the work while sc needs the rest, so that neither keeps the other
/// waiting.
class Check {
 public:
  explicit Check(const Task& task) : task_(task), options_(task.options), tally_(options_) {}

  Result run() {
    // Most violations are found before another job could have started.
    constexpr std::uint64_t kHeadStart = Walk::kWorkInSecond / 4;
    trials_.resize(std::max<std::size_t>(options_.jobs, 1));
    std::vector<std::future<void>> helpers;
    if (serve(0, kHeadStart)) {
      for (std::size_t job = 1; job < trials_.size(); ++job)
        helpers.push_back(std::async(std::launch::async, [this, job] { serve(job, std::nullopt); }));
      serve(0, std::nullopt);
    }
    for (std::future<void>& helper : helpers) helper.get();
    if (failure_) std::rethrow_exception(failure_);
    return report();
  }

 private:
  struct Item {
    std::size_t number = 0;
    Scenario scenario;
    std::size_t after = kMostAfter;
    std::vector<std::string> weakModels;
  };

  /// Returns whether work is left, having done about `work` of it.
  bool serve(std::size_t job, std::optional<std::uint64_t> work) {
    try {
      std::unique_ptr<Trial>& trial = trials_[job];
      if (!trial) trial = std::make_unique<Trial>(task_);
      if (!agenda_) agenda_.emplace(task_, trial->setUps());
      for (const std::uint64_t start = trial->work(); !work || trial->work() - start < *work;) {
        const std::optional<Item> item = take();
        if (!item) return false;
        item->weakModels.empty() ? interleave(*trial, *item) : weaken(*trial, *item);
      }
      return true;
    } catch (const LimitReached& limit) {
      stop(limit.what(), nullptr);
    } catch (const std::bad_alloc&) {
      stop("the memory ran out; allow more, or lower --memory or -j", nullptr);
    } catch (const InputError& error) {
      stop(error.parts().message, std::current_exception());
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
      cut_ = "";
    }
    return false;
  }

  /// An error is only a gap once there is a violation, since what was found before is real.
  void stop(const std::string& why, const std::exception_ptr& error) {
    const std::scoped_lock lock(mutex_);
    if (!cut_) cut_ = why;
    if (!failure_ && !tally_.smallest()) failure_ = error;
  }

  std::optional<Item> take() {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t work = sequentialWork_ + weakWork_;
    if (options_.budget && static_cast<double>(work) > *options_.budget * Walk::kWorkInSecond && !cut_)
      cut_ = "the search was given up; raise --timeout";
    if (!options_.everything && tally_.isAllViolated() && !lastWork_) lastWork_ = work + Walk::kWorkInSecond;
    if (cut_ || work > lastWork_.value_or(work)) return std::nullopt;
    if (tally_.openModels().empty()) racy_.clear();
    if (racy_.empty() || 2 * weakWork_ > sequentialWork_) {
      if (std::optional<Item> item = takeNew()) return item;
    }
    if (racy_.empty()) return std::nullopt;
    options_.deadline.check();
    Item item = std::move(racy_.front());
    racy_.pop_front();
    item.weakModels = tally_.openModels();
    return item;
  }

  /// Once there is a violation, only a smaller one is looked for.
  std::optional<Item> takeNew() {
    std::optional<Scenario> scenario = agenda_->next();
    isListed_ = !scenario;
    const std::optional<std::size_t> smallest = options_.everything ? std::nullopt : tally_.smallest();
    if (!scenario || (smallest && scenario->size() >= *smallest)) return std::nullopt;
    const std::size_t after = smallest ? std::min(kMostAfter, *smallest - 1 - scenario->size()) : kMostAfter;
    return Item{taken_++, std::move(*scenario), after};
  }

  void interleave(Trial& trial, const Item& item) {
    const std::uint64_t start = trial.work();
    Finding finding = trial.underInterleaving(item.scenario, item.after);
    while (finding.violation && finding.violation->after > 0) {
      Finding shorter = trial.underInterleaving(item.scenario, finding.violation->after - 1);
      if (!shorter.violation) break;
      finding.violation = std::move(shorter.violation);
    }
    if (!finding.gaps.empty()) options_.deadline.check();
    const std::scoped_lock lock(mutex_);
    sequentialWork_ += trial.work() - start;
    if (finding.gaps.empty()) noteSearched(item);
    if (trial.hasSeenRace()) racy_.push_back(item);
    weakPending_ += trial.hasSeenRace() ? 1 : 0;
    tally_.add(kSequential, item.number, item.scenario, std::move(finding));
    if (options_.progress) options_.progress(tally_.states());
  }

  void weaken(Trial& trial, const Item& item) {
    const std::uint64_t start = trial.work();
    std::vector<Finding> findings = trial.under(item.weakModels, item.scenario);
    const auto isCut = [](const Finding& one) { return !one.violation && !one.gaps.empty(); };
    if (std::ranges::all_of(findings, isCut)) options_.deadline.check();
    const std::scoped_lock lock(mutex_);
    weakWork_ += trial.work() - start;
    --weakPending_;
    for (std::size_t i = 0; i < findings.size(); ++i)
      tally_.add(item.weakModels[i], item.number, item.scenario, std::move(findings[i]));
  }

  void noteSearched(const Item& item) {
    ++searched_;
    mostCalls_ = std::max(mostCalls_, item.scenario.size() - item.scenario.before.size());
  }

  void addGaps() {
    const bool isSequentialDone = isListed_ && searched_ == taken_;
    if (cut_ && !isSequentialDone) {
      tally_.addGap(
          kSequential,
          fmt::format("{} (it covered the smallest scenarios, {} of them; --methods or --calls makes fewer)",
                      *cut_, withCommas(searched_)));
    } else if (!isSequentialDone && !tally_.smallest()) {
      tally_.addGap(kSequential, "not every scenario was searched");
    }
    for (const std::string& model : weakPending_ > 0 ? tally_.openModels() : std::vector<std::string>()) {
      tally_.addGap(model, fmt::format("{} (of {} scenarios only the interleavings were searched)",
                                       cut_.value_or("the search was stopped"), withCommas(weakPending_)));
    }
  }

  void addRemarks(Stage& stage, TestResult& test) {
    const Races& races = stage.walk().races();
    addNew(*test.races, describePairs(races.races(), stage.places()), isSamePair);
    addNew(test.lostUpdates, describePairs(races.lostUpdates(), stage.places()), isSamePair);
    addNew(test.assumptions, listAssumptions(stage.runtime(), races.trustsRace()), std::equal_to());
    for (const std::string& type : stage.partlyRead()) {
      addNew(test.assumptions,
             {fmt::format("Nothing is wrong inside a returned {}, which was not read in full.", type)},
             std::equal_to());
    }
    for (const CallId call : stage.ignored()) {
      tally_.addGap(kSequential,
                    fmt::format("what {} returns depends on the clock, a wide random draw or an identity "
                                "hash, so it was not compared; --methods can leave it out",
                                task_.plan.calls[call].text));
    }
    for (const std::string& gap : describeGuesses(stage.places(), stage.runtime().guesses))
      tally_.addGap(kSequential, gap);
    addNew(test.sources, stage.places().files(), std::equal_to());
  }

  Result report() {
    Result result;
    result.startsThreads = true;
    TestResult& test = result.test;
    test.races.emplace();
    addGaps();
    for (const std::unique_ptr<Trial>& trial : trials_) {
      if (trial) addRemarks(trial->stage(), test);
    }
    test.racesComplete = isListed_ && searched_ == taken_;
    test.scope =
        fmt::format("{} scenario{} of up to {} calls", withCommas(searched_), searched_ == 1 ? "" : "s",
                    test.racesComplete ? static_cast<std::size_t>(options_.calls) : mostCalls_);
    if (trials_[0] && !task_.plan.constructors.empty()) {
      const subject::Invocation& made = task_.plan.constructors[trials_[0]->stage().constructor()];
      if (!made.call.arguments.empty()) test.notes.push_back(fmt::format("The object is {}.", made.text));
    }
    for (const subject::LeftOut& one : task_.plan.leftOut)
      test.notes.push_back(fmt::format("{} is left out, since {}.", one.method, one.reason));
    if (isListed_ && taken_ == 0) tally_.addGap(kSequential, "--one-thread leaves no two calls to overlap");
    tally_.report(result);
    return result;
  }

  const Task& task_;
  const Options& options_;
  std::vector<std::unique_ptr<Trial>> trials_;  ///< By job.

  std::mutex mutex_;  ///< For all below.
  std::optional<Agenda> agenda_;
  bool isListed_ = false;  ///< The agenda has come to its end.
  std::size_t taken_ = 0, searched_ = 0, mostCalls_ = 2;
  std::deque<Item> racy_;
  std::size_t weakPending_ = 0;  ///< Those that were put in `racy_` and have not been searched since.
  std::uint64_t sequentialWork_ = 0, weakWork_ = 0;
  std::optional<std::uint64_t> lastWork_;
  std::optional<std::string> cut_;  ///< Why no more is handed out.
  std::exception_ptr failure_;
  Tally tally_;
};

}  // namespace
}  // namespace classes

Result exploreClass(const subject::CompiledTest& test, const Options& options) {
  subject::ClassOutlines outlines(test.classes, test.sources);
  subject::ClassPlan plan = subject::planClass(outlines, test.subject.owner, options.classes);
  const classes::Task task{test, options, *outlines.find(test.subject.owner), std::move(plan)};
  return classes::Check(task).run();
}

}  // namespace jmm::explorer
