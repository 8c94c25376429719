#include "frontend/java/lowering/parts/set_up.hpp"

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {

void SetUp::end() {
  refuseEarly();
  if (std::exchange(isOn_, false)) whenEnded_();
}

void SetUp::runEarly(Class* declared, const std::function<void()>& initialiser) {
  const Restore early(early_, declared);
  const Restore on(isOn_, true);
  const Restore count(changes_);
  initialiser();
}

void SetUp::refuseEarly() {
  if (early_ == nullptr) return;
  heap_.impureInitialisers.insert(early_);
  throw Abandoned{};
}

void SetUp::requireFresh(ObjectId id) {
  const HeapObject& object = heap_.object(id);
  if ((object.isStatics ? object.type : object.madeEarlyBy) != early_) refuseEarly();
}

}  // namespace jmm::frontend
