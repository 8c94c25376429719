#include "core/result/result.hpp"

#include <algorithm>
#include <array>

namespace jmm {

std::string_view nameOf(Verdict verdict) {
  static constexpr std::array<std::string_view, 3> kNames{"holds", "violated", "incomplete"};
  return kNames.at(index(verdict));
}

std::string_view nameOf(Engine engine) { return engine == Engine::Solver ? "solver" : "explorer"; }

std::optional<bool> ModelResult::exists() const {
  if (std::any_of(outcomes.begin(), outcomes.end(),
                  [](const Outcome& outcome) { return outcome.satisfiesQuestion; })) {
    return true;
  }
  return complete() ? std::optional(false) : std::nullopt;
}

}  // namespace jmm
