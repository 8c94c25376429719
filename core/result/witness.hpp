#pragma once

// One execution, and one reason why there is none, in the user's own variables and lines.

#include <optional>
#include <string>
#include <vector>

#include "core/result/ids.hpp"
#include "core/result/outcome.hpp"
#include "core/result/source.hpp"
#include "core/result/target.hpp"

namespace jmm {

struct Step {
  enum class Kind : std::uint8_t {
    Initial,  ///< A variable's first value. It has no thread.
    Read,
    Write,
    Lock,
    Unlock,  ///< Under tso, it stands where its store leaves the buffer.
    Fence,
    Freeze,
    Start,  ///< `variable` names the other thread, as it does for Join.
    Begin,
    Finish,
    Join,
    Call,  ///< Into a library. `value` says it all: "queue.poll() returned null".
  };

  Kind kind;
  std::size_t thread = 0;  ///< Its place in Witness::threads.
  Span span;
  std::string variable;
  CellId cell{};      ///< Tells apart variables with one name.
  std::string value;  ///< As Java prints it.
  std::int64_t bits = 0;
  std::string how;           ///< The access mode, or under a hardware model the instruction.
  bool atomic = false;       ///< Half of a read-modify-write; the write is the step after the read.
  bool repeats = false;      ///< Part of a round that goes on for ever.
  bool internal = false;     ///< The library's bookkeeping, which a trace leaves out.
  std::size_t position = 0;  ///< Its place in its thread's program order.
  std::optional<std::size_t> readsFrom;   ///< The step whose value it sees.
  std::optional<std::size_t> overwrites;  ///< For a write, the one just before it in coherence order.
};

struct Witness {
  std::string model;
  Outcome outcome;
  Target target = Target::Java;
  std::vector<SourcePtr> sources;
  std::vector<std::string> threads;
  /// In the order in which they take effect, initial values first. Under sc that is an interleaving.
  /// Under tso a Write, a Start and a Finish stand where they leave the store buffer, and the other
  /// steps of a thread keep their program order.
  std::vector<Step> steps;
  /// Sentences: what was reordered or read stale, who holds and who waits, what a loop keeps reading.
  std::vector<std::string> remarks;
};

/// The executions that an engine is asked for.
enum class Witnesses : std::uint8_t {
  None,
  /// For each way of going wrong, one from the strongest model that shows it.
  Violations,
  /// Those, and one for each of the first outcomes from the strongest model that shows it.
  Outcomes,
  /// Under each model, one that satisfies the question or else a Refutation.
  Question,
};

/// A cycle that a model forbids. Edge i leads from step i to the next, and the last to the first.
struct Cycle {
  std::string axiom;
  std::vector<std::string> threads;
  std::vector<Step> steps;
  std::vector<std::string> edges;  ///< Each named by its rule.
};

/// Why a model has no execution that satisfies the question.
struct Refutation {
  std::vector<SourcePtr> sources;
  std::vector<Cycle> cycles;  ///< Every way of getting there closes one of these...
  std::string remark;         ///< ...except as this says.
};

}  // namespace jmm
