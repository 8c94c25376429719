#include "checker/solver/matrix.hpp"

#include <algorithm>

namespace jmm::checker {
namespace {

bool isZero(std::span<const Word> words) {
  return std::all_of(words.begin(), words.end(), [](Word word) { return word == 0; });
}

}  // namespace

void BitSet::add(std::uint32_t i) {
  if (i / kWordBits >= words_.size()) words_.resize(i / kWordBits + 1);
  words_[i / kWordBits] |= bitOf(i);
}

BitSet& BitSet::operator|=(const BitSet& other) {
  words_.resize(std::max(words_.size(), other.words_.size()));
  for (std::size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

BitSet& BitSet::operator&=(const BitSet& other) {
  words_.resize(std::min(words_.size(), other.words_.size()));
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

Matrix Matrix::identity(std::uint32_t size) {
  Matrix result(size);
  for (EventId a = 0; a < size; ++a) result.add(a, a);
  return result;
}

bool Matrix::empty() const { return isZero(words_); }

bool Matrix::reflexiveSomewhere() const {
  for (EventId a = 0; a < size_; ++a) {
    if (has(a, a)) return true;
  }
  return false;
}

std::uint32_t Matrix::rowCount(EventId a) const {
  std::uint32_t count = 0;
  for (const Word word : row(a)) count += std::popcount(word);
  return count;
}

Matrix& Matrix::operator|=(const Matrix& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

Matrix& Matrix::operator&=(const Matrix& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

Matrix& Matrix::operator-=(const Matrix& other) {
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
  return *this;
}

Matrix Matrix::inverse() const {
  Matrix result(size_);
  forEach([&](EventId a, EventId b) { result.add(b, a); });
  return result;
}

Matrix Matrix::then(const Matrix& next) const {
  Matrix result(size_);
  if (!next.empty()) forEach([&](EventId a, EventId middle) { result.addToRow(a, next.row(middle)); });
  return result;
}

Matrix Matrix::closure() const {
  Matrix result = *this;
  for (EventId middle = 0; middle < size_; ++middle) {
    if (isZero(result.row(middle))) continue;
    for (EventId a = 0; a < size_; ++a) {
      if (result.has(a, middle)) result.addToRow(a, result.row(middle));
    }
  }
  return result;
}

Matrix Matrix::domain() const {
  Matrix result(size_);
  for (EventId a = 0; a < size_; ++a) {
    if (!isZero(row(a))) result.add(a, a);
  }
  return result;
}

Matrix Matrix::product(const Matrix& targets) const {
  BitSet members;
  for (EventId b = 0; b < size_; ++b) {
    if (targets.has(b, b)) members.add(b);
  }
  Matrix result(size_);
  for (EventId a = 0; a < size_; ++a) {
    if (has(a, a)) result.addToRow(a, members.words());
  }
  return result;
}

std::vector<EventId> Matrix::path(EventId from, EventId to) const {
  std::vector<EventId> parent(size_, size_);
  std::vector<EventId> queue{from};
  for (std::size_t next = 0; next < queue.size() && parent[to] == size_; ++next) {
    const EventId a = queue[next];
    forEachBit(row(a), [&](EventId b) {
      if (parent[b] != size_) return;
      parent[b] = a;
      queue.push_back(b);
    });
  }
  if (parent[to] == size_) return {};
  std::vector<EventId> result{to};
  do {
    result.push_back(parent[result.back()]);
  } while (result.back() != from);
  std::reverse(result.begin(), result.end());
  return result;
}

}  // namespace jmm::checker
