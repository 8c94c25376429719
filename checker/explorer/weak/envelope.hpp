#pragma once

// A memory that allows all that a model does, and perhaps more. If nothing fails in it, the model holds. What
// does fail is only a candidate, for the solver to confirm.
//
// Most cells need none of this: all their accesses are ordered, so each read returns the latest value. The
// others are *watched* once an unordered pair has been seen, and a read of one chooses among the writes that
// it may see.
//
// A read is *loose* if it sees another thread's write without coming after it in happens-before. Its thread
// is then *ahead*: it may hold an object whose constructor it does not know, and its volatile accesses may
// belong before others that have already run. Following that takes every write, so it begins only when a
// loose read has been seen.

#include <functional>
#include <optional>
#include <set>

#include "checker/explorer/races.hpp"
#include "checker/explorer/weak/finals.hpp"
#include "checker/explorer/weak/history.hpp"
#include "checker/explorer/weak/promises.hpp"
#include "core/result/target.hpp"

namespace jmm::explorer {

class Envelope {
 public:
  struct Mark {
    std::size_t finals, promises, oldCells, orders;
    std::uint64_t staleReads;
  };

  Envelope(vm::Runtime& runtime, AccessLog& log, Races& races, Guarantee guarantee);
  Envelope(const Envelope&) = delete;
  Envelope& operator=(const Envelope&) = delete;
  ~Envelope();

  /// The mode that an access has in effect.
  [[nodiscard]] vm::Mode modeOf(const Event& event) const;
  [[nodiscard]] bool isWatched(const vm::Access& access) const {
    return watched_.contains(Races::keyOf(vm_.heap, access));
  }
  /// Whether the read could return more than one thing.
  bool hasChoice(const Event& read);
  /// Chooses what the read returns, and sets its source.
  vm::Slot read(Event& read, vm::Slot latest);
  /// Finds out whether the event's cell has to be watched.
  void check(const Event& event);
  /// Just before the event is added to the log, and just after.
  void beforeAdding(const Event& event, vm::Slot value);
  void afterAdding();
  void fence(std::size_t thread, vm::Fence kind);
  void freeze(vm::Ref object, const vm::Class& holder);

  [[nodiscard]] bool isLoose() const { return isLoose_; }
  [[nodiscard]] bool readsEarly() const { return guarantee_ != Guarantee::Causal; }
  [[nodiscard]] bool owes() const { return !promises_.ledger().debts.empty(); }
  /// A bit for each place in the code where a read on this path did not return the latest value.
  [[nodiscard]] std::uint64_t staleReads() const { return staleReads_; }
  /// Its part of Walk::work.
  [[nodiscard]] std::uint64_t work() const { return (history_.looks() + promises_.looks()) / 2; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Promises& promises() const { return promises_; }
  [[nodiscard]] const Finals& finals() const { return finals_; }
  /// The old objects' cells that the path has touched.
  [[nodiscard]] const std::vector<vm::Access>& oldCells() const { return oldCells_; }
  /// Pairs of unordered writes that a coherent read has put in order, by seeing the second while it knew the
  /// first.
  [[nodiscard]] const std::vector<std::pair<Time, Time>>& orders() const { return orders_; }
  [[nodiscard]] Knowledge knowledgeOf(std::size_t thread) const;

  [[nodiscard]] Mark mark() const {
    return {finals_.mark(), promises_.mark(), oldCells_.size(), orders_.size(), staleReads_};
  }
  /// After the log has been cut back.
  void undo(const Mark& mark);
  [[nodiscard]] bool hasNews() const;
  void learn();

 private:
  /// A watched cell, by Races::keyOf, and a thread that has written it while it outran its view.
  using Relay = std::pair<std::uint64_t, std::size_t>;

  struct Option {
    Time source;
    vm::Slot value;
    Time newest;  ///< The source stands for the writes of its value up to this one.
    bool isPromise = false;
    bool isEarly = false;  ///< A promise, or one that is read again.
    /// Of a torn value: the places of the options that its halves come from.
    std::optional<std::pair<std::size_t, std::size_t>> halves;

    [[nodiscard]] bool standsForMore() const { return newest != source; }
  };

  [[nodiscard]] Knowledge knowledgeFor(const Event& event) const;
  /// Whether a write in `known_` still comes before the read if that sees `source`.
  [[nodiscard]] bool binds(Time known, Time source, const Event& read) const;
  void listOptions(const Event& read);
  /// Lets the racing reads that the thread knows of take their values before those are written.
  void offerWhatRacesGave(std::size_t thread, const std::function<bool(Time)>& isWanted);
  /// Whether the thread depends on an access that does not happen before what it does next.
  [[nodiscard]] bool outrunsItsView(std::size_t thread) const;
  /// Lets a release come before an acquire of its cell on which it depends by way of races.
  void offerToOvertake(const Event& release);
  void listPastValues(const Event& read);
  void addFutureValues(const Event& read);
  /// Drops the options that would tear an access which is made a byte at a time.
  void keepPiecesTogether(const Event& read);
  void addTornValues(const Event& read);
  /// What a read of that write does to its thread, apart from acquiring.
  void hearFrom(const Event& read, Time source);
  void passOn(Time from, std::size_t thread);

  vm::Runtime& vm_;
  AccessLog& log_;
  Races& races_;
  Guarantee guarantee_;
  History history_;
  Finals finals_;
  Promises promises_;
  std::set<std::uint64_t> watched_;
  std::set<Relay> relays_, noticedRelays_;
  std::vector<vm::Access> oldCells_;
  std::vector<std::pair<Time, Time>> orders_;
  std::vector<Option> options_, visible_;
  std::vector<Time> known_;  ///< The writes among the options that a coherent reader knows.
  std::uint64_t staleReads_ = 0;
  bool isLoose_ = false;
  bool sawLooseRead_ = false;
  bool mayOvertake_ = false;  ///< Whether relays matter.
};

}  // namespace jmm::explorer
