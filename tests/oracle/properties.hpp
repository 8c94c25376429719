#pragma once

// What must be true of jmmcheck's answers for any program. Each gives the difference that it found, or
// nothing, and throws TooLarge where it cannot tell.

#include <string>

#include "ast.hpp"

namespace oracle {

using Property = std::string (*)(Program);

std::string machinesAgree(Program program);
std::string modelsAreNested(Program program);
std::string raceFreeIsSequential(Program program);
std::string jmmIsTheJls(Program program);
std::string racesAgree(Program program);
std::string optimisationsChangeNothing(Program program);
std::string witnessesReplay(Program program);

}  // namespace oracle
