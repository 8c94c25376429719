#pragma once

#include <array>
#include <memory>
#include <variant>

#include "frontend/java/lowering/term.hpp"

namespace jmm::frontend {

/// A map from cells to terms, as a radix tree whose copies share their nodes. Every branch and every
/// round copies one, and then asks what has changed.
class CellMap {
 public:
  static constexpr HeapCellId kCapacity = 1U << 21;

  /// Undefined if it has none.
  [[nodiscard]] Term get(HeapCellId cell) const {
    const Branch* node = root_.get();
    for (int shift = kTopShift; node != nullptr && shift > 0; shift -= kBits)
      node = child(node, cell >> shift & kMask);
    return leaf(node, cell & kMask);
  }

  void set(HeapCellId cell, Term term) {
    std::shared_ptr<Branch>* at = &root_;
    for (int shift = kTopShift;; shift -= kBits) {
      if (*at == nullptr)
        *at = shift == 0 ? std::make_shared<Branch>(Branch{Leaves{}}) : std::make_shared<Branch>();
      if (at->use_count() > 1) *at = std::make_shared<Branch>(**at);
      if (shift == 0) break;
      at = &std::get<Children>((*at)->content)[cell >> shift & kMask];
    }
    std::get<Leaves>((*at)->content)[cell & kMask] = term;
  }

  void addDifferences(const CellMap& other, std::vector<HeapCellId>& cells) const {
    compare(root_.get(), other.root_.get(), kTopShift, 0, cells);
  }

 private:
  static constexpr int kBits = 3;
  static constexpr int kTopShift = 18;
  static constexpr HeapCellId kMask = (1U << kBits) - 1;

  struct Branch;
  using Children = std::array<std::shared_ptr<Branch>, kMask + 1>;
  using Leaves = std::array<Term, kMask + 1>;
  struct Branch {
    std::variant<Children, Leaves> content;
  };

  static const Branch* child(const Branch* node, HeapCellId digit) {
    return node != nullptr ? std::get<Children>(node->content)[digit].get() : nullptr;
  }
  static Term leaf(const Branch* node, HeapCellId digit) {
    return node != nullptr ? std::get<Leaves>(node->content)[digit] : Term{};
  }
  static void compare(const Branch* a, const Branch* b, int shift, HeapCellId base,
                      std::vector<HeapCellId>& cells) {
    for (HeapCellId digit = 0; a != b && digit <= kMask; ++digit) {
      if (shift > 0) {
        compare(child(a, digit), child(b, digit), shift - kBits, base | digit << shift, cells);
      } else if (leaf(a, digit) != leaf(b, digit)) {
        cells.push_back(base | digit);
      }
    }
  }

  std::shared_ptr<Branch> root_;
};

}  // namespace jmm::frontend
