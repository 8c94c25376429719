#pragma once

// A depth-first search of all states, or of all those within a number of preemptions. It can be paused, so
// that other searches can use the walk meanwhile.

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <optional>

#include "checker/explorer/cycles.hpp"
#include "checker/explorer/findings.hpp"
#include "checker/explorer/team.hpp"

namespace jmm::explorer {

/// The states in which the threads that can run may do so for ever, which uses up a long time-out.
struct Spins {
  tsl::robin_set<Hash, HashOfHash> known;
  std::vector<Hash> noticed;
};

class Search {
 public:
  enum class Status : std::uint8_t { Paused, Done };

  /// With `maxPreemptions`, no cycle is looked for, and there is no team.
  Search(Walk& walk, Findings& findings, Spins& spins, std::optional<int> maxPreemptions,
         Team* team = nullptr);

  /// Goes on until the walk's work reaches `until`. It pauses soon after the walk has news, and at once if it
  /// is spoilt. The walk may be anywhere, but must not have learnt since this search was made.
  Status run(std::uint64_t until);

  [[nodiscard]] std::size_t states() const { return seen_.size(); }
  /// Soon it may need that many.
  [[nodiscard]] std::size_t bytes() const;
  /// With a bound: whether it has left anything out.
  [[nodiscard]] bool wasBounded() const { return wasBounded_; }

 private:
  struct Node {
    Walk::Mark mark;
    StateId id = 0;
    std::uint32_t nextMove = 0, endMove = 0;  ///< In `moves_`: those not yet tried.
    Edge edge;                                ///< The one that it is at.
    std::uint32_t options = 0;
    int preemptions = 0;
    bool mayContinue =
        false;  ///< Its first move is of the thread that came here, which another would preempt.
    bool isProgress = false;             ///< Of its edge; see Stubborn.
    std::optional<std::size_t> printed;  ///< In `printed_`.
  };

  /// A state on the path in which something has been printed.
  struct Printed {
    Hash silent;
    std::vector<vm::Transcripts::Id> transcripts;
    std::optional<std::size_t> shadowed;
  };

  void step(Node& node);
  /// Looks at the state that the walk has just come to.
  void arrive(int preemptions);
  Walk::Fingerprint fingerprintAfterFolding();
  void push(StateId id, const Walk::Fingerprint& fingerprint, int preemptions);
  /// The last node's edge has led to a state that is known.
  void follow();
  /// False if the node has no choice left.
  bool advance(Node& node);
  void leave();
  void judge(const FairCycle& cycle);
  void resume();
  [[nodiscard]] Schedule schedule() const;
  void checkMemory() const;
  [[nodiscard]] std::size_t discoveries() const;
  /// Whether it is a helper's, and has come upon something that the leader has to see.
  [[nodiscard]] bool hasOutrun() const;
  /// Takes over the states that the others in the team have finished.
  void collect();

  Walk& walk_;
  Findings& findings_;
  Spins& spins_;
  std::optional<int> maxPreemptions_;
  Team* team_;
  std::size_t firstDiscoveries_ = discoveries();
  Findings::Scheduler scheduler_;
  tsl::robin_map<Hash, StateId, HashOfHash> seen_;
  Cycles cycles_;
  std::optional<Stubborn> stubborn_;
  std::vector<Stubborn::FutureId> futures_;  ///< By state, once it is finished.
  std::vector<Node> path_;
  std::vector<vm::Move> moves_;
  std::vector<Printed> printed_;
  tsl::robin_map<Hash, std::size_t, HashOfHash> printedOnPath_;
  std::size_t stepsTaken_ = 0;  ///< The nodes of the path whose edge the walk has gone along.
  bool hasBegun_ = false;
  bool wasBounded_ = false;
};

}  // namespace jmm::explorer
