#include "checker/vm/initialisation.hpp"

#include "checker/vm/support.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {

Initialisation::Initialisation(Classes& classes, Heap& heap, Objects& objects, Memory& memory, Waits& waits,
                               const Turn& turn, Habits& habits)
    : heap_(heap),
      objects_(objects),
      memory_(memory),
      waits_(waits),
      turn_(turn),
      habits_(habits),
      inSteps_(classes.method(kVm, "initialise")),
      atOnce_(classes.method(kVm, "initialiseAtOnce")) {}

Initialisation::Use Initialisation::use(Class& type) {
  const Ref statics = objects_.staticsOf(type);
  if (heap_[statics + kMonitor] == turn_.thread->index + 1) return Use::Ready;
  if (heap_[statics + kHeaderCells] != kDone) return Use::MustInitialise;
  if (type.origin == Origin::Jdk) return Use::Ready;
  const Access access = Access::toSignal(statics, kMonitor, Access::Role::Waits);
  if (memory_.stopsBefore(access)) return Use::MustStop;
  memory_.read(access);
  return Use::Ready;
}

std::optional<bool> Initialisation::claim(Class& type) {
  if (type.isReady) return false;
  const Ref statics = objects_.staticsOf(type);
  const Slot self = turn_.thread->index + 1;
  if (heap_[statics + kMonitor] == self) return false;
  const Access access = Access::toSignal(statics, kMonitor, Access::Role::Waits);
  if (waits_.await({Gate::Opens::WhenZero, access}, {}) == Wake::NotYet) return std::nullopt;
  if (heap_[statics + kHeaderCells] == kFailed) {
    throw JavaError{"java/lang/NoClassDefFoundError",
                    "Could not initialize class " + classfile::binaryName(type.name)};
  }
  if (heap_[statics + kHeaderCells] == kDone) return false;
  if (type.origin == Origin::Jdk && memory_.observer() != nullptr && !habits_.has(Habit::SetsProperties) &&
      std::ranges::count(habits_.lateClasses, &type) == 0) {
    habits_.lateClasses.push_back(&type);
  }
  memory_.write(access, self);
  return true;
}

void Initialisation::finish(Class& type, bool succeeded) {
  heap_.set(type.statics + kHeaderCells, succeeded ? kDone : kFailed);
  memory_.write(Access::toSignal(type.statics, kMonitor, Access::Role::Frees), 0);
  type.isReady = succeeded && memory_.observer() == nullptr;
}

bool Initialisation::hasBegun(Class& type) const {
  return type.isReady || heap_[objects_.staticsOf(type) + kMonitor] != 0 ||
         heap_[type.statics + kHeaderCells] != 0;
}

}  // namespace jmm::vm
