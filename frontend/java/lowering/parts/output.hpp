#pragma once

// What an outcome shows: printed text, columns and conditions.

#include <string>

#include "frontend/java/lowering/parts/formatter.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Output : ThreadPart {
 public:
  Output(const ThreadPart& common, SetUp& setUp, Rounds& rounds, Strings& strings, Formatter& formatter)
      : ThreadPart(common), setUp_(setUp), rounds_(rounds), strings_(strings), formatter_(formatter) {}

  /// Prints any reference. What the epilogue prints is dropped.
  void print(Term text);
  void addColumn(std::string name, Term value, Type type);
  /// The program's question, or one of its requirements. `span` is the condition as written.
  void addCondition(Term holds, const Span& span, bool isQuestion);

 private:
  SetUp& setUp_;
  Rounds& rounds_;
  Strings& strings_;
  Formatter& formatter_;
  std::size_t lastPrint_ =
      ~std::size_t{0};  ///< The position after it. A print with no code between joins it.
};

}  // namespace jmm::frontend
