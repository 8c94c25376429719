// Making objects, and the values that they carry outside memory: classes, lengths and boxed numbers.

#include <fmt/format.h>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

/// The atomic classes keep every access, since users choose them for their ordering.
bool isQuiet(const Class& owner) { return owner.isLibrary && owner.package != "java.util.concurrent.atomic"; }

void layOut(const Class& declared, bool statics, std::vector<HeapCell>& cells) {
  if (declared.superclass && !statics) layOut(*declared.superclass->declared, false, cells);
  for (const Field* field : declared.fields) {
    if (field->isStatic != statics) continue;
    cells.push_back(
        {.type = field->representation,
         .role = field->storage == Field::Storage::Internal ? Cell::Role::Internal : Cell::Role::Data,
         .isFixed = field->storage == Field::Storage::Fixed,
         .isQuiet = isQuiet(declared),
         .field = field});
  }
}

}  // namespace

ObjectId Evaluator::allocate(Class* type, std::uint64_t identity,
                             const std::function<std::vector<HeapCell>()>& body, std::size_t repeats) {
  const std::uint64_t site = mix(mix(context_, type), identity);
  const std::uint64_t key = mix(site, std::uint64_t{pass_.occurrences[site]++});
  ObjectId id = heap_.find(key);
  if (id == 0) id = heap_.add(key, type, body(), repeats);
  heap_.revive(id);
  HeapObject& object = heap_.object(id);
  object.creator = threadKey();
  object.fromSetUp = inSetUp_;
  object.madeEarlyBy = early_;
  object.origin = flow_.span;
  if (!rounds_.empty() && !inSetUp_) {
    flow_.insert(flow_.position(), object.born,
                 {Allocate{static_cast<CellId>(object.first), object.size}, flow_.span});
  }
  return id;
}

/// An object that is the same wherever it is asked for.
ObjectId Evaluator::shared(Class* type, std::uint64_t key, const std::vector<HeapCell>& body, bool& isNew) {
  key = mix(mix(2, type), key);
  ObjectId id = heap_.find(key);
  isNew = id == 0;
  if (isNew) id = heap_.add(key, type, body);
  if (!heap_.exists(id)) heap_.revive(id);
  heap_.object(id).fromSetUp = true;
  return id;
}

ObjectId Evaluator::staticsOf(Class* declared) {
  const std::uint64_t key = mix(3, declared);
  ObjectId id = heap_.find(key);
  if (id == 0) {
    std::vector<HeapCell> cells;
    layOut(*declared, true, cells);
    id = heap_.add(key, declared, cells);
    heap_.object(id).isStatics = heap_.object(id).fromSetUp = true;
  }
  if (!heap_.exists(id)) heap_.revive(id);
  return id;
}

ObjectId Evaluator::allocateInstance(Class* declared) {
  return allocate(declared, 0, [&] {
    std::vector<HeapCell> cells;
    if (declared != world_.object()) world_.complete(declared);
    if (declared != world_.object()) layOut(*declared, false, cells);
    return cells;
  });
}

Term Evaluator::newArray(Class* type, Term length) {
  throwIf(length.isFixed() ? Term::constant(length.value < 0 ? 1 : 0)
                           : flow_.compute(Op::Lt, Type::Int, length, Term::constant(0)),
          "java.lang.NegativeArraySizeException", [&] {
            Parts parts;
            show(parts, length, Type::Int);
            return parts;
          });
  const Value capacity = length.isFixed() ? length.value : Value{4} * (pass_.bounds.unroll + 1);
  if (!length.isFixed()) {
    Junction fits = flow_.junction();
    flow_.jumpIf(flow_.compute(Op::Le, Type::Int, length, Term::constant(capacity)), true, fits);
    cut("array whose length is read from shared memory", true);
    flow_.bind(fits);
  }
  if (!flow_.live()) return {};
  // What Arrays makes, it hands to the user.
  const bool quiet = !frames_.empty() && isQuiet(*frames_.back().method->owner) &&
                     frames_.back().method->owner->name != "Arrays";
  const auto cells = [&] {
    return std::vector<HeapCell>{{.isFixed = true},
                                 {.type = type->element->representation, .isQuiet = quiet}};
  };
  const Term array = Term::object(
      allocate(type, static_cast<std::uint64_t>(capacity), cells, static_cast<std::size_t>(capacity)));
  storeFixed(placeAt(array, kValueOffset), length);
  return array;
}

