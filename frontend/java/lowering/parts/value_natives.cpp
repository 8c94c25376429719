#include "frontend/java/lowering/parts/value_natives.hpp"

#include <cmath>
#include <map>

#include "frontend/java/syntax/literals.hpp"

namespace jmm::frontend {

std::optional<Term> ValueNatives::run(const std::string& name, const Terms& arguments) {
  using Self = ValueNatives&;
  using Given = const Terms&;
  static const std::map<std::string, Term (*)(Self, Given), std::less<>> kMethods{
      {"Object.getClass",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) { return s.objects_.classObject(s.heap_.object(id).type); });
       }},
      {"Object.toString",
       [](Self s, Given a) {
         return s.strings_.newString({{"", a[0], Type::Reference}});
       }},
      {"Object.clone",
       [](Self s, Given a) {
         return s.splitEach(s.exits_.checkNotNull(a[0]), [&](ObjectId) { return s.arrays_.cloneOf(a[0]); });
       }},
      {"Class.getName",
       [](Self s, Given a) {
         return s.lookUp(
             a[0], [&](ObjectId id) { return s.strings_.intern(s.heap_.object(id).mirrored->binaryName); });
       }},
      {"Class.getSimpleName",
       [](Self s, Given a) {
         return s.lookUp(a[0],
                         [&](ObjectId id) { return s.strings_.intern(s.heap_.object(id).mirrored->name); });
       }},
      {"Class.isInstance",
       [](Self s, Given a) {
         return s.splitEach(s.exits_.checkNotNull(a[0]),
                            [&](ObjectId id) { return s.instanceOf(a[1], s.heap_.object(id).mirrored); });
       }},
      {"String.length", [](Self s, Given a) { return s.strings_.length(a[0]); }},
      {"String.equals", [](Self s, Given a) { return s.strings_.equal(a[0], a[1]); }},
      {"String.unit", [](Self s, Given a) { return s.strings_.charAt(a[0], a[1]); }},
      {"String.intern",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) { return s.strings_.intern(s.strings_.textOf(id)); });
       }},
      {"String.hashCode",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) {
           std::uint64_t hash = 0;
           for (const char16_t unit : toUtf16(s.strings_.textOf(id))) hash = 31 * hash + unit;
           return Term::constant(wrap(Type::Int, hash));
         });
       }},
      {"String.slice",
       [](Self s, Given a) {
         if (!a[1].isFixed() || !a[2].isFixed())
           throw NotSupported(s.flow_.span, "a substring whose bounds depend on the execution");
         return s.strings_.newString(
             {{toUtf8(toUtf16(s.strings_.textOf(a[0].id())).substr(a[1].id(), a[2].id() - a[1].id()))}});
       }},
      {"Checker.notNull", [](Self s, Given a) { return s.exits_.checkNotNull(a[0]); }},
      {"Checker.newArrayLike",
       [](Self s, Given a) {
         return s.splitEach(s.exits_.checkNotNull(a[0]),
                            [&](ObjectId id) { return s.arrays_.newArray(s.heap_.object(id).type, a[1]); });
       }},
      {"Checker.sameBits", [](Self s, Given a) { return a[0].isRegister() ? s.flow_.copy(a[0]) : a[0]; }},
      {"Checker.squareRoot",
       [](Self s, Given a) {
         if (a[0].isRegister())
           throw NotSupported(s.flow_.span, "Math.sqrt of a value that depends on the execution");
         return a[0].isFixed() ? Term::constant(arithmetic::bitsOf(std::sqrt(asDouble(a[0].value)))) : a[0];
       }},
      {"Checker.format",
       [](Self s, Given a) {
         s.exits_.checkNotNull(a[1]);
         return s.splitEach(s.exits_.checkNotNull(a[0]),
                            [&](ObjectId id) { return s.formatter_.format(Term::object(id), a[1]); });
       }},
      {"Checker.fieldHandle",
       [](Self s, Given a) { return s.handles_.fieldHandle(a[0], a[1], a[2], a[3].is(1)); }},
      {"Checker.arrayHandle", [](Self s, Given a) { return s.handles_.arrayHandle(a[0]); }},
      {"Checker.fieldTraits", [](Self s, Given a) { return s.handles_.fieldTraits(a[0], a[1]); }},
  };
  const auto found = kMethods.find(name);
  return found != kMethods.end() ? std::optional(found->second(*this, arguments)) : std::nullopt;
}

}  // namespace jmm::frontend
