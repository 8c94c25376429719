#pragma once

#include "stepper.hpp"

namespace oracle {

struct JlsOutcomes {
  Outcomes wellFormed;  ///< By JLS 17.4.7 and 17.5 alone, with values from 0 to 3.
  Outcomes legal;       ///< Those that also pass the causality requirement.
};

/// JLS chapter 17 by brute force, for a program of the Tiny family. Throws TooLarge.
JlsOutcomes readTheJls(const Program& program);

}  // namespace oracle
