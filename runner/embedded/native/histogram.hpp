#pragma once

// Counts of raw outcomes, in an open hash table that one core owns.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "instance.hpp"

namespace jmm::harness {

/// Zeroed memory that starts a page.
template <class T>
T* allocate(std::size_t count) {
  constexpr std::size_t kPage = 4096;
  const std::size_t bytes = (count * sizeof(T) / kPage + 1) * kPage;
  void* memory = std::aligned_alloc(kPage, bytes);
  if (memory == nullptr) {
    std::fputs("out of memory\n", stderr);
    std::exit(1);
  }
  return static_cast<T*>(std::memset(memory, 0, bytes));
}

/// A row is a count and a key of `width` words; a count of 0 marks a free row.
class Histogram {
 public:
  explicit Histogram(std::size_t width) : width_(width), rows_(allocate<Value>(capacity_ * (width + 1))) {}
  Histogram(const Histogram&) = delete;
  ~Histogram() { std::free(rows_); }

  /// Returns the new count. The width is repeated so that, inlined, the loops over it unroll.
  [[gnu::always_inline]] Value add(const Value* key, std::size_t width, Value count) {
    std::uint64_t hash = 0;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < width; ++i) hash = hash * 33 + static_cast<std::uint64_t>(key[i]);
    for (std::size_t place = (hash * 0x9E3779B97F4A7C15U) >> 40;; ++place) {
      Value* row = rows_ + (place & (capacity_ - 1)) * (width + 1);
      if (row[0] == 0) return insert(row, key, count);
      Value difference = 0;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < width; ++i) difference |= row[i + 1] ^ key[i];
      if (difference == 0) return row[0] += count;
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  void print() const {
    for (const Value* row = rows_; row < rows_ + capacity_ * (width_ + 1); row += width_ + 1) {
      if (row[0] == 0) continue;
      std::fputs("outcome", stdout);
      for (std::size_t i = 0; i <= width_; ++i) std::printf(" %lld", static_cast<long long>(row[i]));
      std::putchar('\n');
    }
  }

  /// Adds rows laid out like this table's.
  [[gnu::noinline]] void addAll(const Value* rows, std::size_t count) {
    for (const Value* row = rows; row < rows + count * (width_ + 1); row += width_ + 1) {
      if (row[0] != 0) add(row + 1, width_, row[0]);
    }
  }
  void addAll(const Histogram& other) { addAll(other.rows_, other.capacity_); }

 private:
  [[gnu::noinline]] Value insert(Value* row, const Value* key, Value count) {
    row[0] = count;
    std::memcpy(row + 1, key, width_ * sizeof(Value));
    if (++size_ * 4 > capacity_) {
      Value* old = rows_;
      capacity_ *= 2;
      size_ = 0;
      rows_ = allocate<Value>(capacity_ * (width_ + 1));
      addAll(old, capacity_ / 2);
      std::free(old);
    }
    return count;
  }

  std::size_t width_;
  std::size_t capacity_ = 256;
  std::size_t size_ = 0;
  Value* rows_;
};

}  // namespace jmm::harness
