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

std::optional<std::string> whyNotToSearch(const TestResult& result) {
  if (!result.lostUpdates.empty()) return std::nullopt;
  if (!result.shrunk.empty()) {
    return "No repair was sought: the program was checked shrunk, so its failures may come from the cut and "
           "no repair could be confirmed. Give its loops a few rounds each and try again.";
  }
  if (has(result, Verdict::Violated)) return std::nullopt;
  return has(result, Verdict::Incomplete)
             ? "No violation was found, so there is nothing to repair, but the search was incomplete."
             : "There is nothing to repair.";
}

bool breaksByInterleaving(const TestResult& result, const Examiner& examiner, const Deadline& deadline) {
  const auto breaks = [](const ModelResult& model) {
    return std::ranges::any_of(model.outcomes, &Outcome::violates);
  };
  if (!result.shrunk.empty()) return false;
  const auto known = std::ranges::find(result.models, kSequentialModel, &ModelResult::model);
  return breaks(known != result.models.end()
                    ? *known
                    : examiner.load({}, deadline)(std::string(kSequentialModel)).models.at(0));
}

Suspects suspectsOf(const TestResult& result) {
  Suspects suspects;
  const auto add = [&](const std::string& variable, const Span& span) {
    const std::string name = variable.substr(0, variable.find_first_of("[#( "));
    suspects.names.insert(name.substr(name.rfind('.') + 1));
    if (span.file != nullptr) suspects.lines.emplace(span.file->path, span.line);
  };
  for (const auto& pairs : {result.races.value_or(std::vector<Race>()), result.lostUpdates}) {
    for (const Race& pair : pairs) {
      add(pair.variable, pair.first);
      add(pair.variable, pair.second);
    }
  }
  for (const ModelResult& model : result.models) {
    for (const Witness& witness : model.witnesses) {
      for (const Step& step : witness.steps) add(step.variable, step.span);
    }
  }
  return suspects;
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

struct Goal {
  bool keepsUpdates;   ///< No update may be lost.
  bool orderingMayDo;  ///< Nothing is known to go wrong by plain interleaving.
};

/// Adds the cheapest repairs that reach the goal, or a remark on why there is none.
void pursue(const Goal& goal, const std::vector<Change>& candidates, Judge judge, Advice& advice) {
  Search search(candidates, judge);
  try {
    search.run(goal.orderingMayDo);
  } catch (const LimitReached&) {
    addRepairs(search, advice);
    throw;
  }
  addRepairs(search, advice);
  if (!advice.repairs.empty()) return;
  if (!search.undecided().empty()) {
    advice.remarks.push_back(fmt::format(
        "No repair could be confirmed. If you {}, no {} is found, but the search is incomplete: {}",
        describe(search.undecided()), goal.keepsUpdates ? "violation or lost update" : "violation",
        judge(search.undecided()).gap));
  } else {
    advice.remarks.push_back(fmt::format(
        "No repair {}was found among final, volatile, reading a field once, fences and synchronized.",
        goal.keepsUpdates ? "that loses no update " : ""));
  }
}

}  // namespace

Advice findRepairs(const TestResult& result, const Examiner& examiner, const Deadline& deadline) {
  if (const auto reason = whyNotToSearch(result)) return {{}, {*reason}};
  Advice advice;
  try {
    const bool losesUpdates = !result.lostUpdates.empty();
    const bool byInterleaving = breaksByInterleaving(result, examiner, deadline);
    if (byInterleaving || losesUpdates) {
      advice.remarks.push_back(
          fmt::format("volatile is not enough, and neither is a fence: the program {} even when its threads "
                      "only interleave.",
                      byInterleaving ? "fails" : "loses an update"));
    }
    const Outline outline =
        examiner.sharing ? Outline(examiner.sharing()) : Outline(result.sources, suspectsOf(result));
    std::vector<Change> candidates;
    addModifierChanges(outline, candidates);
    addReadOnceChanges(outline, candidates);
    addFencesAndLocks(outline, candidates);
    if (losesUpdates) pursue({true, false}, candidates, Judge(result, examiner, deadline, true), advice);
    if (advice.repairs.empty() && result.shrunk.empty() && has(result, Verdict::Violated))
      pursue({false, !byInterleaving}, candidates, Judge(result, examiner, deadline, false), advice);
  } catch (const LimitReached& limit) {
    advice.remarks.push_back(fmt::format("The search for repairs was cut short: {}", limit.what()));
  }
  if (!advice.repairs.empty() && !result.shrunk.empty()) {
    advice.remarks.emplace_back(
        "The repairs were checked on the shrunk program, where they lose no update. They say nothing of its "
        "assertions.");
  }
  return advice;
}

}  // namespace jmm::repair
