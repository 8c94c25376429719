#include "frontend/java/lowering/parts/formatter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/program/java_text.hpp"

namespace jmm::frontend {

void Formatter::show(Parts& parts, Term value, Type type, const std::string& specifier) {
  if (!flow_.live()) return;
  if (type != Type::Reference) {
    strings_.appendNumber(parts, value, type, specifier);
    return;
  }
  // The objects whose text the outcome reader knows need no call.
  const auto toStringOf = [&](ObjectId id) -> Method* {
    if (id == 0 || heap_.object(id).text || heap_.object(id).type->boxes ||
        heap_.object(id).type == world_.object())
      return nullptr;
    const auto overriding = [&](const char* name) {
      Method* found = world_.dispatch(heap_.object(id).type, world_.findMethods(world_.object(), name).at(0));
      return found->owner != world_.object() ? found : nullptr;
    };
    Method* found = overriding("toString");
    if (found == nullptr && overriding("hashCode") != nullptr)
      throw NotSupported(flow_.span, "printing an object that has its own hashCode and no toString");
    return found;
  };
  if (!filter(value, [&](ObjectId id) { return toStringOf(id) != nullptr; }).empty()) {
    value = split(value, toStringOf, [&](const ObjectSet& group) {
      Method* method = toStringOf(group[0]);
      return method != nullptr ? calls_.dispatch(method, {value}, false, nullptr) : value;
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
    strings_.append(parts, {"", value, Type::Reference, specifier});
  } else if (objects[0] == 0) {
    strings_.append(parts, {formatText(specifier, "null")});
  } else if (text != nullptr) {
    strings_.append(parts, {formatText(specifier, *text)});
  } else if (object.type->boxes) {
    show(parts, heap_.fixedValue(object.first + kValueOffset), *object.type->boxes, specifier);
  } else if (object.text && specifier.empty() && object.text->size() < kMaxParts) {
    for (const Part& part : *object.text) strings_.append(parts, part);
  } else {
    strings_.append(parts, {"", Term::object(objects[0]), Type::Reference, specifier});
  }
}

Term Formatter::format(Term pattern, Term arguments) {
  const std::string text = strings_.textOf(pattern.id());
  Parts parts;
  Value next = 0;
  for (std::size_t at = 0; at < text.size() && flow_.live();) {
    const std::size_t start = std::min(text.find('%', at), text.size());
    strings_.append(parts, {text.substr(at, start - at)});
    at = std::min(text.find_first_not_of("0123456789-+ #,(.$<", start + 1), text.size()) + 1;
    if (start == text.size()) break;
    const std::string specifier = text.substr(start, at - start);
    if (specifier == "%n" || specifier == "%%") {
      strings_.append(parts, {specifier == "%n" ? "\n" : "%"});
      continue;
    }
    const Term position = Term::constant(next++);
    if (!flow_.compute(Op::Le, Type::Int, memory_.lengthOf(arguments), position).is(0))
      throw NotSupported(flow_.span, "a format that may have too few arguments");
    const Term value = memory_.load(arrays_.elementPlace(arguments, position), Mode::Plain);
    const auto boxOf = [&](ObjectId id) {
      return id != 0 && specifier.back() != 's' ? heap_.object(id).type : nullptr;
    };
    const Term piece = split(value, boxOf, [&](const ObjectSet& group) {
      const Class* type = boxOf(group[0]);
      const Type shown = type != nullptr ? type->boxes.value_or(Type::Reference) : Type::Reference;
      const auto takes = [&](Type other) { return canFormat(specifier, other); };
      if (!takes(shown) && !(group[0] == 0 && specifier.back() != 'b'))
        throw NotSupported(flow_.span, fmt::format("the format '{}' for this argument", specifier));
      Parts one;
      show(one, shown == Type::Reference ? value : boxes_.unbox(value, shown), shown,
           takes(shown) ? specifier : "");
      return strings_.newString(std::move(one));
    });
    show(parts, piece, Type::Reference);
  }
  return strings_.newString(std::move(parts));
}

}  // namespace jmm::frontend
