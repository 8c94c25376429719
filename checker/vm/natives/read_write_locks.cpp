// The summary of a ReentrantReadWriteLock and a StampedLock. All of their bytecode runs, but no other thread
// is let in while one takes the lock, queues for it up to its next park, or gives it up and wakes the next.
//
// No result is lost. Any order in which the real lock is taken also comes about when each thread arrives just
// as its turn has come. Those that wait for ever might as well arrive last, the writers first. A program that
// looks at the queue gets every interleaving.

#include <algorithm>

#include "checker/vm/natives/natives.hpp"

namespace jmm::vm {

bool isLockStep(const Method& method) {
  const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, method.name) > 0;
  };
  const std::string& holder = method.holder->name;
  if (holder == "java/util/concurrent/locks/ReentrantReadWriteLock$ReadLock" ||
      holder == "java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock") {
    return isOneOf({"lock", "lockInterruptibly", "unlock"});
  }
  // Its first try stays apart: a reader that loses that to another reader queues behind a waiting writer.
  return holder == "java/util/concurrent/locks/StampedLock" &&
         isOneOf({"acquireRead", "acquireWrite", "releaseWrite", "unlockRead"});
}

}  // namespace jmm::vm
