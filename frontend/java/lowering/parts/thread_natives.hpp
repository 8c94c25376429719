#pragma once

// The library's native methods on threads, monitors and fences. Their declarations, most of them in
// jmmcheck.Checker, say what each is for.

#include <optional>
#include <string>

#include "frontend/java/lowering/parts/boxes.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/monitors.hpp"
#include "frontend/java/lowering/parts/output.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"
#include "frontend/java/lowering/parts/threads.hpp"

namespace jmm::frontend {

class ThreadNatives : ThreadPart {
 public:
  ThreadNatives(const ThreadPart& common, Memory& memory, Monitors& monitors, Exits& exits, Boxes& boxes,
                Threads& threads, Output& output)
      : ThreadPart(common),
        memory_(memory),
        monitors_(monitors),
        exits_(exits),
        boxes_(boxes),
        threads_(threads),
        output_(output) {}

  /// Runs the method named "Class.method". Nothing if it is not one of these.
  std::optional<Term> run(const std::string& name, const Terms& arguments);

 private:
  Memory& memory_;
  Monitors& monitors_;
  Exits& exits_;
  Boxes& boxes_;
  Threads& threads_;
  Output& output_;
};

}  // namespace jmm::frontend
