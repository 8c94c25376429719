#pragma once

// The small language in which the oracles think. It is printed as .mj for jmmcheck and interpreted
// directly here, so the two sides share nothing but the text.

#include <cstdint>
#include <string>
#include <vector>

namespace oracle {

constexpr int kMaxThreads = 4;
constexpr int kFields = 3;    ///< x, y and z
constexpr int kElements = 2;  ///< of the array `cells`
constexpr int kMonitors = 2;
constexpr int kIntLocals = 3;          ///< r0, r1 and r2 in each thread
constexpr int kBoxLocal = kIntLocals;  ///< The local `p`, a reference.
/// Where the constructor of Box stores its argument in `final int f` and in `int g`.
constexpr int kFinalStoreLine = 5;
constexpr int kPlainStoreLine = 6;

enum class Mode : std::uint8_t { Plain, Opaque, Acquire, Release, Volatile };
enum class Fence : std::uint8_t { Full, Release, Acquire, StoreStore, LoadLoad };
enum class Declared : std::uint8_t { Plain, Volatile, Atomic };

struct Expression {
  enum class Kind : std::uint8_t { Constant, Local, Add, Xor, And, Or, Divide, Equal, NotEqual, Less };

  Kind kind = Kind::Constant;
  int number = 0;  ///< A constant's value or a local's index.
  std::vector<Expression> operands;
};

inline Expression constant(int value) { return {Expression::Kind::Constant, value, {}}; }
inline Expression local(int index) { return {Expression::Kind::Local, index, {}}; }
inline Expression binary(Expression::Kind kind, const Expression& left, const Expression& right) {
  return {kind, 0, {left, right}};
}

struct Place {
  /// x, y or z; cells[index]; the shared reference `box`; p.f; p.g
  enum class Kind : std::uint8_t { Field, Element, Box, FinalOfBox, PlainOfBox };

  Kind kind = Kind::Field;
  int field = 0;
  Expression index;
};

struct Statement {
  enum class Kind : std::uint8_t {
    Assign,  ///< target = value
    Load,    ///< target = place
    Store,   ///< place = value
    GetAndAdd,
    GetAndSet,
    CompareAndExchange,  ///< Gives the old value.
    CompareAndSet,       ///< Gives 1 or 0, as does the weak form.
    WeakCompareAndSet,
    New,  ///< p = new Box(value); never inside a loop.
    Fence,
    Join,
    Assert,
    If,            ///< if (value) body else rest
    Loop,          ///< for ever: body; leave if (value); rest
    Synchronized,  ///< body
  };

  Kind kind = Kind::Assign;
  int target = 0;  ///< The local that takes the result, the monitor, or the thread to join.
  Place place;
  Mode mode = Mode::Plain;  ///< For an atomic field; other places have the mode of their declaration.
  Expression value;
  Expression expected;
  Fence fence = Fence::Full;
  std::vector<Statement> body;
  std::vector<Statement> rest;
  int line = 0;  ///< Set by print().
};

using Block = std::vector<Statement>;

struct Program {
  std::vector<Declared> fields = std::vector<Declared>(kFields, Declared::Plain);
  bool volatileBox = false;
  std::vector<Block> threads;
  /// The outcome is the int locals of each thread, then x, y, z and the array.
  bool observesLocals = true;
  bool observesMemory = true;
  /// An initialiser tosses a coin that changes nothing, so the threads are started by another one.
  bool startedAtRunTime = false;
};

/// The program as a .mj file, one access to a line. Records the line in each statement.
std::string print(Program& program);

/// Calls `visit` with every statement, outer ones first.
template <class Visit>
void forEachStatement(const Block& block, const Visit& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    forEachStatement(statement.body, visit);
    forEachStatement(statement.rest, visit);
  }
}

template <class Predicate>
bool anyStatement(const Program& program, const Predicate& matches) {
  bool found = false;
  for (const Block& thread : program.threads) {
    forEachStatement(thread, [&](const Statement& statement) { found = found || matches(statement); });
  }
  return found;
}

}  // namespace oracle
