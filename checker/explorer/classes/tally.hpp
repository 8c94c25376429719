#pragma once

// What the scenarios searched so far add up to, under each model.

#include <map>

#include "checker/explorer/classes/trial.hpp"

namespace jmm::explorer::classes {

class Tally {
 public:
  explicit Tally(const Options& options) : options_(options) {}

  /// `number` is the scenario's place in the agenda. What holds under sc counts for every model.
  void add(const std::string& model, std::size_t number, const Scenario& scenario, Finding finding);
  void addGap(const std::string& model, const std::string& gap);

  /// The calls in the smallest violation under sc.
  [[nodiscard]] std::optional<std::size_t> smallest() const;
  /// The weak ones that were asked for, and in which no violation is known.
  [[nodiscard]] std::vector<std::string> openModels() const;
  /// Whether each model that was asked for has a violation.
  [[nodiscard]] bool isAllViolated() const;
  [[nodiscard]] std::uint64_t states() const;
  /// Fills in the models and the program.
  void report(Result& result) const;

 private:
  struct Sum {
    std::optional<Violation> smallest;
    std::pair<std::size_t, std::size_t> rank;  ///< Of that: its calls, and its scenario's number.
    std::vector<Outcome> all;                  ///< With Options::everything, those of each scenario.
    std::vector<std::string> gaps;
    std::uint64_t states = 0;
  };

  [[nodiscard]] const Sum& sumOf(std::string_view model) const;

  const Options& options_;
  std::map<std::string, Sum, std::less<>> sums_;
  Sum nothing_;
};

}  // namespace jmm::explorer::classes
