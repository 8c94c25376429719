#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace jmm::checker {

/// Events are numbered densely from 0, and index matrices directly.
using EventId = std::uint32_t;
using Word = std::uint64_t;

constexpr std::uint32_t kWordBits = 64;
constexpr Word bitOf(std::uint32_t i) { return Word{1} << (i % kWordBits); }

template <class Visit>
void forEachBit(std::span<const Word> words, const Visit& visit) {
  for (std::uint32_t i = 0; i < words.size(); ++i) {
    for (Word rest = words[i]; rest != 0; rest &= rest - 1) visit(i * kWordBits + std::countr_zero(rest));
  }
}

/// A set of small numbers that grows as needed.
class BitSet {
 public:
  [[nodiscard]] bool has(std::uint32_t i) const {
    return i / kWordBits < words_.size() && (words_[i / kWordBits] & bitOf(i)) != 0;
  }
  void add(std::uint32_t i);
  BitSet& operator|=(const BitSet& other);
  BitSet& operator&=(const BitSet& other);
  [[nodiscard]] std::span<const Word> words() const { return words_; }

 private:
  std::vector<Word> words_;
};

/// A relation over events. A set of events is the relation that holds from each member to itself.
class Matrix {
 public:
  Matrix() = default;
  explicit Matrix(std::uint32_t size)
      : size_(size), stride_((size + kWordBits - 1) / kWordBits), words_(std::size_t{size} * stride_) {}
  static Matrix identity(std::uint32_t size);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool has(EventId a, EventId b) const { return (row(a)[b / kWordBits] & bitOf(b)) != 0; }
  void add(EventId a, EventId b) { row(a)[b / kWordBits] |= bitOf(b); }
  void remove(EventId a, EventId b) { row(a)[b / kWordBits] &= ~bitOf(b); }
  [[nodiscard]] std::span<const Word> row(EventId a) const {
    return {words_.data() + std::size_t{a} * stride_, stride_};
  }
  [[nodiscard]] std::span<Word> row(EventId a) { return {words_.data() + std::size_t{a} * stride_, stride_}; }
  void addToRow(EventId a, std::span<const Word> targets) {
    for (std::size_t i = 0; i < targets.size(); ++i) row(a)[i] |= targets[i];
  }

  [[nodiscard]] bool empty() const;
  [[nodiscard]] bool reflexiveSomewhere() const;
  [[nodiscard]] std::uint32_t rowCount(EventId a) const;
  bool operator==(const Matrix&) const = default;

  Matrix& operator|=(const Matrix& other);
  Matrix& operator&=(const Matrix& other);
  Matrix& operator-=(const Matrix& other);
  friend Matrix operator|(Matrix a, const Matrix& b) { return std::move(a |= b); }
  friend Matrix operator&(Matrix a, const Matrix& b) { return std::move(a &= b); }
  friend Matrix operator-(Matrix a, const Matrix& b) { return std::move(a -= b); }

  [[nodiscard]] Matrix inverse() const;
  [[nodiscard]] Matrix then(const Matrix& next) const;
  [[nodiscard]] Matrix closure() const;
  [[nodiscard]] Matrix domain() const;
  /// Both operands are sets.
  [[nodiscard]] Matrix product(const Matrix& targets) const;
  /// The events of a shortest path of one or more edges, with both ends; empty if there is none.
  [[nodiscard]] std::vector<EventId> path(EventId from, EventId to) const;

  template <class Visit>
  void forEach(const Visit& visit) const {
    for (EventId a = 0; a < size_; ++a) forEachBit(row(a), [&](EventId b) { visit(a, b); });
  }

 private:
  std::uint32_t size_ = 0;
  std::uint32_t stride_ = 0;
  std::vector<Word> words_;
};

}  // namespace jmm::checker
