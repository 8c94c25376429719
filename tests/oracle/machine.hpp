#pragma once

// The operational oracle: every state of an interleaving machine, with or without x86's store buffers.

#include <cstring>
#include <string_view>

#include "stepper.hpp"

namespace oracle {

struct Transition {
  int to = 0;
  /// A thread, or kMaxThreads + t for the buffer of thread t. Fairness is owed to each.
  int process = 0;
  /// With buffers, a Write is the moment at which it reaches memory, and entering the buffer is a Done.
  Action action;
  Word seen = 0;
  bool stored = false;    ///< Memory was written...
  bool changed = false;   ///< ...with a new value.
  bool spurious = false;  ///< A weak compare-and-set failed for no reason.

  [[nodiscard]] int thread() const { return process % kMaxThreads; }
};

struct StateGraph {
  std::vector<std::vector<Transition>> transitions;  ///< By state; 0 is the first.
  std::vector<std::string> outcomeAt;                ///< By state; empty unless an execution can stay there.
  Outcomes outcomes;
  /// Some loop can go on changing memory, so no bound on its rounds covers every execution.
  bool unbounded = false;
  /// A spin filled its buffer with more copies of a store than were kept, so it may be unbounded too.
  bool droppedStores = false;
};

enum class Buffers : std::uint8_t { None, PerThread };

/// Throws TooLarge.
StateGraph explore(const Program& program, Buffers buffers);

/// Hash and equality for plain structs without padding.
struct ByBytes {
  template <class T>
  std::size_t operator()(const T& value) const {
    static_assert(std::has_unique_object_representations_v<T>);
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value});
  }
  template <class T>
  bool operator()(const T& a, const T& b) const {
    return std::memcmp(&a, &b, sizeof a) == 0;
  }
};

}  // namespace oracle
