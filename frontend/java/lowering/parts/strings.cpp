#include "frontend/java/lowering/parts/strings.hpp"

#include <fmt/format.h>

#include "core/program/java_text.hpp"
#include "frontend/java/syntax/literals.hpp"

namespace jmm::frontend {
namespace {

constexpr std::size_t kMaxBytesOfAllStrings = std::size_t{256} << 20;

Value lengthInUnits(const std::string& text) {
  Value units = 0;
  for (const char c : text) units += (c & 0xC0) == 0x80 ? 0 : (c & 0xF8) == 0xF0 ? 2 : 1;
  return units;
}

}  // namespace

Term Strings::intern(const std::string& text) {
  bool isNew = false;
  const ObjectId id =
      objects_.shared(world_.string(), std::hash<std::string>()(text), {{.isFixed = true}}, isNew);
  if (isNew) {
    heap_.object(id).text = {{text}};
    heap_.setFixed(heap_.cellAt(id, kValueOffset), Term::constant(lengthInUnits(text)));
  }
  return Term::object(id);
}

Term Strings::newString(Parts parts) {
  if (!flow_.live()) return {};
  if (parts.empty()) parts.emplace_back();
  const bool isConstant = parts.size() == 1 && !parts[0].term.isDefined();
  // Two threads could each make their string from the other's. Its length, which one reads from the other,
  // rules that out.
  const auto isForeign = [&](ObjectId other) {
    return other != 0 && heap_.object(other).text && heap_.constantText(other) == nullptr &&
           heap_.object(other).creator != threadKey();
  };
  for (const Part& part : parts) {
    if (!isConcurrent() || part.type != Type::Reference || !part.term.isRegister()) continue;
    if (!filter(part.term, isForeign).empty()) heap_.noteUseAfresh(Use::ComputedLengths);
  }
  for (const Part& part : parts) pass_.textBytes += sizeof(Part) + part.literal.size();
  if (pass_.textBytes > kMaxBytesOfAllStrings) {
    throw LimitReached(fmt::format("the strings made up to {} hold more than the limit of 256 MiB in all",
                                   here(flow_.span)));
  }
  const Term length = isConstant || heap_.uses(Use::ComputedLengths) ? textLength(parts) : Term::unknown();
  const ObjectId id =
      objects_.allocate(world_.string(), isConstant ? std::hash<std::string>()(parts[0].literal) : 0,
                        [] { return std::vector<HeapCell>{{.isFixed = true}}; });
  heap_.object(id).text = std::move(parts);
  memory_.storeFixed(memory_.placeAt(Term::object(id), kValueOffset), length);
  return Term::object(id);
}

void Strings::append(Parts& parts, Part part) {
  if (parts.empty() || parts.back().term.isDefined()) {
    parts.push_back(std::move(part));
  } else {
    part.literal = std::move(parts.back().literal.append(part.literal));
    parts.back() = std::move(part);
  }
  if (parts.back().literal.size() > kMaxTextBytes || parts.size() > kMaxParts * kMaxParts) {
    throw LimitReached(fmt::format("the text at {} is longer than the limit of 4 MiB", here(flow_.span)));
  }
}

void Strings::appendNumber(Parts& parts, Term value, Type type, const std::string& format) {
  if (!flow_.live()) return;
  append(parts,
         value.isFixed() ? Part{formatValue(format, type, value.value)} : Part{"", value, type, format});
}

const std::string& Strings::textOf(ObjectId id) {
  const std::string* text = heap_.constantText(id);
  if (text == nullptr)
    throw NotSupported(flow_.span, "looking inside a string whose text depends on the execution");
  return *text;
}

Term Strings::length(Term string) {
  const ObjectSet computed = filter(string, [&](ObjectId id) { return heap_.constantText(id) == nullptr; });
  if (!computed.empty()) heap_.noteUseAfresh(Use::ComputedLengths);
  for (const ObjectId id : computed) {
    if (heap_.fixedValue(heap_.cellAt(id, kValueOffset)).isUnknown()) textOf(id);
  }
  return flow_.dependent(memory_.lengthOf(string), string);
}

Term Strings::equal(Term a, Term b) {
  if (a == b) return Term::constant(1);
  const auto isString = [&](ObjectId id) { return id != 0 && heap_.object(id).type == world_.string(); };
  Term result = Term::constant(0);
  for (const ObjectId first : flow_.candidates(a)) {
    const ObjectSet equal =
        filter(b, [&](ObjectId id) { return id == first || (isString(id) && textOf(id) == textOf(first)); });
    if (!equal.empty())
      result = flow_.either(result, flow_.both(flow_.memberOf(a, {first}), flow_.memberOf(b, equal)));
  }
  return result;
}

Term Strings::charAt(Term string, Term position) {
  return lookUp(string, [&](ObjectId id) {
    const std::u16string units = toUtf16(textOf(id));
    if (position.isFixed()) return Term::constant(units.at(static_cast<std::size_t>(position.value)));
    Term result = Term::constant(0);
    for (std::size_t at = 0; at < units.size(); ++at) {
      result =
          flow_.select(flow_.compute(Op::Eq, Type::Int, position, Term::constant(static_cast<Value>(at))),
                       Term::constant(units[at]), result);
    }
    return result;
  });
}

Term Strings::textLength(const Parts& parts) {
  Term total = Term::constant(0);
  const auto add = [&](Term more) { total = flow_.compute(Op::Add, Type::Int, total, more); };
  for (const Part& part : parts) {
    add(Term::constant(lengthInUnits(part.literal)));
    if (!part.term.isDefined()) continue;
    if (!part.format.empty() || isFloating(part.type) || part.term.isUnknown()) return Term::unknown();

    if (part.type == Type::Reference) {
      if (!filter(part.term, [&](ObjectId id) {
             return id != 0 && heap_.object(id).type != world_.string();
           }).empty())
        return Term::unknown();
      add(split(
          part.term, [&](ObjectId id) { return id == 0 ? nullptr : world_.string(); },
          [&](const ObjectSet& group) {
            return group[0] == 0 ? Term::constant(4) : memory_.lengthOf(part.term);
          }));
    } else if (part.type == Type::Boolean) {
      add(flow_.select(part.term, Term::constant(4), Term::constant(5)));
    } else {
      add(Term::constant(1));
      if (part.type == Type::Char) continue;
      add(flow_.compute(Op::Lt, Type::Long, part.term, Term::constant(0)));
      Value power = 1;
      for (int digits = 1; digits < (part.type == Type::Long ? 19 : 10); ++digits) {
        power *= 10;
        add(flow_.compute(Op::Le, Type::Long, Term::constant(power), part.term));
        add(flow_.compute(Op::Le, Type::Long, part.term, Term::constant(-power)));
      }
    }
  }
  return total;
}

}  // namespace jmm::frontend
