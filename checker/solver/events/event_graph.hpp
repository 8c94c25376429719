#pragma once

// Every event that a program may perform, each with the condition under which it does. An execution
// is a choice of rf and co for them, from which all values and conditions follow.

#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "checker/solver/events/terms.hpp"
#include "checker/solver/matrix.hpp"
#include "checker/solver/vocabulary.hpp"
#include "core/program/outcome_reader.hpp"

namespace jmm::checker {

/// An instruction, and a number that is not 0 in the second pass of a round around it.
struct Site {
  Stop stop;
  std::uint64_t passes = 0;

  auto operator<=>(const Site&) const = default;
};

struct Event {
  Tags tags = 0;
  Site site;  ///< Means nothing for an initial write.
  TermId guard = kTrue;
  TermId address = kFalse;  ///< If it is none of `cells`, the access strays and counts as one of the first.
  /// Past the program's cells there are two for each thread, which carry its start and its end.
  std::vector<CellId> cells;
  TermId value = kFalse;
  /// A lock reads a free monitor. Where this is set, `value` is not a Read term.
  std::optional<Value> mustRead;
  /// For the read of the upper half of a value that may tear, that of the lower half.
  std::optional<EventId> lowerHalf;

  [[nodiscard]] bool is(Tags any) const { return (tags & any) != 0; }
  [[nodiscard]] ThreadId thread() const { return site.stop.thread; }
};

/// An edge that holds if both its ends run and `condition` is true.
struct Link {
  EventId from;
  EventId to;
  TermId condition = kTrue;
};

/// A place where a thread stops short if `reached`.
struct Halt {
  Stop stop;
  TermId reached;
  EventId before = 0;  ///< Of its thread's events, those from this one on come after it.
};

/// A jump that may go either way.
struct Branch {
  Site site;
  TermId guard;
  TermId taken;
  EventId before;  ///< As for a Halt.
};

/// A round in which its thread stays if `stuck`.
struct Spin {
  TermId stuck;
  bool blocks;  ///< It stands for a blocked library call, not for a loop.
  /// All its events, and for each whether it touches something older than the round.
  std::vector<std::pair<EventId, TermId>> events;
};

/// A point past which a thread may never get, with the monitors that it may hold there.
struct Standstill {
  std::vector<CellId> held;
  std::vector<CellId> awaited;  ///< The monitors that it waits for there; none for other causes.
};

struct EventGraph {
  Terms terms;
  std::vector<Event> events;
  std::array<std::vector<Link>, kListedBases> links;

  Matrix po;
  Matrix implies;                                   ///< If the first event runs, so does the second.
  Matrix compatible;                                ///< The two may run in one execution.
  std::map<CellId, std::vector<EventId>> writesOf;  ///< The initial write, if any, is first.

  std::vector<Halt> halts;
  std::vector<Halt> strays;  ///< Accesses whose address may be none of their candidates.
  /// By each register of an Assertion, the places that set it.
  std::map<Register, std::vector<Halt>> assertions;
  std::vector<Spin> spins;
  std::vector<Standstill> standstills;
  std::vector<TermId> finished;  ///< By thread.
  /// What holds once no thread can go on: a blocked lock is held, and no stuck round is spurious.
  std::vector<TermId> fairness;
  std::vector<TermId> observed;         ///< The value of each of OutcomeReader::registers().
  std::set<Register> visibleRegisters;  ///< Those, and the ones that the epilogue reads.
  std::vector<Branch> branches;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(events.size()); }
};

/// Facts about all executions under one model, which let a second unfolding leave out what cannot happen.
struct Hints {
  std::map<Site, bool> branches;
  std::map<Site, Value> values;
  std::map<Site, std::vector<CellId>> cells;  ///< The address is always one of these.
  std::set<Site> whole;  ///< Reads whose upper half is the same whichever write they see.
  /// If known, the monitors that may be held for ever; a thread blocks on no other.
  std::optional<std::vector<CellId>> stuckMonitors;
};

struct UnfoldOptions {
  /// Plain accesses of long and double cells may tear (JLS 17.7).
  bool tearing = false;
  /// One idle round may be followed by another round, so that its accesses meet all others in races.
  bool repeatIdleRounds = false;
  /// List Base::Flow.
  bool flow = false;
};

}  // namespace jmm::checker
