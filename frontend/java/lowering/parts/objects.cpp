#include "frontend/java/lowering/parts/objects.hpp"

namespace jmm::frontend {
namespace {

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

ObjectId Objects::allocate(Class* type, std::uint64_t identity,
                           const std::function<std::vector<HeapCell>()>& body, std::size_t repeats) {
  const std::uint64_t site = mix(mix(context_, type), identity);
  const std::uint64_t key = mix(site, std::uint64_t{pass_.occurrences[site]++});
  ObjectId id = heap_.find(key);
  if (id == 0) id = heap_.add(key, type, body(), repeats);
  heap_.revive(id);
  HeapObject& object = heap_.object(id);
  object.creator = threadKey();
  object.fromSetUp = setUp_.isOn();
  object.madeEarlyBy = setUp_.earlyClass();
  object.origin = flow_.span;
  if (!rounds_.empty() && !setUp_.isOn()) {
    flow_.insert(flow_.position(), object.born,
                 {Allocate{static_cast<CellId>(object.first), object.size}, flow_.span});
  }
  return id;
}

ObjectId Objects::allocateInstance(Class* declared) {
  return allocate(declared, 0, [&] {
    std::vector<HeapCell> cells;
    if (declared != world_.object()) world_.complete(declared);
    if (declared != world_.object()) layOut(*declared, false, cells);
    return cells;
  });
}

ObjectId Objects::shared(Class* type, std::uint64_t key, const std::vector<HeapCell>& body, bool& isNew) {
  key = mix(mix(2, type), key);
  ObjectId id = heap_.find(key);
  isNew = id == 0;
  if (isNew) id = heap_.add(key, type, body);
  if (!heap_.exists(id)) heap_.revive(id);
  heap_.object(id).fromSetUp = true;
  return id;
}

ObjectId Objects::staticsOf(Class* declared) {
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

Term Objects::classObject(Class* declared) {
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

void Objects::name(Term value, const std::string& variable) {
  std::vector<Term> unnamed{value};
  while (!unnamed.empty()) {
    const Term next = unnamed.back();
    unnamed.pop_back();
    if (next.kind != Term::Kind::Object || !heap_.object(next.id()).name.empty()) continue;
    HeapObject& object = heap_.object(next.id());
    object.name = variable;
    // The parts of a library object go by its name.
    for (HeapCellId id = object.first; !object.type->element && id < object.first + object.size; ++id) {
      const HeapCell& cell = heap_.cell(id);
      if (cell.field != nullptr && cell.field->owner->isLibrary && (cell.isFixed || cell.isQuiet))
        unnamed.push_back(cell.initial);
    }
  }
}

}  // namespace jmm::frontend
