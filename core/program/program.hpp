#pragma once

// A flat concurrent program: fixed threads, fixed cells, no classes and no calls. Front ends make
// one; the checker and the native runner both start from it.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/program/instruction.hpp"
#include "core/result/label.hpp"
#include "core/result/target.hpp"

namespace jmm {

struct Cell {
  enum class Role : std::uint8_t {
    Data,
    /// Touched by Lock and Unlock alone.
    Monitor,
    /// The library's bookkeeping, such as a wait set. It takes no part in races or traces, and a
    /// store to it does not keep a round from being idle.
    Internal,
  };

  std::string name;  ///< As a user would say it: "x", "Helper.x", "cells[1]", "lock".
  Type type = Type::Int;
  Value initial = 0;  ///< The default, or what deterministic set-up code left before any thread started.
  Role role = Role::Data;
  bool isFinal = false;
  Span declaration;
};

/// Part of a text: `literal`, then the last value of `source`, if any, as Java prints a `type`.
struct Piece {
  std::string literal;
  std::optional<Register> source;
  Type type = Type::Int;
  /// A java.util.Formatter specifier such as "%5d" or "%.2f"; empty for String.valueOf.
  std::string format;
};

using Text = std::vector<Piece>;

struct Object {
  /// A reference to the object is this number. Every object has a cell, so that they all differ.
  CellId first;
  std::string className;
  /// How a string, a box, an enum constant or a class prints; other objects print as Class@id. Its
  /// registers become part of every raw outcome, so objects that are never shown should have none.
  std::optional<Text> text;
};

struct Thread {
  std::string name;
  Code code;
  bool runsFromStart = true;  ///< Otherwise it waits for its Start.
  bool daemon = false;        ///< Being stuck is no hang and no deadlock.
};

/// One place that prints. A thread's places are listed in program order.
struct Print {
  std::string thread;
  Register reached;  ///< Not 0 if the place was reached.
  Text text;         ///< With its line ends.
};

/// A column of the outcome table.
struct Column {
  std::string name;  ///< As written.
  Text text;
};

/// A register that is not 0 if a condition on the final state is true.
struct Condition {
  Register holds;
  std::string text;  ///< As written.
  Span span;
};

/// An `assert` statement in the user's files. No execution reaches one that has no register and is not
/// reached in set-up.
struct Assertion {
  Span span;
  bool reachedInSetUp = false;
  /// One for each thread that has a copy, and for the epilogue. It is set to 1 before the condition is
  /// tested.
  std::vector<Register> reached;
};

struct Program {
  Target target = Target::Java;
  std::vector<SourcePtr> sources;  ///< Every file that a Span names; the test's own comes first.
  std::vector<Cell> cells;         ///< Cell 0 stands for null and is never accessed.
  std::vector<Object> objects;     ///< Sorted by `first`.
  std::uint32_t registerCount = 0;
  std::vector<Thread> threads;
  /// Runs alone after an execution that ended normally, on the final memory: loading a cell twice
  /// gives one value. It has no Start or Join, and its fences and monitors do nothing.
  Code epilogue;

  std::vector<Column> columns;
  std::vector<Print> prints;
  std::optional<Condition> question;    ///< exists
  std::vector<Condition> requirements;  ///< A top-level assert; ~exists or forall.
  std::optional<Register> filter;       ///< Normal ends with 0 here are left out.
  std::vector<Assertion> assertions;    ///< In the order of the sources.
  Spelling spelling = Spelling::Named;
  std::vector<GradeRule> grades;  ///< For the two jcstress spellings.

  /// One sentence for each loop that was cut short. Any makes this another program than the user's.
  std::vector<std::string> shrunk;
  /// Remarks for the report, each a sentence.
  std::vector<std::string> notes;
};

template <class... Actions>
bool hasAny(const Code& code) {
  return std::ranges::any_of(
      code, [](const Instruction& one) { return (std::holds_alternative<Actions>(one.action) || ...); });
}

/// In a thread. The epilogue does not count.
template <class... Actions>
bool hasAny(const Program& program) {
  return std::ranges::any_of(program.threads, [](const Thread& one) { return hasAny<Actions...>(one.code); });
}

/// The threads' instructions that touch memory.
inline std::ptrdiff_t countAccesses(const Program& program) {
  std::ptrdiff_t accesses = 0;
  for (const Thread& thread : program.threads) {
    accesses += std::ranges::count_if(thread.code, [](const Instruction& one) {
      return std::holds_alternative<Load>(one.action) || std::holds_alternative<Store>(one.action) ||
             std::holds_alternative<Update>(one.action) || std::holds_alternative<Lock>(one.action);
    });
  }
  return accesses;
}

}  // namespace jmm
