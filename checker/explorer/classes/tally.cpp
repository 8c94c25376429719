#include "checker/explorer/classes/tally.hpp"

#include <algorithm>

#include "core/result/target.hpp"

namespace jmm::explorer::classes {
namespace {

bool isBuiltIn(const std::string& model) {
  const ModelFacts* facts = findModel(model);
  return facts != nullptr && facts->withinJava;
}

}  // namespace

const Tally::Sum& Tally::sumOf(std::string_view model) const {
  const auto found = sums_.find(model);
  return found != sums_.end() ? found->second : nothing_;
}

void Tally::addGap(const std::string& model, const std::string& gap) {
  constexpr std::size_t kMost = 2;
  std::vector<std::string>& gaps = sums_[model].gaps;
  if (gaps.size() < kMost && std::ranges::count(gaps, gap) == 0) gaps.push_back(gap);
}

void Tally::add(const std::string& model, std::size_t number, const Scenario& scenario, Finding finding) {
  Sum& sum = sums_[model];
  sum.states += finding.states;
  for (const std::string& gap : finding.gaps) addGap(model, gap);
  if (!finding.violation) return;
  if (options_.everything) sum.all.push_back(finding.violation->outcome);
  const std::pair rank(scenario.size() + finding.violation->after, number);
  if (sum.smallest && sum.rank <= rank) return;
  sum.smallest = std::move(finding.violation);
  sum.rank = rank;
}

std::optional<std::size_t> Tally::smallest() const {
  const Sum& sum = sumOf(kSequentialModel);
  return sum.smallest ? std::optional(sum.rank.first) : std::nullopt;
}

std::vector<std::string> Tally::openModels() const {
  std::vector<std::string> open;
  for (const std::string& model : options_.models) {
    if (!smallest() && model != kSequentialModel && isBuiltIn(model) && !sumOf(model).smallest)
      open.push_back(model);
  }
  return open;
}

bool Tally::isAllViolated() const {
  return smallest() || std::ranges::all_of(options_.models, [&](const std::string& model) {
           return sumOf(model).smallest.has_value();
         });
}

std::uint64_t Tally::states() const {
  std::uint64_t all = 0;
  for (const auto& [model, sum] : sums_) all += sum.states;
  return all;
}

void Tally::report(Result& result) const {
  const Sum& sequential = sumOf(kSequentialModel);
  const std::string& strongest = *std::ranges::min_element(
      options_.models, {}, [](const std::string& name) { return weaknessOf(name); });
  const Sum* shown = nullptr;
  for (const std::string& name : options_.models) {
    const Sum& own = name == kSequentialModel ? nothing_ : sumOf(name);
    ModelResult model{.model = name,
                      .gaps = sequential.gaps,
                      .engine = Engine::Explorer,
                      .states = sequential.states + own.states};
    if (model.complete()) model.gaps = own.gaps;
    if (!isBuiltIn(name))
      model.gaps.emplace_back("the scenarios of a class are searched only under the built-in models");
    for (const Sum* sum : {&sequential, &own}) {
      if (!sum->smallest) continue;
      model.outcomes.push_back(sum->smallest->outcome);
      model.outcomes.insert(model.outcomes.end(), sum->all.begin(), sum->all.end());
      if (shown == nullptr || (shown != &sequential && sum->rank < shown->rank)) shown = sum;
      if (!sum->smallest->witness || (sum == &sequential && name != strongest)) continue;
      model.witnesses.push_back(*sum->smallest->witness);
      model.witnesses.back().model = name;
    }
    if (!model.outcomes.empty() && model.complete() && (&own != &nothing_ || !options_.everything))
      model.gaps.emplace_back("the larger scenarios were not searched, since a smaller one fails");
    if (sequential.states > 0) {
      model.outcomes.push_back({.text = "the results of some one-at-a-time order",
                                .columns = std::make_shared<const std::vector<std::string>>()});
    }

    sortAndMerge(model.outcomes);
    result.test.models.push_back(std::move(model));
  }
  if (shown != nullptr) result.program = shown->smallest->program;
}

}  // namespace jmm::explorer::classes
