#pragma once

// Values as text. Showing an object may call its toString.

#include <string>

#include "frontend/java/lowering/parts/arrays.hpp"
#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/calls.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Formatter : ThreadPart {
 public:
  Formatter(const ThreadPart& common, Memory& memory, Strings& strings, Arrays& arrays, Boxes& boxes,
            Calls& calls)
      : ThreadPart(common),
        memory_(memory),
        strings_(strings),
        arrays_(arrays),
        boxes_(boxes),
        calls_(calls) {}

  /// Appends the value as String.valueOf gives it, or by a java.util.Formatter specifier.
  void show(Parts& parts, Term value, Type type, const std::string& specifier = {});
  /// String.format, for a constant pattern and an array that is not null.
  Term format(Term pattern, Term arguments);

 private:
  Memory& memory_;
  Strings& strings_;
  Arrays& arrays_;
  Boxes& boxes_;
  Calls& calls_;
};

}  // namespace jmm::frontend
