#pragma once

// The native methods by which the library steers the search: choices, marks on rounds, and limits. Their
// declarations in jmmcheck.Checker say what each is for.

#include <optional>
#include <string>

#include "frontend/java/lowering/parts/choices.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class SearchNatives : ThreadPart {
 public:
  SearchNatives(const ThreadPart& common, Choices& choices, Rounds& rounds, Strings& strings, Exits& exits)
      : ThreadPart(common), choices_(choices), rounds_(rounds), strings_(strings), exits_(exits) {}

  /// Runs the method named "Class.method". Nothing if it is not one of these.
  std::optional<Term> run(const std::string& name, const Terms& arguments);

 private:
  /// Gives what a void method returns.
  Term note(Use use);

  Choices& choices_;
  Rounds& rounds_;
  Strings& strings_;
  Exits& exits_;
};

}  // namespace jmm::frontend
