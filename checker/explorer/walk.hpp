#pragma once

// One path through a program's states, which can be extended by a step and cut back. It watches the machine's
// shared accesses, and keeps what they teach until `learn`.

#include <functional>
#include <memory>
#include <vector>

#include "checker/explorer/additions.hpp"
#include "checker/explorer/conflicts.hpp"
#include "checker/explorer/races.hpp"
#include "checker/explorer/weak/knowledge.hpp"
#include "checker/vm/machine.hpp"
#include "core/result/source.hpp"

namespace jmm::explorer {

struct Choice {
  vm::Move move;
  std::uint32_t option = 0;
};

/// The steps from the first state. It is valid until the walk next learns something.
struct Schedule {
  std::vector<Choice> choices;
  bool isRestless = false;    ///< See Walk::step.
  std::size_t cycleFrom = 0;  ///< If not 0, the steps from this one on, counting from 1, repeat for ever.
};

class Walk final : private vm::Observer {
 public:
  struct Mark {
    vm::Machine::Mark machine;
    AccessLog::Mark log;
    Envelope::Mark envelope;
  };

  struct Fingerprint {
    Hash silent;  ///< Without the transcripts.
    Hash whole;
    bool hasTranscripts = false;
  };

  /// What has to happen before a thread that waits, or has not begun, can go on.
  struct Waking {
    Bit gate = kNoBit;
    Bit interrupt = kNoBit;
    std::optional<std::size_t> holder;  ///< Its gate stays shut until this thread moves.
    bool isForLock = false;  ///< And for nothing else, so that an addition under that lock is nothing to it.
    bool needsAll = false;   ///< Any thread may matter.
  };

  /// Runs the launched machine for as long as it is alone. That is the first state.
  Walk(vm::Machine& machine, bool reduces, const Deadline& deadline);

  [[nodiscard]] vm::Machine& machine() { return machine_; }
  [[nodiscard]] vm::Runtime& runtime() { return vm_; }
  [[nodiscard]] const Deadline& deadline() const { return deadline_; }
  [[nodiscard]] const Races& races() const { return races_; }

  [[nodiscard]] Mark mark() {
    return {machine_.mark(), log_.mark(), envelope_ ? envelope_->mark() : Envelope::Mark{}};
  }
  void undo(const Mark& mark);
  void rewind() { undo(first_); }

  /// Runtime::turn then describes the step. A thread that is seen to loop by itself is stopped, and so is one
  /// that has run for long: for very long, unless `isRestless`. Throws LimitReached at the deadline.
  void step(Choice choice, bool isRestless);
  /// What the last step touched, and what it closed.
  [[nodiscard]] const Footprint& touched() const { return additions_.touched(); }
  [[nodiscard]] const Footprint& closed() const { return conflicts_.closed(); }
  Waking wakingOf(std::size_t thread);
  [[nodiscard]] bool allowsStubbornSets() const;
  /// In any state so far.
  [[nodiscard]] std::size_t mostThreads() const { return mostThreads_; }
  [[nodiscard]] Fingerprint fingerprint();
  [[nodiscard]] Fingerprint withTranscripts(Hash silent) const;
  /// Whether the thread waits for others to end, in a join or for a pool.
  [[nodiscard]] bool awaitsThreads(std::size_t thread) const;

  [[nodiscard]] std::vector<vm::Transcripts::Id> transcripts() const;
  /// The machine has come round to a state with these transcripts.
  void foldTranscripts(const std::vector<vm::Transcripts::Id>& before);
  void setTranscripts(const std::vector<vm::Transcripts::Id>& all);

  /// Whether the last step ran on a machine that was too simple for it, so that the path must be given up.
  [[nodiscard]] bool isSpoilt() const { return isSpoilt_; }
  void notice(vm::Habit habit);
  /// Whether paths may have been missed since the last `learn`.
  [[nodiscard]] bool hasNews() const;
  /// Grows with all else that a path can leave behind.
  [[nodiscard]] std::size_t discoveries() const;
  /// Goes back to the first state, which changes.
  void learn();

  /// Runs `work` with a second to spare, even past the deadline. It is given up if that is not enough.
  void allowingTime(const std::function<void()>& work);

