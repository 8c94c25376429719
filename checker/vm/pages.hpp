#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>

namespace jmm::vm {

/// A growing array that starts as zeros. Unlike a vector's, its untouched parts cost nothing, and growing
/// copies nothing.
template <class Item>
class Pages {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit Pages(std::size_t size)
      : size_(size),
        items_(checked(mmap(nullptr, bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {}
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() { munmap(items_, bytes()); }

  Item& operator[](std::size_t index) { return items_[index]; }
  const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void reserve(std::size_t size) {
    if (size <= size_) return;
    size = std::max(size, size_ + size_ / 2);
    items_ = checked(mremap(items_, bytes(), size * sizeof(Item), MREMAP_MAYMOVE));
    size_ = size;
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Item); }
  static Item* checked(void* mapped) {
    if (mapped == MAP_FAILED) throw std::bad_alloc();
    return static_cast<Item*>(mapped);
  }

  std::size_t size_;
  Item* items_;
};

}  // namespace jmm::vm
