// Strings are immutable, so their text is a property of the object and never touches memory. Where an
// execution decides part of it, that part is a register, and the string can be shown but not taken apart.

#include <fmt/format.h>

#include "core/program/java_text.hpp"
#include "frontend/java/lowering/evaluator.hpp"
#include "frontend/java/syntax/literals.hpp"

namespace jmm::frontend {
namespace {

constexpr std::size_t kMaxParts = 1000;
constexpr std::size_t kMaxBytesOfAllStrings = std::size_t{256} << 20;

Value lengthInUnits(const std::string& text) {
  Value units = 0;
  for (const char c : text) units += (c & 0xC0) == 0x80 ? 0 : (c & 0xF8) == 0xF0 ? 2 : 1;
  return units;
}

}  // namespace

Term Evaluator::intern(const std::string& text) {
  bool isNew = false;
  const ObjectId id = shared(world_.string(), std::hash<std::string>()(text), {{.isFixed = true}}, isNew);
  if (isNew) {
    heap_.object(id).text = {{text}};
    heap_.setFixed(heap_.cellAt(id, kValueOffset), Term::constant(lengthInUnits(text)));
  }
  return Term::object(id);
}

void Evaluator::append(Parts& parts, Part part) {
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

void Evaluator::show(Parts& parts, Term value, Type type, const std::string& format) {
  if (!flow_.live()) return;
  if (type != Type::Reference) {
    append(parts,
           value.isFixed() ? Part{formatValue(format, type, value.value)} : Part{"", value, type, format});
    return;
  }
  // The objects whose text the outcome reader knows need no call.
  const auto toStringOf = [&](ObjectId id) -> Method* {
    if (id == 0 || heap_.object(id).text || heap_.object(id).type->boxes ||
        heap_.object(id).type == world_.object())
      return nullptr;
    Method* found =
        world_.dispatch(heap_.object(id).type, world_.findMethods(world_.object(), "toString").at(0));
    return found->owner != world_.object() ? found : nullptr;
  };
  if (!filter(value, [&](ObjectId id) { return toStringOf(id) != nullptr; }).empty()) {
    value = split(value, toStringOf, [&](const ObjectSet& group) {
      Method* method = toStringOf(group[0]);
      return method != nullptr ? dispatch(method, {value}, false, nullptr) : value;
    });
    if (!flow_.live()) return;
  }
  const ObjectSet objects = flow_.candidates(value);
  const HeapObject& object = heap_.object(objects.at(0));
  const bool isOwn = heap_.exists(objects[0]) && object.creator == threadKey();
  const std::string* text = objects[0] != 0 ? heap_.constantText(objects[0]) : nullptr;
  const bool hasOthersRegisters =
      objects.size() == 1 && objects[0] != 0 && text == nullptr && !isOwn &&
      (object.text || (object.type->boxes && heap_.fixedValue(object.first + kValueOffset).isRegister()));
  if (objects.size() > 1 || hasOthersRegisters) {
    append(parts, {"", value, Type::Reference, format});
  } else if (objects[0] == 0) {
    append(parts, {formatText(format, "null")});
  } else if (text != nullptr) {
    append(parts, {formatText(format, *text)});
  } else if (object.type->boxes) {
    show(parts, heap_.fixedValue(object.first + kValueOffset), *object.type->boxes, format);
  } else if (object.text && format.empty() && object.text->size() < kMaxParts) {
    for (const Part& part : *object.text) append(parts, part);
  } else {
    append(parts, {"", Term::object(objects[0]), Type::Reference, format});
  }
}

/// Unknown if a part's length cannot be computed.
Term Evaluator::textLength(const Parts& parts) {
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
          part.term, [&](ObjectId id) { return id == 0 ? nullptr : this; },
          [&](const ObjectSet& group) { return group[0] == 0 ? Term::constant(4) : lengthOf(part.term); }));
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

Term Evaluator::newString(Parts parts) {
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
    if (!filter(part.term, isForeign).empty()) heap_.needAfresh("computed lengths");
  }
  for (const Part& part : parts) pass_.textBytes += sizeof(Part) + part.literal.size();
  if (pass_.textBytes > kMaxBytesOfAllStrings) {
    throw LimitReached(fmt::format("the strings made up to {} hold more than the limit of 256 MiB in all",
                                   here(flow_.span)));
  }
  const Term length = isConstant || heap_.isNeeded("computed lengths") ? textLength(parts) : Term::unknown();
  const ObjectId id = allocate(world_.string(), isConstant ? std::hash<std::string>()(parts[0].literal) : 0,
                               [] { return std::vector<HeapCell>{{.isFixed = true}}; });
  heap_.object(id).text = std::move(parts);
  storeFixed(placeAt(Term::object(id), kValueOffset), length);
  return Term::object(id);
}

