// Finds each outcome of a run among a model's. A false "forbidden" would blame a chip or a JVM for a matter
// of spelling, so a label is tried in ever looser forms.

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/result/repetition.hpp"
#include "runner/histogram.hpp"
#include "runner/labels.hpp"

namespace jmm::runner {
namespace {

bool isStuck(End end) { return end == End::Hang || end == End::Deadlock; }

/// The texts of the lines that the outcome lists once for a loop that prints them again and again.
std::set<std::string> repeatedLines(const Outcome& outcome) {
  std::set<std::string> texts;
  for (const auto& [thread, lines] : outcome.output) {
    for (const std::string& line : lines) {
      if (line.ends_with(kRepeatedMark)) texts.insert(line.substr(0, line.size() - kRepeatedMark.size()));
    }
  }
  return texts;
}

bool isOfStackTrace(std::string_view line) {
  return line.starts_with("\tat ") || line.starts_with("\t... ") || line.starts_with("Caused by: ");
}

/// What each thread prints apart from those lines, marked or not, and from the frames of stack traces.
std::vector<std::pair<std::string, std::string>> printedBeside(const Outcome& outcome,
                                                               const std::set<std::string>& repeated) {
  std::vector<std::pair<std::string, std::string>> rest;
  for (const auto& [thread, lines] : outcome.output) {
    for (const std::string& line : lines) {
      if (!line.ends_with(kRepeatedMark) && !repeated.contains(line) && !isOfStackTrace(line))
        rest.emplace_back(thread, withoutIds(line));
    }
  }
  return rest;
}

class Matcher {
 public:
  Matcher(const ModelResult& model, bool onJvm) : model_(model), forms_(onJvm ? 3 : 2) {}

  const Outcome* find(const Outcome& seen) {
    for (std::size_t form = 0; form < forms_; ++form) {
      if (indexes_[form].empty()) {
        for (const Outcome& outcome : model_.outcomes)
          indexes_[form].emplace(spell(outcome.text, form), &outcome);
      }
      const auto found = indexes_[form].find(spell(seen.text, form));
      if (found != indexes_[form].end()) return found->second;
    }
    if (forms_ < 3) return nullptr;
    for (const Outcome& outcome : model_.outcomes) {
      const std::set<std::string> repeated = repeatedLines(outcome);
      if (seen.end == End::Normal && outcome.end == End::Normal && !outcome.output.empty() &&
          outcome.values == seen.values && printedBeside(outcome, repeated) == printedBeside(seen, repeated))
        return &outcome;
    }
    return seen.end == End::Normal ? nullptr : findAlike(seen);
  }

  /// The solver tells threads of one name apart, and has a stand-in for a name that it cannot know.
  [[nodiscard]] bool renamesThreads() const {
    return std::ranges::any_of(model_.outcomes, [](const Outcome& outcome) {
      return std::ranges::any_of(outcome.output, [](const auto& printed) {
        return printed.first == "Thread" || printed.first.find('#') != std::string::npos;
      });
    });
  }

  /// A loop may print parts of lines, which no label of the model spells as a run does.
  [[nodiscard]] bool foldsOutput() const {
    return std::ranges::any_of(model_.outcomes,
                               [](const Outcome& outcome) { return !repeatedLines(outcome).empty(); });
  }

  /// Whether the model has this kind of abnormal end at all.
  [[nodiscard]] bool hasEndLike(const Outcome& seen) const {
    return std::any_of(model_.outcomes.begin(), model_.outcomes.end(),
                       [&](const Outcome& outcome) { return endsAlike(outcome, seen); });
  }

 private:
  static std::string spell(const std::string& text, std::size_t form) {
    if (form == 0) return text;
    return form == 1 ? withoutIds(text) : withoutSpareDigits(withoutClassNames(withoutIds(text)));
  }

  /// From outside, a thread that polls in its sleep and one that is blocked look the same.
  static bool endsAlike(const Outcome& a, const Outcome& b) {
    return a.end != End::Normal && (a.end == b.end || (isStuck(a.end) && isStuck(b.end)));
  }

  /// A JVM may blame another line or thread than the checker does. Of the model's outcomes with the same
  /// exception and output, this gives the one whose label agrees the longest.
  [[nodiscard]] const Outcome* findAlike(const Outcome& seen) const {
    const auto essence = [](const Outcome& outcome) {
      std::string text =
          outcome.end == End::Exception ? outcome.text.substr(0, outcome.text.find(" in ")) : "";
      for (const auto& [thread, lines] : outcome.output) {
        for (const std::string& line : lines) text.append("\n").append(thread).append(" ").append(line);
      }
      return spell(text, 2);
    };
    const std::string wanted = essence(seen);
    const Outcome* best = nullptr;
    std::ptrdiff_t longest = -1;
    for (const Outcome& outcome : model_.outcomes) {
      if (!endsAlike(outcome, seen) || essence(outcome) != wanted) continue;
      const auto length =
          std::mismatch(seen.text.begin(), seen.text.end(), outcome.text.begin(), outcome.text.end()).first -
          seen.text.begin();
      if (length > longest) std::tie(best, longest) = std::pair(&outcome, length);
    }
    return best;
  }

  const ModelResult& model_;
  std::size_t forms_;
  std::array<std::map<std::string, const Outcome*>, 3> indexes_;
};

/// The standing of an outcome that the model does not list.
Standing standingOfUnlisted(Count& count, const Matcher& matcher, const ModelResult& model, bool onJvm) {
  // The JDK's classes need not fail with the same exception as the checker's.
  count.uncertain |= onJvm && matcher.hasEndLike(count.outcome);
  count.uncertain |= onJvm && (matcher.renamesThreads() || matcher.foldsOutput());
  return model.complete() && !count.uncertain ? Standing::Forbidden : Standing::NotCovered;
}

void markRefuted(Run& run, const ModelResult& model) {
  const bool onJvm = run.backend == "jvm";
  Matcher matcher(model, onJvm);
  bool refuted = false;
  for (Count& count : run.histogram) {
    if (matcher.find(count.outcome) != nullptr) continue;
    Count trial = count;
    if (standingOfUnlisted(trial, matcher, model, onJvm) != Standing::Forbidden) continue;
    count.refutes.push_back(model.model);
    refuted = true;
  }
  if (refuted) run.refutes.push_back(model.model);
}

}  // namespace

Run judge(Run run, const ModelResult& model, const std::vector<ModelResult>& models) {
  for (const ModelResult& listed : models) markRefuted(run, listed);
  return judge(std::move(run), model);
}

Run judge(Run run, const ModelResult& model) {
  const bool onJvm = run.backend == "jvm";
  Matcher matcher(model, onJvm);
  run.model = model.model;
  bool doubtful = false;
  for (Count& count : run.histogram) {
    if (const Outcome* match = matcher.find(count.outcome)) {
      count.outcome = *match;
      count.standing = Standing::Allowed;
      count.uncertain = false;
      continue;
    }
    count.standing = standingOfUnlisted(count, matcher, model, onJvm);
    doubtful |= model.complete() && count.uncertain;
  }
  sortAndMerge(run.histogram);
  if (doubtful) {
    run.notes.emplace_back(
        "Some outcomes that the model does not list were not judged: they rest on a time limit, or may hold "
        "a message, "
        "a hash code or an order that the JDK chooses.");
  }
  return run;
}

}  // namespace jmm::runner
