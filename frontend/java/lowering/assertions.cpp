#include "frontend/java/lowering/assertions.hpp"

#include <algorithm>
#include <utility>

namespace jmm::frontend {
namespace {

bool encloses(const Span& outer, const Span& inner) {
  return outer.file == inner.file &&
         std::pair(outer.line, outer.column) <= std::pair(inner.line, inner.column) &&
         std::pair(inner.line, inner.column) < std::pair(outer.endLine, outer.endColumn);
}

/// Adds the jcstress tests and the main methods inside `owner`, but for those that hold the script's own.
void addOtherTests(const ast::Class& owner, const Script& script, std::vector<Span>& tests) {
  for (const ast::Method& method : owner.methods) {
    if (method.name.text == "main" && !encloses(method.span, script.span)) tests.push_back(method.span);
  }
  for (const ast::Class& inner : owner.classes) {
    if (inner.modifiers.annotation("JCStressTest") != nullptr && !encloses(inner.span, script.span)) {
      tests.push_back(inner.span);
    } else {
      addOtherTests(inner, script, tests);
    }
  }
}

}  // namespace

std::vector<Assertion> listAssertions(const Pass& pass) {
  std::vector<Assertion> assertions;
  for (const Unit& unit : pass.world.units()) {
    if (unit.syntax.assertions.empty()) continue;
    std::vector<Span> others;
    addOtherTests(unit.syntax.top, pass.script, others);
    for (const Span& span : unit.syntax.assertions) {
      if (const auto met = pass.assertions.find({span.file, span.line, span.column});
          met != pass.assertions.end()) {
        const Assertion& noted = met->second;
        assertions.push_back(noted.reachedInSetUp ? Assertion{span, true}
                                                  : Assertion{span, false, noted.reached});
      } else if (std::ranges::none_of(others, [&](const Span& test) { return encloses(test, span); })) {
        assertions.push_back({span});
      }
    }
  }
  return assertions;
}

}  // namespace jmm::frontend
