#pragma once

// The state of one unfolding. unfold.cpp has the threads and their control flow, accesses.cpp memory
// and monitors, and rounds.cpp the loops that may be idle.

#include <memory>
#include <set>

#include "checker/solver/events/paths.hpp"
#include "checker/solver/events/unfold.hpp"
#include "core/program/mapping.hpp"

namespace jmm::checker {

class ThreadUnfolder;

/// What the threads of one program share.
struct Unfolding {
  const Program& program;
  const UnfoldOptions& options;
  const Hints& hints;
  const Deadline& deadline;

  EventGraph graph;
  std::vector<BitSet> before;   ///< By event: those that may precede it in its thread.
  std::vector<BitSet> certain;  ///< By event: the guards that hold if it runs.
  std::vector<std::unique_ptr<ThreadUnfolder>> threads;  ///< Null until begun.
  std::vector<ThreadUnfolder*> owners;                   ///< By register: the thread that assigns it.
  std::set<ThreadId> joined;
  std::set<CellId> tearing;
  std::vector<std::pair<EventId, std::vector<CellId>>> freezes;

  /// The location that carries a thread's start (kStart) or its end (kJoin).
  [[nodiscard]] CellId signalOf(ThreadId thread, Tags which) const;
  [[nodiscard]] Cell::Role roleOf(const Event& event) const;
  TermId isOneOf(TermId address, const std::vector<CellId>& cells);
  /// The last value of whichever of `cells` the address names.
  TermId finalValue(TermId address, const std::vector<CellId>& cells);
  void run(ThreadId thread, TermId guard, const BitSet& known);
};

class ThreadUnfolder {
 public:
  /// The thread after the last is the epilogue.
  ThreadUnfolder(Unfolding& shared, ThreadId thread, TermId guard, const BitSet& known);

  void run();
  /// A register's last value; with `endedNormally`, given that the thread was not stopped.
  TermId lastValue(Register source, bool endedNormally);

 private:
  /// An access's place, as far as it is known.
  struct Place {
    TermId address;
    std::vector<CellId> cells;
    Binding dependencies;
  };

  struct OpenRound {
    std::uint32_t start;
    std::size_t firstEvent;
    std::size_t firstChoice;
    std::size_t firstAllocation;
    std::size_t firstChange;
  };

  [[nodiscard]] Site site() const { return {{thread_, at_}, passes_}; }
  [[nodiscard]] bool isEpilogue() const { return index(thread_) == program_.threads.size(); }
  [[nodiscard]] Variable controlVariable() const { return program_.registerCount; }
  [[nodiscard]] Variable reservationVariable() const { return program_.registerCount + 1; }
  /// The epilogue keeps memory in variables.
  [[nodiscard]] Variable cellVariable(CellId cell) const { return program_.registerCount + 2 + index(cell); }

  // unfold.cpp
  BindingPtr initialValue(Variable variable);
  BindingPtr read(const Operand& operand);
  void assign(Register target, Binding binding);
  /// Gives what follows a control dependency on it.
  void dependOn(const Binding& tested);
  void runRange(std::uint32_t begin, std::uint32_t end);
  void halt(TermId condition, std::vector<CellId> awaited = {});
  void recordStandstill(BlockId block, std::vector<CellId> awaited);
  void execute(const Compute& compute);
  void execute(const Select& select);
  void execute(const Choose& choose);
  void execute(const Start& start);
  void execute(const Join& join);
  void execute(const Label& label);
  void execute(const Jump& jump);
  void execute(const Fail& fail);
  void execute(const Cut& cut);

  // accesses.cpp
  EventId addEvent(Event event, TermId condition = kTrue);
  void addFences(const std::vector<FenceKind>& kinds, TermId condition = kTrue);
  /// The mapping's row for an access that is no instruction of the program.
  [[nodiscard]] const Sequence& sequenceOf(Operation operation) const;
  /// Writes or reads the start or the end of `thread`.
  void addSignal(ThreadId thread, Tags tags);
  void link(Base base, const Dependencies& reads, EventId to);
  [[nodiscard]] Tags tagsOf(Tags direction, Mode mode) const;
  Place locate(const Address& address);
  EventId addAccess(const Place& place, Event event, TermId condition = kTrue);
  std::pair<EventId, Binding> addRead(const Place& place, Tags tags);
  EventId addWrite(const Place& place, Tags tags, const Binding& value, TermId condition = kTrue);
  /// Links the two halves of an Update or a Lock.
  void pairUp(EventId read, EventId write, bool exclusive, std::optional<Base> kind);
  void addUnlock(const Place& place, Mode mode, TermId condition);
  TermId loadAlone(const Place& place);
  void storeAlone(const Place& place, TermId value, TermId condition);
  void storeExclusive(const Store& store, const Place& place);
  Binding resultOfCompare(const Binding& old, const Binding& expected, TermId success);
  void execute(const Load& load);
  void execute(const Store& store);
  void execute(const Update& update);
  void execute(const Fence& fence);
  void execute(const Freeze& freeze);
  void execute(const Lock& lock);
  void execute(const Unlock& unlock);

  // rounds.cpp
  void recordChange(const Place& place, TermId changes);
  TermId isOlderThan(const OpenRound& round, TermId address, const std::vector<CellId>& cells);
  TermId changedIn(const OpenRound& round);
  void stayIn(const OpenRound& round, const RoundEnd& end, TermId condition);
  void releaseWhileStuck(const OpenRound& round, TermId stuck);
  [[nodiscard]] bool mayRace(const OpenRound& round) const;
  void execute(const Allocate& allocate);
  void execute(const RoundStart& start);
  void execute(const RoundEnd& end);

  struct Change {
    TermId happens;
    TermId address;
    std::vector<CellId> cells;  ///< None for the start of a thread.
  };

  Unfolding& shared_;
  const Program& program_;
  EventGraph& graph_;
  Terms& terms_;
  ThreadId thread_;
  const Code& code_;
  Paths paths_;
  std::uint32_t at_ = 0;
  std::uint64_t passes_ = 0;

  std::map<LabelId, std::vector<Edge>> jumps_;
  std::vector<Edge> failed_;
  std::vector<Edge> stopped_;
  std::optional<BlockId> normalEnd_;
  std::optional<BlockId> anyEnd_;
  BitSet certainAtEnd_;

  // What the thread has done so far, in program order, for its rounds to look back on.
  std::vector<EventId> events_;
  std::vector<TermId> spuriousChoices_;
  std::vector<Allocate> allocations_;
  std::vector<Change> changes_;
  std::map<LabelId, OpenRound> rounds_;
  std::set<LabelId> repeating_;
};

}  // namespace jmm::checker
