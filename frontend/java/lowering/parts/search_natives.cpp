#include "frontend/java/lowering/parts/search_natives.hpp"

#include <map>

namespace jmm::frontend {

std::optional<Term> SearchNatives::run(const std::string& name, const Terms& arguments) {
  using Self = SearchNatives&;
  using Given = const Terms&;
  static const std::map<std::string, Term (*)(Self, Given), std::less<>> kMethods{
      {"Checker.pickWaiter", [](Self s, Given a) { return s.choices_.pickWaiter(a[0]); }},
      {"Checker.block",
       [](Self s, Given) {
         s.rounds_.markBlocking();
         return Term{};
       }},
      {"Checker.waited",
       [](Self s, Given) {
         ++s.rounds_.activity().joins;
         s.flow_.state.slept = {};
         return Term{};
       }},
      {"Checker.markRound",
       [](Self s, Given a) {
         s.rounds_.mark(a[0], a[1]);
         return Term{};
       }},
      {"Checker.choose", [](Self s, Given) { return s.choices_.choose(false); }},
      {"Checker.spuriously", [](Self s, Given) { return s.choices_.choose(true); }},
      {"Checker.randomBelow", [](Self s, Given a) { return s.choices_.randomBelow(a[0]); }},
      {"Checker.unknown", [](Self, Given) { return Term::unknown(true); }},
      {"Checker.isNatural",
       [](Self s, Given a) { return Term::boolean(s.flow_.isNatural(a[0], Type::Long)); }},
      {"Checker.isUnknown", [](Self, Given a) { return Term::boolean(a[0].isUnknown()); }},
      {"Checker.isConstant", [](Self, Given a) { return Term::boolean(a[0].isFixed()); }},
      {"Checker.need",
       [](Self s, Given a) {
         s.heap_.need(s.strings_.textOf(a[0].id()));
         return Term{};
       }},
      {"Checker.isNeeded",
       [](Self s, Given a) { return Term::boolean(s.heap_.isNeeded(s.strings_.textOf(a[0].id()))); }},
      {"Checker.note",
       [](Self s, Given a) {
         s.addNote(s.strings_.textOf(a[0].id()) + " at " + s.here(s.flow_.span) + " " +
                   s.strings_.textOf(a[1].id()));
         return Term{};
       }},
      {"Checker.limit",
       [](Self s, Given a) {
         s.exits_.cut(s.strings_.textOf(a[0].id()) + " at " + s.here(s.flow_.span), false);
         return Term{};
       }},
      {"Checker.unsupported",
       [](Self s, Given a) -> Term { throw NotSupported(s.flow_.span, s.strings_.textOf(a[0].id())); }},
  };
  const auto found = kMethods.find(name);
  return found != kMethods.end() ? std::optional(found->second(*this, arguments)) : std::nullopt;
}

}  // namespace jmm::frontend
