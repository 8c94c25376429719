#include "checker/vm/stored_errors.hpp"

namespace jmm::vm {
namespace {

/// Pairs of an error and a thread's name.
std::vector<Slot> unread(const Runtime& vm) {
  const Ref list = vm.heap.referenceAt(vm.world + kUnreadErrors);
  if (list == 0) return {};
  const Slot* first = vm.heap.address(list + kHeaderCells);
  return {first, first + vm.heap.lengthOf(list)};
}

void setUnread(Runtime& vm, const std::vector<Slot>& errors) {
  vm.heap.set(vm.world + kUnreadErrors,
              errors.empty() ? 0 : vm.objects.makeArray("[Ljava/lang/Object;", errors), true);
}

}  // namespace

void noteIfStored(Runtime& vm, const Class& catcher, Ref exception) {
  if (!catcher.name.starts_with("java/util/concurrent/") ||
      !vm.heap.classOf(exception).extends(vm.classes.load("java/lang/AssertionError"))) {
    return;
  }
  std::vector<Slot> errors = unread(vm);
  if (std::ranges::count(errors, exception) > 0) return;
  errors.insert(errors.end(), {exception, vm.objects.makeString(vm.nameOf(*vm.turn.thread))});
  setUnread(vm, errors);
  vm.inspectsProgram = true;
}

void noteErrorsInHand(Runtime& vm) {
  if (vm.heap[vm.world + kUnreadErrors] == 0) return;
  const Thread& thread = *vm.turn.thread;
  const Frame& frame = thread.top();
  const auto kinds = frame.method->code->kindsAt(frame.index());
  const Class& throwable = vm.classes.load("java/lang/Throwable");
  constexpr int kMaxCauses = 16;
  for (std::size_t slot = 0; slot < kinds.size(); ++slot) {
    auto held = static_cast<Ref>(kinds[slot] == SlotKind::Reference ? thread.slots[frame.base + slot] : 0);
    for (int left = kMaxCauses; left > 0 && held != 0 && vm.heap.classOf(held).extends(throwable); --left) {
      std::vector<Slot> errors = unread(vm);
      if (const auto found = std::ranges::find(errors, held); found != errors.end()) {
        errors.erase(found, found + 2);
        setUnread(vm, errors);
      }
      held = vm.objects.getRef(held, "cause");
    }
  }
}

std::vector<Ref> firstUnreadError(const Runtime& vm) {
  const std::vector<Slot> errors = unread(vm);
  return {errors.begin(), errors.begin() + (errors.empty() ? 0 : 2)};
}

}  // namespace jmm::vm
