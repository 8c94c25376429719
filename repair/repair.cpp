// The search. Trying every set of changes is hopeless, but within one recipe more changes almost always
// mean fewer outcomes. So each recipe is tried whole, and if that works it is pared down to a set from
// which nothing can be taken. Only a set that was itself checked is ever offered.

#include "repair/repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "repair/candidates.hpp"
#include "repair/judge.hpp"

namespace jmm::repair {
namespace {

using Kind = Change::Kind;
using Grade = Judgement::Grade;

constexpr std::size_t kMostRepairs = 5;

bool locks(Kind kind) { return kind >= Kind::LockMethod; }

ChangeSet united(ChangeSet some, const ChangeSet& more) {
  some.insert(some.end(), more.begin(), more.end());
  // The candidates lie in one vector, so the order is the same in every run.
  std::sort(some.begin(), some.end());
  return some;
}

ChangeSet without(ChangeSet changes, const Change* unwanted) {
  std::erase(changes, unwanted);
  return changes;
}

auto costOf(const ChangeSet& changes) {
  Kind dearest = Kind::Final;
  for (const Change* change : changes) dearest = std::max(dearest, std::min(change->kind, Kind::LockMethod));
  return std::pair(dearest, changes.size());
}

class Search {
 public:
  Search(const std::vector<Change>& candidates, Judge& judge) : candidates_(candidates), judge_(judge) {}

  /// Final fields, volatile fields and fences cannot take away an outcome of plain interleaving.
  void run(bool orderingMayDo) {
    if (orderingMayDo) {
      tryRecipe({Kind::Final});
      tryRecipe({Kind::Volatile});
    }
    tryRecipe({Kind::ReadOnce});
    tryRecipe({Kind::Final, Kind::ReadOnce});
    if (found_.empty()) tryRecipe({Kind::Volatile, Kind::ReadOnce});
    if (orderingMayDo) tryRecipe({Kind::Fence});
    if (found_.empty()) tryRecipe({Kind::ReadOnce, Kind::Fence});
    // A lock costs most, so where something cheaper works, only its simplest form is worth showing.
    const bool needsLock = found_.empty();
    tryRecipe({Kind::LockMethod});
    if (needsLock) tryRecipe({Kind::LockStatement});
    if (found_.empty()) tryRecipe({Kind::LockRange});
    for (const Kind lock : {Kind::LockMethod, Kind::LockStatement, Kind::LockRange}) {
      if (found_.empty()) tryRecipe({Kind::Volatile, lock});
    }
  }

  [[nodiscard]] std::vector<ChangeSet> cheapest() const {
    std::vector<ChangeSet> sorted = found_;
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const auto& a, const auto& b) { return costOf(a) < costOf(b); });
    sorted.resize(std::min(sorted.size(), kMostRepairs));
    return sorted;
  }

  /// The first set that left no violation in a search that was not complete.
  [[nodiscard]] const ChangeSet& undecided() const { return undecided_; }

 private:
  void tryRecipe(std::initializer_list<Kind> kinds) {
    ChangeSet all;
    for (const Change& change : candidates_) {
      if (std::find(kinds.begin(), kinds.end(), change.kind) != kinds.end()) all.push_back(&change);
    }
    const ChangeSet first = pare(all);
    if (first.empty()) {
      // One lock too many can cause a deadlock, and one read too few a new outcome.
      for (const Change* change : all) {
        if ((locks(change->kind) || change->kind == Kind::ReadOnce) && !pare(without(all, change)).empty())
          return;
      }
    } else if (first.size() == 1 && first[0]->kind == Kind::Volatile) {
      pare(without(all, first[0]));  // Which field to make volatile is a choice worth offering.
    }
  }

  /// Records and gives a minimal part of `all` that does as well as the whole; nothing if that fails.
  ChangeSet pare(const ChangeSet& all) {
    const Grade goal = judge_(all).grade;
    if (goal == Grade::Fails) return {};
    if (goal == Grade::Undecided && !undecided_.empty()) return all;
    ChangeSet needed = neededOf(all, {}, goal);
    if (judge_(needed).grade < goal) needed = all;
    for (const Change*& change : needed) weaken(change, needed, goal);
    if (judge_(needed).grade == Grade::Undecided) {
      if (undecided_.empty()) undecided_ = needed;
    } else if (std::none_of(found_.begin(), found_.end(), [&](const ChangeSet& known) {
                 return std::all_of(known.begin(), known.end(), [&](const Change* change) {
                   return std::find(needed.begin(), needed.end(), change) != needed.end();
                 });
               })) {
      found_.push_back(needed);
    }
    return needed;
  }