Term Evaluator::newArrays(const JavaType& type, const Terms& lengths, std::size_t next) {
  if (!flow_.live()) return {};
  const Term array = newArray(world_.classOf(type), lengths[next]);
  if (next + 1 == lengths.size() || !flow_.live()) return array;
  if (!lengths[next].isFixed())
    throw NotSupported(flow_.span, "an array of arrays whose length is read from shared memory");
  for (std::uint32_t i = 0; i < lengths[next].value; ++i) {
    const Term row = newArrays(type.element(), lengths, next + 1);
    if (flow_.live()) store(placeAt(array, kElementsOffset + i), row, Mode::Plain);
  }
  return array;
}

Term Evaluator::arrayOf(Class* type, const Terms& elements) {
  const Term array = newArray(type, Term::constant(static_cast<Value>(elements.size())));
  for (std::uint32_t i = 0; i < elements.size() && flow_.live(); ++i)
    store(placeAt(array, kElementsOffset + i), elements[i], Mode::Plain);
  return array;
}

/// Object.clone, for one class of object.
Term Evaluator::cloneOf(Term reference) {
  const HeapObject& model = heap_.object(flow_.candidates(reference).at(0));
  if (!world_.isSubclass(model.type, world_.library("java.lang.Cloneable"))) {
    throwNew("java.lang.CloneNotSupportedException");
    return {};
  }
  for (const Class* ancestor : model.type->ancestors) {
    if (ancestor->isLibrary && !ancestor->fields.empty())
      throw NotSupported(flow_.span, ancestor->shownName() + ".clone");
  }
  const Term copy = model.type->element ? newArray(model.type, lengthOf(reference))
                                        : Term::object(allocateInstance(model.type));
  const std::uint32_t size = flow_.live() ? std::min(model.size, heap_.object(copy.id()).size) : 0;
  for (std::uint32_t offset = model.type->element ? kElementsOffset : kHeaderCells; offset < size; ++offset) {
    store(placeAt(copy, offset), load(placeAt(reference, offset), Mode::Plain), Mode::Plain);
  }
  return copy;
}

Term Evaluator::classObject(Class* declared) {
  bool isNew = false;
  const ObjectId id = shared(world_.library("java.lang.Class"), mix(0, declared), {}, isNew);
  HeapObject& object = heap_.object(id);
  object.name = declared->shownName() + ".class";
  if (isNew) {
    world_.enter(declared);
    const bool isPrimitive =
        declared->syntax == nullptr && !declared->element && !declared->isLambda && !declared->isUnmodelled;
    object.mirrored = declared;
    object.text = {{(isPrimitive             ? ""
                     : declared->isInterface ? "interface "
                                             : "class ") +
                    declared->binaryName}};
  }
  return Term::object(id);
}

/// Whether valueOf gives every caller the same box for this value.
Term Evaluator::isCached(Term value, Type type) {
  if (isFloating(type)) return Term::constant(0);
  if (value.isFixed()) return Term::constant(value.value >= -128 && value.value < 128 ? 1 : 0);
  return flow_.compute(Op::LtUnsigned, Type::Long,
                       flow_.compute(Op::Add, Type::Long, value, Term::constant(128)), Term::constant(256));
}

Term Evaluator::box(Term value, Type type) {
  if (!flow_.live()) return {};
  if (type == Type::Boolean && value.isRegister())
    return flow_.select(value, box(Term::constant(1), type), box(Term::constant(0), type));
  std::vector<HeapCell> cells{{.type = type, .isFixed = true}};
  const bool isShared = value.isFixed() && isCached(value, type).is(1);
  bool isNew = true;
  const ObjectId id = isShared
                          ? shared(world_.boxOf(type), static_cast<std::uint64_t>(value.value), cells, isNew)
                          : allocate(world_.boxOf(type), value.isFixed() ? 0 : 1, [&] { return cells; });
  heap_.object(id).isCachedBox = isShared || (!value.isFixed() && !isFloating(type));
  if (isShared) {
    heap_.cell(heap_.cellAt(id, kValueOffset)).initial = value;
  } else {
    storeFixed(placeAt(Term::object(id), kValueOffset), value);
  }
  return Term::object(id);
}

Term Evaluator::unbox(Term reference, Type type) {
  checkReceiver(reference, world_.boxOf(type));
  return flow_.live() ? loadFixed(placeAt(reference, kValueOffset), true) : Term{};
}

/// A box of a value that only the execution decides is an object of its own here, although Java shares it
/// if the value is small. Comparing and locking make up for that.
bool Evaluator::isComputedBox(ObjectId id) {
  return id != 0 && heap_.object(id).isCachedBox &&
         !heap_.fixedValue(heap_.cellAt(id, kValueOffset)).isFixed();
}

