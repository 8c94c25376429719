#pragma once

// What a search has to say beside its outcomes.

#include <functional>

#include "checker/explorer/places.hpp"
#include "checker/explorer/races.hpp"
#include "core/result/result.hpp"
#include "frontend/subject/subject.hpp"

namespace jmm::explorer {

/// Runs `work`, and turns what the machine refuses into an InputError at the user's line, with the calls that
/// led there.
void locatingErrors(vm::Runtime& vm, Places& places, const std::function<void()>& work);

std::vector<Race> describePairs(const Races::Pairs& pairs, Places& places);
/// As gaps.
std::vector<std::string> describeGuesses(Places& places, const vm::Guesses& guesses);
std::vector<std::string> listAssumptions(const vm::Runtime& vm, bool trustsRace);
/// In the classes of the test's own source file. Only a complete search can tell.
std::vector<Span> findUnreachedAssertions(vm::Runtime& vm, Places& places, const subject::Subject& subject);

}  // namespace jmm::explorer