Term Evaluator::concatenate(const Node& node) {
  Parts parts;
  for (const Node* operand : node.children) show(parts, evaluate(*operand), operand->type.representation);
  const Restore context(context_, mix(context_, &node));
  return newString(std::move(parts));
}

const std::string& Evaluator::textOf(ObjectId id) {
  const std::string* text = heap_.constantText(id);
  if (text == nullptr)
    throw NotSupported(flow_.span, "looking inside a string whose text depends on the execution");
  return *text;
}

Term Evaluator::stringLength(Term string) {
  const ObjectSet computed = filter(string, [&](ObjectId id) { return heap_.constantText(id) == nullptr; });
  if (!computed.empty()) heap_.needAfresh("computed lengths");
  for (const ObjectId id : computed) {
    if (heap_.fixedValue(heap_.cellAt(id, kValueOffset)).isUnknown()) textOf(id);
  }
  return flow_.dependent(lengthOf(string), string);
}

Term Evaluator::stringEquals(Term a, Term b) {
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

/// The position is within the bounds.
Term Evaluator::charAt(Term string, Term position) {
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

/// String.format, for one pattern.
Term Evaluator::format(Term pattern, Term arguments) {
  const std::string text = textOf(pattern.id());
  Parts parts;
  Value next = 0;
  for (std::size_t at = 0; at < text.size() && flow_.live();) {
    const std::size_t start = std::min(text.find('%', at), text.size());
    append(parts, {text.substr(at, start - at)});
    at = std::min(text.find_first_not_of("0123456789-+ #,(.$<", start + 1), text.size()) + 1;
    if (start == text.size()) break;
    const std::string specifier = text.substr(start, at - start);
    if (specifier == "%n" || specifier == "%%") {
      append(parts, {specifier == "%n" ? "\n" : "%"});
      continue;
    }
    const Term position = Term::constant(next++);
    throwIf(flow_.compute(Op::Le, Type::Int, lengthOf(arguments), position),
            "java.util.IllegalFormatException");
    const Term value = load(elementPlace(arguments, position), Mode::Plain);
    const auto boxOf = [&](ObjectId id) {
      return id != 0 && specifier.back() != 's' ? heap_.object(id).type : nullptr;
    };
    const Term piece = split(value, boxOf, [&](const ObjectSet& group) {
      const Class* type = boxOf(group[0]);
      const Type shown = type != nullptr ? type->boxes.value_or(Type::Reference) : Type::Reference;
      const auto takes = [&](Type other) { return canFormat(specifier, other); };
      if (!takes(shown) && !(group[0] == 0 && specifier.back() != 'b')) {
        const bool isKnown = takes(Type::Int) || takes(Type::Double);
        if (!isKnown)
          throw NotSupported(flow_.span, fmt::format("the format '{}' for this argument", specifier));
        throwNew("java.util.IllegalFormatException");
      }
      Parts one;
      show(one, shown == Type::Reference ? value : unbox(value, shown), shown, takes(shown) ? specifier : "");
      return newString(std::move(one));
    });
    show(parts, piece, Type::Reference);
  }
  return newString(std::move(parts));
}

}  // namespace jmm::frontend