  /// From the first state on, memory is the envelope of a model with that guarantee. With none, threads
  /// interleave.
  void setGuarantee(std::optional<Guarantee> guarantee);
  [[nodiscard]] bool isWeak() const { return envelope_.has_value(); }
  [[nodiscard]] bool isOnHardware() const { return log_.isOnHardware(); }
  /// Whether a read on this path has taken a value that nobody has written yet.
  [[nodiscard]] bool owes() const { return envelope_ && envelope_->owes(); }
  [[nodiscard]] std::uint64_t staleReads() const { return envelope_ ? envelope_->staleReads() : 0; }
  /// The shared ones on this path.
  [[nodiscard]] Time accesses() const { return log_.now(); }
  /// Until the guarantee changes, paths that differ in where they read stale values lead to different states.
  void separateStalePaths() { separatesPaths_ = true; }
  [[nodiscard]] bool hasMissedReference() const {
    return envelope_ && envelope_->promises().hasMissedReference();
  }

  /// A measure of time that is the same in every run. A second is about kWorkInSecond.
  [[nodiscard]] std::uint64_t work() const {
    return vm_.turn.ticks + overhead_ + (envelope_ ? envelope_->work() : 0);
  }
  static constexpr std::uint64_t kWorkInSecond = 40'000'000;
  [[nodiscard]] std::size_t bytes() const { return vm_.heap.bytes() + vm_.threads.bytes() + log_.bytes(); }

  struct Hooks {
    std::function<void(const Event&, vm::Slot)> onEvent;
    std::function<void(vm::Fence)> onFence;
    std::function<void(vm::Ref, const vm::Class&)> onFreeze;
    std::function<void(const Span&, std::string)> onRemark;
    std::function<void(const vm::Access&, bool)> onOverheard;
  };

  /// While it lives, the hooks are told what the steps do.
  class Watch {
   public:
    Watch(Walk& walk, Hooks hooks) : walk_(walk) {
      walk_.hooks_ = std::move(hooks);
      walk_.vm_.memory.overhear(walk_.hooks_.onOverheard != nullptr);
    }
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() {
      walk_.hooks_ = {};
      walk_.vm_.memory.overhear(false);
    }

   private:
    Walk& walk_;
  };

  /// For whoever drives the program to put a line of its own into a trace.
  [[nodiscard]] const Hooks& hooks() const { return hooks_; }

 private:
  bool needsOwnStep(const vm::Access& access, bool onlyWrites) override;
  vm::Slot read(const vm::Access& access, vm::Slot latest) override;
  void write(const vm::Access& access, vm::Slot value) override;
  void attempt(const vm::Thread& thread, vm::Cell cell) override;
  void touch(vm::Ref object, vm::Cell cell, bool writes) override;
  void overhear(const vm::Access& access, bool writes) override { hooks_.onOverheard(access, writes); }
  void fence(vm::Fence kind) override;
  void freeze(vm::Ref object, const vm::Class& holder) override;

  /// Whether the next access belongs with the last; see vm::Grouping.
  [[nodiscard]] bool followsLeader() const {
    return vm_.turn.isInGroup && vm_.turn.thread->top().group == leader_.group;
  }
  Event eventOf(const vm::Access& access, bool writes);
  void record(Event& event, vm::Slot value);
  /// Runs the thread whose turn it is to the end of its step.
  void run(std::uint64_t maxTicks);
  /// Runs on for up to that many ticks. Switch if the state comes round; Tired if not.
  vm::Stop seekLoop(std::uint64_t ticks);

  vm::Machine& machine_;
  vm::Runtime& vm_;
  Deadline deadline_;
  AccessLog log_;
  Conflicts conflicts_;
  Races races_;
  CellBits bits_;
  Additions additions_;
  /// The first access of the group that the last one was in.
  struct {
    std::uint64_t context;
    bool isHead;
    std::uint16_t group;
  } leader_{};
  Fingerprinter fingerprinter_;
  std::optional<Envelope> envelope_;
  std::optional<KnowledgeHasher> knowledge_;
  Hooks hooks_;
  Mark first_{};
  bool isSpoilt_ = false;
  bool separatesPaths_ = false;
  bool reduces_;
  std::size_t mostThreads_ = 1;
  std::uint64_t overhead_ = 0;
  std::uint64_t nextCheck_ = 0;
};

}  // namespace jmm::explorer
