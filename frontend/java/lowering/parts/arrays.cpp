#include "frontend/java/lowering/parts/arrays.hpp"

#include <algorithm>

namespace jmm::frontend {

Term Arrays::newArray(Class* type, Term length) {
  exits_.throwIf(length.isFixed() ? Term::constant(length.value < 0 ? 1 : 0)
                                  : flow_.compute(Op::Lt, Type::Int, length, Term::constant(0)),
                 "java.lang.NegativeArraySizeException", [&] {
                   Parts parts;
                   strings_.appendNumber(parts, length, Type::Int);
                   return parts;
                 });
  const Value capacity = length.isFixed() ? length.value : Value{4} * (pass_.bounds.unroll + 1);
  if (!length.isFixed()) {
    Junction fits = flow_.junction();
    flow_.jumpIf(flow_.compute(Op::Le, Type::Int, length, Term::constant(capacity)), true, fits);
    exits_.cut("array whose length is read from shared memory", true);
    flow_.bind(fits);
  }
  if (!flow_.live()) return {};
  // What Arrays makes, it hands to the user.
  const Method* maker = stack_.method();
  const bool quiet = maker != nullptr && isQuiet(*maker->owner) && maker->owner->name != "Arrays";
  const auto cells = [&] {
    return std::vector<HeapCell>{{.isFixed = true},
                                 {.type = type->element->representation, .isQuiet = quiet}};
  };
  const Term array = Term::object(objects_.allocate(type, static_cast<std::uint64_t>(capacity), cells,
                                                    static_cast<std::size_t>(capacity)));
  memory_.storeFixed(memory_.placeAt(array, kValueOffset), length);
  return array;
}

Term Arrays::newArrays(const JavaType& type, const Terms& lengths, std::size_t next) {
  if (!flow_.live()) return {};
  const Term array = newArray(world_.classOf(type), lengths[next]);
  if (next + 1 == lengths.size() || !flow_.live()) return array;
  if (!lengths[next].isFixed())
    throw NotSupported(flow_.span, "an array of arrays whose length is read from shared memory");
  for (std::uint32_t i = 0; i < lengths[next].value; ++i) {
    const Term row = newArrays(type.element(), lengths, next + 1);
    if (flow_.live()) memory_.store(memory_.placeAt(array, kElementsOffset + i), row, Mode::Plain);
  }
  return array;
}

Term Arrays::arrayOf(Class* type, const Terms& elements) {
  const Term array = newArray(type, Term::constant(static_cast<Value>(elements.size())));
  for (std::uint32_t i = 0; i < elements.size() && flow_.live(); ++i)
    memory_.store(memory_.placeAt(array, kElementsOffset + i), elements[i], Mode::Plain);
  return array;
}

Place Arrays::elementPlace(Term array, Term index) {
  const Term length = memory_.lengthOf(array);
  if (!flow_.live()) return {};
  const std::optional<Value> highest = index.isFixed()      ? index.value
                                       : index.isRegister() ? flow_.info(index).maximum
                                                            : std::nullopt;
  if (!highest || *highest < 0 || !length.isFixed() || *highest >= length.value) {
    exits_.throwIf(flow_.negate(flow_.compute(Op::LtUnsigned, Type::Int, index, length)),
                   "java.lang.ArrayIndexOutOfBoundsException", [&] {
                     Parts parts{{"Index "}};
                     strings_.appendNumber(parts, index, Type::Int);
                     strings_.append(parts, {" out of bounds for length "});
                     strings_.appendNumber(parts, length, Type::Int);
                     return parts;
                   });
  }
  Place place{array, flow_.compute(Op::Add, Type::Int, index, Term::constant(kElementsOffset))};
  for (const ObjectId id : flow_.live() ? flow_.candidates(array) : ObjectSet{}) {
    const HeapObject& object = heap_.object(id);
    const Value end = std::min<Value>(object.size - kElementsOffset, highest.value_or(object.size) + 1);
    for (Value at = index.isFixed() ? std::max<Value>(index.value, 0) : 0; at < end; ++at) {
      place.cells.push_back(object.first + kElementsOffset + static_cast<HeapCellId>(at));
    }
    place.type = object.type->element->representation;
  }
  if (place.cells.empty()) flow_.stop();  // The check of the bounds cannot have passed.
  return place;
}

void Arrays::storeElement(const Place& place, Term value) {
  if (place.type == Type::Reference) {
    const auto elementOf = [&](ObjectId id) {
      return world_.classOf(heap_.object(id).type->element.value());
    };
    for (const ObjectId array : flow_.candidates(place.object)) {
      if (elementOf(array) == world_.object()) continue;
      const ObjectSet wrong = filter(value, [&](ObjectId id) {
        return id != 0 && !world_.isSubclass(heap_.object(id).type, elementOf(array));
      });
      if (wrong.empty()) continue;
      exits_.throwIf(flow_.both(flow_.memberOf(place.object, {array}), flow_.memberOf(value, wrong)),
                     "java.lang.ArrayStoreException");
    }
  }
  memory_.store(place, value, Mode::Plain);
}

Term Arrays::cloneOf(Term reference) {
  const HeapObject& model = heap_.object(flow_.candidates(reference).at(0));
  if (!world_.isSubclass(model.type, world_.library("java.lang.Cloneable"))) {
    exits_.throwNew("java.lang.CloneNotSupportedException");
    return {};
  }
  for (const Class* ancestor : model.type->ancestors) {
    if (ancestor->isLibrary && !ancestor->fields.empty())
      throw NotSupported(flow_.span, ancestor->shownName() + ".clone");
  }
  const Term copy = model.type->element ? newArray(model.type, memory_.lengthOf(reference))
                                        : Term::object(objects_.allocateInstance(model.type));
  const std::uint32_t size = flow_.live() ? std::min(model.size, heap_.object(copy.id()).size) : 0;
  for (std::uint32_t offset = model.type->element ? kElementsOffset : kHeaderCells; offset < size; ++offset) {
    memory_.store(memory_.placeAt(copy, offset),
                  memory_.load(memory_.placeAt(reference, offset), Mode::Plain), Mode::Plain);
  }
  return copy;
}

}  // namespace jmm::frontend
