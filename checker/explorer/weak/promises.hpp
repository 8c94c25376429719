#pragma once

// Reads from the future, as in `r = x; y = 1` against `s = y; x = 1`. When a write turns out to depend on a
// read of its own cell, by way of a race, its value is *offered* to that read from then on. A path on which a
// read has taken such a value owes the write, and reports nothing until another thread has made it. (Jin,
// Yavuz-Kahveci and Sanders, TACAS 2012.)

#include <map>
#include <set>
#include <vector>

#include "checker/explorer/access_log.hpp"

namespace jmm::explorer {

class Promises {
 public:
  struct Debt {
    Time read;
    vm::Slot value;
  };
  using Offer = std::pair<std::uint64_t, vm::Slot>;

  /// What is owed, and the offers that count once nothing is. Else a value could justify itself.
  struct Ledger {
    std::vector<Debt> debts;
    std::set<Offer> pending;
  };

  Promises(const vm::Heap& heap, const AccessLog& log) : heap_(heap), log_(log), ledgers_(1) {}

  /// Null if there is none.
  [[nodiscard]] const std::set<vm::Slot>* offersTo(const Event& read) const;
  /// For the read that is about to be added to the log.
  void owe(vm::Slot value);
  /// From the next search on, the read may take that value early.
  void offer(const Event& read, vm::Slot value);
  /// Before the write is added to the log.
  void write(const Event& write, vm::Slot value);

  [[nodiscard]] const Ledger& ledger() const { return ledgers_.back(); }
  /// Whether a read may see an object that does not exist yet, which cannot be offered.
  [[nodiscard]] bool hasMissedReference() const { return hasMissedReference_; }

  /// See History::looks.
  [[nodiscard]] std::uint64_t looks() const { return looks_; }

  [[nodiscard]] std::size_t mark() const { return ledgers_.size(); }
  void undo(std::size_t mark) { ledgers_.resize(mark); }
  [[nodiscard]] bool hasNews() const { return !noticed_.empty(); }
  void learn();

 private:
  [[nodiscard]] std::uint64_t keyOf(const Event& read) const;
  void offer(const Offer& offer);

  const vm::Heap& heap_;
  const AccessLog& log_;
  std::vector<Ledger> ledgers_;
  std::map<std::uint64_t, std::set<vm::Slot>> offers_;
  std::set<Offer> noticed_;
  bool hasMissedReference_ = false;
  std::uint64_t looks_ = 0;
};

}  // namespace jmm::explorer
