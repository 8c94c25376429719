#include "frontend/java/lowering/parts/search_natives.hpp"

#include <algorithm>
#include <map>

namespace jmm::frontend {

Term SearchNatives::note(Use use) {
  heap_.noteUse(use);
  return {};
}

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
      {"Checker.markRound",
       [](Self s, Given a) {
         s.rounds_.mark(a[0], a[1]);
         return Term{};
       }},
      {"Checker.choose", [](Self s, Given) { return s.choices_.choose(false); }},
      {"Checker.spuriously", [](Self s, Given) { return s.choices_.choose(true); }},
      {"Checker.randomBelow", [](Self s, Given a) { return s.choices_.randomBelow(a[0]); }},
      {"Checker.isConstant", [](Self, Given a) { return Term::boolean(a[0].isFixed()); }},
      {"Checker.noteInterrupt", [](Self s, Given) { return s.note(Use::Interrupts); }},
      {"Checker.mayInterrupt", [](Self s, Given) { return Term::boolean(s.heap_.uses(Use::Interrupts)); }},
      {"Checker.noteNotifyOne", [](Self s, Given) { return s.note(Use::SingleNotify); }},
      {"Checker.mayNotifyOne", [](Self s, Given) { return Term::boolean(s.heap_.uses(Use::SingleNotify)); }},
      {"Checker.countThreads", [](Self s, Given) { return s.note(Use::ThreadCount); }},
      {"Checker.countsThreads", [](Self s, Given) { return Term::boolean(s.heap_.uses(Use::ThreadCount)); }},
      {"Checker.watchEnds",
       [](Self s, Given) {
         s.note(Use::ThreadObjects);
         return s.note(Use::Ends);
       }},
      {"Checker.stallNanos",
       [](Self s, Given) {
         constexpr double kLongest = 9e18;
         return Term::constant(static_cast<Value>(std::min(s.world_.stallSeconds() * 1e9, kLongest)));
       }},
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
