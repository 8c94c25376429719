#pragma once

// One small change to the source. A repair is a set of them.

#include <optional>
#include <string>
#include <vector>

#include "repair/patch.hpp"

namespace jmm::repair {

/// One name in a declaration such as `static int a, b;`, which is split if its names come to differ.
struct DeclaredName {
  Span declaration;
  Span type;
  std::vector<Span> declarators;
  std::size_t place;
};

struct Change {
  /// Cheapest first. The last three are alternative ways to lock the same accesses.
  enum class Kind : std::uint8_t { Final, Volatile, ReadOnce, Fence, LockMethod, LockStatement, LockRange };

  Kind kind;
  /// What follows the verb in a description: "helper", "add()", "a fullFence before line 4".
  std::string subject;
  std::vector<Edit> edits;
  std::optional<Edit> prerequisite;   ///< Made once for all the changes that name it.
  std::optional<DeclaredName> field;  ///< For Final and Volatile, which have no edits of their own.
  /// Changes that might do in its place, cheapest first.
  std::vector<Change> weaker;
};

using ChangeSet = std::vector<const Change*>;

/// Normalised; nothing if the changes get in each other's way.
std::optional<std::vector<Edit>> editsOf(const ChangeSet& changes);

/// "make x and y volatile; synchronize add()"
std::string describe(const ChangeSet& changes);

}  // namespace jmm::repair
