#pragma once

// The repertoire. Each change concerns a shared variable and leaves a program that javac accepts; whether
// it helps is for the search to find out.

#include "repair/change.hpp"
#include "repair/outline.hpp"

namespace jmm::repair {

void addModifierChanges(const Outline& outline, std::vector<Change>& changes);
void addReadOnceChanges(const Outline& outline, std::vector<Change>& changes);
void addFencesAndLocks(const Outline& outline, std::vector<Change>& changes);

}  // namespace jmm::repair
