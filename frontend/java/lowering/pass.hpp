#pragma once

// One lowering of the whole program, and how a kind of test asks for one.

#include <functional>
#include <map>
#include <tuple>

#include "frontend/java/lowering/flow.hpp"
#include "frontend/java/semantics/world.hpp"

namespace jmm::frontend {

class Evaluator;

/// What a test runs. Each function is called once in every pass.
struct Script {
  struct Root {
    std::string name;
    Span span;
    std::function<void(Evaluator&)> run;
    bool joinsEarlierRoots = false;
  };

  Test::Kind kind = Test::Kind::Threads;
  Span span;
  /// The fields of these classes are named without their class.
  std::vector<const Class*> homeClasses;
  /// Runs first, as the thread "main"; the roots start when it returns.
  std::function<void(Evaluator&)> main;
  std::vector<Root> roots;
  std::function<void(Evaluator&)> epilogue;
};

struct ThreadPlan {
  ObjectId key = 0;
  std::string name;
  Span span;
  bool daemon = false;
  bool runsFromStart = false;
  const Script::Root* root = nullptr;
  ObjectId object = 0;  ///< Its java.lang.Thread, if it has one.
  const ThreadPlan* parent = nullptr;
  Tick started = 0;
  State inherited;  ///< The parent's at that moment.
  Code code;
  std::optional<CellMap> finalMemory;  ///< If it can end normally.
};

struct PrintPlan {
  std::string thread;
  Term reached;
  Parts text;
};

struct Pass {
  World& world;
  const Script& script;
  const Bounds& bounds;
  Heap& heap;
  bool shrinks = false;

  std::deque<RegisterInfo> registers;
  std::deque<ThreadPlan> threads;  ///< The first is main.
  Code epilogue;
  std::vector<PrintPlan> prints;
  std::vector<std::pair<std::string, Parts>> columns;
  std::optional<Condition> question;
  std::vector<Condition> requirements;
  std::vector<std::string> shrunk;
  std::vector<std::string> notes;

  std::vector<Term> rootObjects;  ///< The Thread of each root, if the program asks for any.
  std::set<const Class*> initialisedInSetUp;
  std::set<const Class*> initialisedEarly;
  std::unordered_map<std::uint64_t, std::uint32_t> occurrences;
  std::size_t events = 0;
  std::size_t textBytes = 0;  ///< Of all the strings that it made.
  std::uint32_t modifications = 0;
  /// By file, line and column, the `assert` statements that were lowered. Their registers are the pass's.
  std::map<std::tuple<const SourceFile*, int, int>, Assertion> assertions;
  bool sawLongLoop = false;
  bool keepsMain = true;
};

/// Ends the lowering of a thread in a pass that is known to be stale.
struct Abandoned {};

/// Throws InputError and LimitReached.
Program lower(World& world, const Script& script, const Bounds& bounds);

/// Numbers what the last pass made, and leaves out what nothing uses.
Program assemble(Pass& pass);

}  // namespace jmm::frontend