Term Evaluator::sameReference(Term a, Term b) {
  const auto boxes = [&](Term reference, const Class* type) {
    return filter(reference, [&](ObjectId id) {
      return id != 0 && heap_.object(id).isCachedBox && heap_.object(id).type == type;
    });
  };
  std::vector<const Class*> types;
  for (const ObjectId id : unionOf(flow_.candidates(a), flow_.candidates(b))) {
    const Class* type = heap_.object(id).type;
    if (!isComputedBox(id) || std::find(types.begin(), types.end(), type) != types.end()) continue;
    if (!boxes(a, type).empty() && !boxes(b, type).empty()) types.push_back(type);
  }
  const Term identical = flow_.compute(Op::Eq, Type::Reference, a, b);
  Junction done = flow_.junction();
  for (const Class* type : types) {
    Junction other = flow_.junction();
    flow_.jumpIf(flow_.memberOf(a, boxes(a, type)), false, other);
    flow_.jumpIf(flow_.memberOf(b, boxes(b, type)), false, other);
    const Type held = type->boxes.value();
    const Term first = unbox(a, held);
    const Term equal = flow_.compute(Op::Eq, held, first, unbox(b, held));
    flow_.jump(done, flow_.either(identical, flow_.both(equal, isCached(first, held))));
    flow_.bind(other);
  }
  return flow_.bind(done, identical);
}

/// The object whose monitor Java would use.
Term Evaluator::canonicalBox(Term reference) {
  const auto groupOf = [&](ObjectId id) { return isComputedBox(id) ? heap_.object(id).type : nullptr; };
  if (filter(reference, [&](ObjectId id) { return groupOf(id) != nullptr; }).empty()) return reference;
  return split(reference, groupOf, [&](const ObjectSet& group) {
    if (groupOf(group[0]) == nullptr) return reference;
    const Type type = groupOf(group[0])->boxes.value();
    const Term value = unbox(reference, type);
    Term result = reference;
    Term covered = flow_.negate(isCached(value, type));
    const Value reach = std::min(Value{2} * (pass_.bounds.unroll + 1), Value{128});
    for (Value small = type == Type::Char ? 0 : -reach; small < reach; ++small) {
      const Term isIt = flow_.compute(Op::Eq, type, value, Term::constant(small));
      result = flow_.select(isIt, box(Term::constant(small), type), result);
      covered = flow_.either(covered, isIt);
    }
    Junction fine = flow_.junction();
    flow_.jumpIf(covered, true, fine);
    cut("lock on a boxed number", true);
    flow_.bind(fine);
    return result;
  });
}

/// A value that depends only on which object the reference is.
Term Evaluator::lookUp(Term reference, const std::function<Term(ObjectId)>& valueOf) {
  std::vector<std::pair<Term, ObjectSet>> groups;
  for (const ObjectId id : flow_.live() ? flow_.candidates(reference) : ObjectSet{}) {
    const Term value = valueOf(id);
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](const auto& entry) { return entry.first == value; });
    if (group == groups.end()) group = groups.emplace(group, value, ObjectSet{});
    group->second.push_back(id);
  }
  Term result;
  for (const auto& [value, objects] : groups) {
    result = result.isDefined() ? flow_.select(flow_.memberOf(reference, objects), value, result) : value;
  }
  return result;
}

ObjectSet Evaluator::filter(Term reference, const std::function<bool(ObjectId)>& keep) {
  ObjectSet objects = flow_.live() ? flow_.candidates(reference) : ObjectSet{};
  std::erase_if(objects, [&](ObjectId id) { return !keep(id); });
  return objects;
}

void Evaluator::nameObject(Term value, const std::string& name) {
  std::vector<Term> unnamed{value};
  while (!unnamed.empty()) {
    const Term next = unnamed.back();
    unnamed.pop_back();
    if (next.kind != Term::Kind::Object || !heap_.object(next.id()).name.empty()) continue;
    HeapObject& object = heap_.object(next.id());
    object.name = name;
    // The parts of a library object go by its name.
    for (HeapCellId id = object.first; !object.type->element && id < object.first + object.size; ++id) {
      const HeapCell& cell = heap_.cell(id);
      if (cell.field != nullptr && cell.field->owner->isLibrary && (cell.isFixed || cell.isQuiet))
        unnamed.push_back(cell.initial);
    }
  }
}

}  // namespace jmm::frontend
