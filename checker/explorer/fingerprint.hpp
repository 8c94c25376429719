#pragma once

// A 128-bit hash of a machine's state that is blind to garbage, to dead locals, to the order of allocation
// and to how late it is. Young objects are named in the order in which a walk from the roots meets them.

#include <utility>
#include <vector>

#include "checker/vm/runtime.hpp"

namespace jmm::explorer {

using vm::Hash;

struct HashOfHash {
  std::size_t operator()(const Hash& hash) const { return hash.low; }
};

class Fingerprinter {
 public:
  explicit Fingerprinter(vm::Runtime& runtime) : vm_(runtime) {}

  /// Starts a fingerprint with the heap and the stacks. The transcripts are left out.
  void addMachine();
  void add(vm::Slot word) { *reserve(1) = word; }
  /// After `addMachine`: the object's name, or 0 if it is garbage.
  [[nodiscard]] vm::Slot nameOf(vm::Ref object) const {
    if (!vm_.heap.isYoung(object)) return object;
    const vm::Slot mark = vm_.heap[object + vm::kMark];
    return mark > firstMark_ ? firstMark_ - mark : 0;
  }
  /// Makes the object no garbage, and returns its name. `addObjects` then adds its contents.
  vm::Slot visit(vm::Ref object) {
    if (vm_.heap.isYoung(object) && vm_.heap[object + vm::kMark] <= firstMark_) {
      found_.push_back(object);
      vm_.heap.preset(object + vm::kMark, firstMark_ + std::ssize(found_));
    }
    return nameOf(object);
  }
  void addObjects();
  /// The young ones that are no garbage.
  [[nodiscard]] const std::vector<vm::Ref>& objects() const { return found_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Hash finish() const { return vm::hashOf({words_.data(), size_}); }

  /// Of the numbers on a thread's stack and its place in the code.
  Hash ofStack(const vm::Thread& thread) { return summaryOf(thread).hash; }
  /// Call this when objects have become old.
  void forget() { stacks_.clear(); }

 private:
  /// All of a stack but the names of its young objects.
  struct Stack {
    std::uint64_t version = 0;
    vm::Slot clock = 0;
    Hash hash;
    std::vector<vm::Ref> young;
  };

  const Stack& summaryOf(const vm::Thread& thread);
  vm::Slot* reserve(std::size_t count) {
    if (size_ + count > words_.size()) words_.resize(2 * (size_ + count));
    return &words_[std::exchange(size_, size_ + count)];
  }

  void addObject(vm::Ref object);

  vm::Runtime& vm_;
  std::vector<vm::Slot> words_;
  std::size_t size_ = 0;
  std::vector<vm::Slot> scratch_;
  std::vector<Stack> stacks_;
  std::vector<vm::Ref> found_;
  std::size_t added_ = 0;
  vm::Slot firstMark_ = 0;  ///< A larger kMark says that this walk has met the object.
  vm::Slot now_ = 0;
};

}  // namespace jmm::explorer
