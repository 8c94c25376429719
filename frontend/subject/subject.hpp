#pragma once

// A Java test as data: which calls are made, in which threads, and what is read afterwards. The solver, the
// explorer and the JVM run each carry out the same Subject:
//
//   1. The thread "main" initialises `classes` and makes the calls in `main`.
//   2. All `threads` are started together.
//   3. Once every thread has ended normally, the calls in `after` are made, and then the columns and the
//      conditions are evaluated.
//
// Classes have their internal names ("java/util/Map$Entry"), and access rights are not checked.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/result/grading.hpp"
#include "core/result/source.hpp"

namespace jmm::subject {

/// A field or a method of the class that declares it.
struct Member {
  std::string owner;
  std::string name;
  std::string descriptor;

  bool operator==(const Member&) const = default;
};

struct Constant {
  enum class Kind : std::uint8_t {
    Primitive,   ///< `bits`; a float's or a double's are those of IEEE 754
    Box,         ///< What `valueOf` gives for that primitive
    String,      ///< `text`, interned
    Enum,        ///< The static field `text` of the class `descriptor`
    Class,       ///< The Class object of `descriptor`
    EmptyArray,  ///< A new array of the type `descriptor`
    Null,
  };

  Kind kind = Kind::Null;
  std::string descriptor;  ///< For a box, the letter of its primitive.
  std::int64_t bits = 0;
  std::string text;

  bool operator==(const Constant&) const = default;
};

/// What a constructor in Subject::main made. They count from 0, in the order of those calls.
enum class ObjectId : std::uint32_t {};
/// The Thread of an entry of Subject::threads.
enum class ActorId : std::uint32_t {};

using Argument = std::variant<Constant, ObjectId, ActorId>;

/// A method "<init>" makes a new object. A call with a receiver is dispatched on it; any other is static.
struct Call {
  Member method;
  std::optional<ObjectId> receiver;
  std::vector<Argument> arguments;
  Span span;  ///< The method's first line, if its source is known.
  /// The call fails unless it throws an instance of this class.
  std::optional<std::string> expected;
  /// The seconds after which JUnit would fail the call.
  std::optional<double> timeout;
  bool tearsDown = false;  ///< It is made even after an abort; see Subject::aborts.

  [[nodiscard]] bool constructs() const { return method.name == "<init>"; }
};

/// It initialises no class.
struct FieldRead {
  Member field;
  std::optional<ObjectId> object;  ///< None for a static field.
};

struct Actor {
  std::string name;
  Call body;
  /// A static field that must hold this actor's Thread, from before `classes` are initialised.
  std::optional<Member> handle;
};

/// Its value is spelled as by String.valueOf. If it calls the same method as a requirement, the call is made
/// once for both.
struct Column {
  std::string name;
  std::variant<FieldRead, Call> value;
};

struct Condition {
  Call holds;        ///< Returns a boolean. Its span is the condition's.
  std::string text;  ///< A row that fails a requirement has the remark "breaks " and this.
};

enum class Kind : std::uint8_t {
  Threads,
  /// What it prints is left out. A row is its columns' values, joined by ", ", and is graded.
  Jcstress,
  /// jcstress's other mode, with no columns. The row is STALE if a thread hangs or is blocked for ever, else
  /// ERROR if the body of an actor threw an Exception (which is no violation by itself), else TERMINATED.
  /// spellLabel takes that as the outcome's one value.
  Termination,
  Junit,
  Main,
  Class,  ///< A class with no test in it; see scenarios.hpp.
};

struct Subject {
  Kind kind = Kind::Threads;
  std::string name;   ///< What --test takes.
  std::string owner;  ///< The class that holds the test.
  Span span;

  std::vector<std::string> classes;
  std::vector<Call> main;
  std::vector<Actor> threads;
  std::vector<Call> after;

  std::vector<Column> columns;
  std::optional<Condition> question;  ///< That of --why, else the file's `exists`.
  std::vector<Condition> requirements;
  std::vector<GradeRule> grades;

  /// An instance of one of these classes, thrown by a call in `main`, is a failed assumption and no
  /// violation. Of the remaining calls, only those that tear down and have their receiver are then made.
  std::vector<std::string> aborts;
  std::optional<std::string> skipped;  ///< Why JUnit would not run it. It then has no calls.
};

}  // namespace jmm::subject
