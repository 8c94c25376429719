#pragma once

// The parts of one machine, for the interpreter and the natives to work on.

#include <functional>
#include <optional>
#include <set>
#include <string>

#include "checker/vm/initialisation.hpp"
#include "checker/vm/linker.hpp"
#include "checker/vm/settings.hpp"
#include "checker/vm/transcripts.hpp"

namespace jmm::vm {

/// The cells of an old object that holds what belongs to no thread.
/// kHalted is the index plus one of the only thread that may still run, and -1 once that has finished too.
enum World : std::uint8_t { kUnreadErrors = kHeaderCells, kHalted, kNextThreadId, kFullFence };

/// What a verdict may have come to rest on.
enum class Reliance : std::uint8_t {
  Processors,
  Hashes,
  Clock,
  Draws,
  VirtualThreads,
  WeakReferences,
  Host,
  Pools,
  ReadWriteLocks
};

/// Where the machine first took one of many courses that a JVM may take. A search that comes there is no
/// proof.
struct Guesses {
  std::optional<Site> steered;   ///< The user's code, by the clock or a wide random draw.
  std::optional<Site> overflow;  ///< Of the stack, whose depth no specification fixes.
};

struct Runtime {
  Runtime(const classfile::ClassPath& path, Settings chosen);

  /// Adds to the running thread's transcript, in its name unless the entry has another.
  void record(Entry entry);
  [[nodiscard]] Transcripts::Id transcriptOf(const Thread& thread) const {
    return static_cast<Transcripts::Id>(heap[thread.control + kTranscript]);
  }
  [[nodiscard]] std::string nameOf(const Thread& thread) const;
  /// The user's line that the thread is at, or else the one that led to its start, or else its innermost.
  [[nodiscard]] Site siteOf(const Thread& thread) const;
  /// The thread that has the lock which this one waits for, or whose end it waits for.
  [[nodiscard]] std::optional<std::size_t> holderOf(const Thread& thread) const;
  /// Notes a reliance of the program's, not of the JDK's start-up.
  void relyOn(Reliance what) {
    if (isBooted) reliances.insert(what);
  }

  Settings settings;
  Classes classes;
  Heap heap;
  Turn turn;
  Habits habits;
  Threads threads;
  Memory memory;
  Objects objects;
  Waits waits;
  Initialisation initialisation;
  Adapters adapters;
  Tallies tallies;
  Linker linker;
  Transcripts transcripts;
  Ref world;
  /// Those of a ReentrantLock's synchronizer.
  struct {
    const Field* count;
    const Field* owner;
    const Class* unfair;
  } lockFields;
  bool isBooted = false;
  /// Set once a value needs following through the code outside the JDK; see steering.hpp.
  bool inspectsProgram = false;
  Guesses guesses;
  std::set<Reliance> reliances;
  std::function<void(Call&)> scenarios;  ///< Serves the natives of Scenarios.java.
};

}  // namespace jmm::vm
