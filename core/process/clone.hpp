#pragma once

// Copies of this process, and lists in memory that they share with it.

#include <sys/types.h>

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>

namespace jmm {

/// A copy of this process, which does one piece of work. It has no open file, and never outlives this object.
class Clone {
 public:
  /// If the system has no room for a process, the work is not done.
  explicit Clone(const std::function<void()>& work);
  Clone(const Clone&) = delete;
  Clone& operator=(const Clone&) = delete;
  ~Clone();

  [[nodiscard]] bool hasEnded();

 private:
  pid_t process_;
};

/// Zeros that later clones share. Untouched pages cost nothing. Null if there is no room.
std::shared_ptr<void> allocateShared(std::size_t bytes);

/// One process at a time appends, and all may read. It stays whole even if the writer is killed.
template <class Item>
class SharedList {
 public:
  explicit SharedList(std::size_t capacity)
      : memory_(allocateShared(kHeader + capacity * sizeof(Item))), capacity_(capacity) {}

  [[nodiscard]] std::span<const Item> items() const {
    return memory_ ? std::span(first(), size().load(std::memory_order_acquire)) : std::span<const Item>();
  }
  /// False if there is no room.
  bool append(std::span<const Item> more) {
    const std::size_t count = items().size();
    if (!memory_ || count + more.size() > capacity_) return false;
    std::ranges::uninitialized_copy(more, std::span(first() + count, more.size()));
    size().store(count + more.size(), std::memory_order_release);
    return true;
  }

 private:
  static constexpr std::size_t kHeader = 64;

  [[nodiscard]] std::atomic_ref<std::size_t> size() const {
    return std::atomic_ref(*static_cast<std::size_t*>(memory_.get()));
  }
  [[nodiscard]] Item* first() const {
    return reinterpret_cast<Item*>(static_cast<std::byte*>(memory_.get()) + kHeader);
  }

  std::shared_ptr<void> memory_;
  std::size_t capacity_;
};

}  // namespace jmm