  /// Junker's QuickXplain: which of `open` must join `kept`, given that all of them together suffice.
  ChangeSet neededOf(const ChangeSet& open, const ChangeSet& kept, Grade goal) {
    if (judge_(kept).grade >= goal) return {};
    if (open.size() == 1) return open;
    const auto middle = open.begin() + static_cast<std::ptrdiff_t>(open.size() / 2);
    const ChangeSet early(open.begin(), middle);
    const ChangeSet late = neededOf({middle, open.end()}, united(kept, early), goal);
    return united(neededOf(early, united(kept, late), goal), late);
  }

  /// `change` is a member of `changes`.
  void weaken(const Change*& change, const ChangeSet& changes, Grade goal) {
    const Change* strong = change;
    for (const Change& weak : strong->weaker) {
      change = &weak;
      if (judge_(changes).grade >= goal) return;
    }
    change = strong;
  }

  const std::vector<Change>& candidates_;
  Judge& judge_;
  std::vector<ChangeSet> found_;
  ChangeSet undecided_;
};

bool has(const TestResult& result, Verdict verdict) {
  return std::any_of(result.models.begin(), result.models.end(),
                     [&](const ModelResult& model) { return model.verdict == verdict; });
}

std::optional<std::string> whyNotToSearch(const Test& test, const TestResult& result) {
  if (test.kind == Test::Kind::Litmus) return "Repairs are made to Java source, and this is a litmus test.";
  if (!result.shrunk.empty()) {
    return "No repair was sought: the program was checked shrunk, so its failures may come from the cut and "
           "no "
           "repair could be confirmed. Give its loops a few rounds each and try again.";
  }
  if (has(result, Verdict::Violated)) return std::nullopt;
  return has(result, Verdict::Incomplete)
             ? "No violation was found, so there is nothing to repair, but the search was incomplete."
             : "There is nothing to repair.";
}

bool breaksByInterleaving(const Test& test, checker::CheckOptions options) {
  options = {.bounds = options.bounds};
  return has(checker::check(test, {checker::loadModel("sc")}, options), Verdict::Violated);
}

void addRepairs(const Search& search, Advice& advice) {
  std::set<std::string> remarks;
  for (const ChangeSet& changes : search.cheapest()) {
    const std::vector<Edit> edits = editsOf(changes).value();
    advice.repairs.push_back({describe(changes), unifiedDiff(edits)});
    for (const Edit& edit : edits) {
      if (isOutsideWorkingFolder(*edit.file)) {
        remarks.insert(
            fmt::format("{} is outside the working folder, so apply its diff in its own.", edit.file->path));
      }
    }
  }
  advice.remarks.insert(advice.remarks.end(), remarks.begin(), remarks.end());
}

}  // namespace

Advice findRepairs(const Test& test, const TestResult& result, const LoadOptions& load,
                   const std::vector<checker::ModelPtr>& models, const checker::CheckOptions& options) {
  if (const auto reason = whyNotToSearch(test, result)) return {{}, {*reason}};
  Advice advice;
  std::optional<Outline> outline;  // It keeps alive the files that the changes name.
  std::vector<Change> candidates;
  Judge judge(test, result, load, models, options);
  Search search(candidates, judge);
  bool finished = true;
  try {
    const bool byInterleaving = breaksByInterleaving(test, options);
    if (byInterleaving) {
      advice.remarks.emplace_back(
          "volatile is not enough, and neither is a fence: the program fails even when its threads only "
          "interleave.");
    }
    Bounds bounds = options.bounds;
    bounds.unroll = result.unroll;
    std::vector<Program> programs;
    programs.reserve(test.scenarios.size());
    for (const Scenario& scenario : test.scenarios) programs.push_back(scenario.lower(bounds));
    outline.emplace(programs);
    addModifierChanges(*outline, candidates);
    addReadOnceChanges(*outline, candidates);
    addFencesAndLocks(*outline, candidates);
    search.run(!byInterleaving);
  } catch (const LimitReached& limit) {
    finished = false;
    advice.remarks.push_back(fmt::format("The search for repairs was cut short: {}", limit.what()));
  }
  addRepairs(search, advice);
  if (!advice.repairs.empty()) return advice;
  if (!search.undecided().empty()) {
    advice.remarks.push_back(fmt::format(
        "No repair could be confirmed. If you {}, no violation is found, but the search is incomplete: {}",
        describe(search.undecided()), judge(search.undecided()).gap));
  } else if (finished) {
    advice.remarks.emplace_back(
        "No repair was found among final, volatile, reading a field once, fences and synchronized.");
  }
  return advice;
}

std::string describe(const Advice& advice) {
  std::string text;
  for (const std::string& remark : advice.remarks) text += remark + '\n';
  for (std::size_t i = 0; i < advice.repairs.size(); ++i) {
    text += fmt::format("{}Repair {} of {}: {}\n{}", text.empty() ? "" : "\n", i + 1, advice.repairs.size(),
                        advice.repairs[i].description, advice.repairs[i].diff);
  }
  return text;
}

}  // namespace jmm::repair
