#include "checker/explorer/judge.hpp"

#include "core/result/label.hpp"
#include "core/result/repetition.hpp"

namespace jmm::explorer {

using subject::Kind;
using vm::Entry;

std::vector<std::string> readTranscripts(const vm::Runtime& vm, Places& places,
                                         const std::optional<Stuck>& stuck, Outcome& outcome) {
  std::vector<std::string> observed;
  std::map<std::string, std::string> printed;
  const Entry* failure = nullptr;
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    for (const Entry* entry : vm.transcripts.entriesOf(vm.transcriptOf(vm.threads[i]))) {
      switch (entry->kind) {
        case Entry::Kind::Printed: printed[entry->thread] += entry->text; break;
        case Entry::Kind::Repeated: {
          const bool endsLine = entry->text.ends_with('\n');
          printed[entry->thread] += entry->text.substr(0, entry->text.size() - (endsLine ? 1 : 0)) +
                                    std::string(kRepeatedMark) + "\n";
          break;
        }
        case Entry::Kind::Observed:
          observed.resize(std::max<std::size_t>(observed.size(), entry->column + 1));
          observed[entry->column] = entry->text;
          break;
        case Entry::Kind::Failed:
          failure = failure == nullptr || entry->end < failure->end ? entry : failure;
          break;
      }
    }
  }
  for (const auto& [thread, text] : printed) addOutput(outcome, thread, text);
  if (failure != nullptr) {
    endAbnormally(
        outcome, {failure->end, failure->text, failure->thread, places.spanOf(failure->site), places.home()});
  } else if (stuck) {
    const vm::Thread& thread = vm.threads[stuck->thread];
    endAbnormally(outcome,
                  {stuck->end, "", vm.nameOf(thread), places.spanOf(vm.siteOf(thread)), places.home()});
  }
  return observed;
}

Judge::Judge(const vm::Runtime& runtime, const subject::Subject& subject, Places& places)
    : vm_(runtime), subject_(subject), places_(places) {
  std::vector<std::string> names;
  for (const subject::Column& column : subject.columns) names.push_back(column.name);
  columns_ = std::make_shared<const std::vector<std::string>>(std::move(names));
}

std::optional<Outcome> Judge::outcomeOf(const std::optional<Stuck>& stuck) const {
  Outcome outcome;
  outcome.columns = columns_;
  std::vector<std::string> observed = readTranscripts(vm_, places_, stuck, outcome);
  const bool hasStopped = vm_.heap[vm_.world + vm::kHalted] < 0;
  if (outcome.end == End::Normal) {
    ensure(hasStopped, "an execution ended with no thread to blame");
    auto answer = observed.begin() + std::ssize(subject_.columns);
    outcome.values.assign(observed.begin(), answer);
    outcome.satisfiesQuestion = subject_.question && *answer++ == "true";
    for (const subject::Condition& requirement : subject_.requirements) {
      if (*answer++ == "true" || outcome.violates) continue;
      outcome.violates = true;
      outcome.remark = "breaks " + requirement.text;
      outcome.place = requirement.holds.span;
    }
  }
  if (subject_.kind == Kind::Termination && outcome.end == End::Exception) {
    if (!hasStopped && !stuck) return std::nullopt;
    outcome.end = stuck ? stuck->end : End::Normal;
    outcome.values = {"true"};
  }
  const Spelling spelling = subject_.kind == Kind::Jcstress      ? Spelling::Jcstress
                            : subject_.kind == Kind::Termination ? Spelling::Termination
                                                                 : Spelling::Named;
  spellLabel(outcome, spelling, subject_.grades);
  return outcome;
}

}  // namespace jmm::explorer
