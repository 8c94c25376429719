#pragma once

// The library's native methods on objects, strings and handles. Their declarations, most of them in
// jmmcheck.Checker, say what each is for.

#include <optional>
#include <string>

#include "frontend/java/lowering/parts/arrays.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/formatter.hpp"
#include "frontend/java/lowering/parts/handles.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class ValueNatives : ThreadPart {
 public:
  ValueNatives(const ThreadPart& common, Objects& objects, Strings& strings, Exits& exits, Arrays& arrays,
               Handles& handles, Formatter& formatter)
      : ThreadPart(common),
        objects_(objects),
        strings_(strings),
        exits_(exits),
        arrays_(arrays),
        handles_(handles),
        formatter_(formatter) {}

  /// Runs the method named "Class.method". Nothing if it is not one of these.
  std::optional<Term> run(const std::string& name, const Terms& arguments);

 private:
  Objects& objects_;
  Strings& strings_;
  Exits& exits_;
  Arrays& arrays_;
  Handles& handles_;
  Formatter& formatter_;
};

}  // namespace jmm::frontend
