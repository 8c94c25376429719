#pragma once

// Where a program's registers and cells live in the native harness.

#include <map>
#include <set>
#include <vector>

#include "core/program/outcome_reader.hpp"

namespace jmm::runner {

/// Cells from `first` up to `end`.
struct CellRange {
  Value first;
  Value end;
};

/// What it takes to repeat one round.
struct RoundPlan {
  /// The registers that it writes and whose earlier value matters, each with the word that keeps that.
  std::vector<std::pair<Register, std::size_t>> saved;
  std::vector<CellRange> fresh;  ///< The objects made in it, sorted and merged.
  /// If not 0, the word that tells whether it has started a thread or published a fresh object.
  std::size_t committed = 0;

  [[nodiscard]] bool isFresh(CellId cell) const;
};

/// A thread's frame. Word 0 is its state; a register that is not listed is a C++ local.
struct Frame {
  std::size_t size = 1;
  std::map<Register, std::size_t> words;
  std::set<Register> locals;
  std::map<LabelId, RoundPlan> rounds;
  std::size_t overrun = 0;  ///< As in the harness's ThreadTable.
  bool linked = false;      ///< Another thread starts or joins it.
  std::size_t offset = 0;   ///< Of the first instance's frame, in words.
};

struct Storage {
  std::vector<Frame> frames;               ///< One for each thread, and then the epilogue's.
  std::map<Register, std::size_t> owners;  ///< The frame of each register that some code writes.
  std::set<CellId> accessed;
  /// By cell. It is 32 for an int that shares no access with another type, so that `lock xadd` and
  /// `ldadd` wrap as Java does; any other cell holds a whole Value.
  std::vector<int> bits;
  std::size_t capacity = 0;  ///< Instances in a batch.
  std::size_t frameWords = 0;

  [[nodiscard]] int bitsAt(const Address& address) const;
};

Storage planStorage(const Program& program, const OutcomeReader& reader);

/// A thread's code, or for the number after the last thread the epilogue.
const Code& codeOf(const Program& program, std::size_t thread);

/// Whether the harness may stop a thread before this instruction.
bool canStopBefore(const Action& action);

/// Whether a thread can fail or be stuck at this instruction.
bool canEndAt(const Action& action);

/// Whether the RoundEnd at `place` is the last before the unrolling bound, and may find that its loop
/// goes on for ever although locals change.
bool canOverrun(const Code& code, std::size_t place);

}  // namespace jmm::runner
