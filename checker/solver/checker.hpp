#pragma once

// The checker's public face: a test and some models in, every outcome under each out.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/program/test.hpp"
#include "core/result/result.hpp"

namespace jmm::checker {

/// A parsed .cat model. It never changes, so threads may share it.
struct Model;
using ModelPtr = std::shared_ptr<const Model>;

struct ModelOptions {
  /// The mapping that a user's model judges a Java test under. A litmus test brings its own.
  std::optional<Target> target;
  std::vector<std::string> variants;     ///< The names that `if "variant"` finds true.
  std::vector<std::string> includePath;  ///< Searched by `include`, after the including file's folder.
};

/// The name of a built-in model, or the path of a .cat file. Throws InputError.
ModelPtr loadModel(std::string_view nameOrPath, const ModelOptions& options = {});

/// The short cuts of the search. None changes a result, which tests show by switching each off.
struct Optimisations {
  bool pruneRelations = true;      ///< Drop rf and co edges that the model is seen to forbid.
  bool oneHotValues = true;        ///< Otherwise every integer is a vector of bits.
  bool replayValues = true;        ///< Compute values that have very many possibilities outside the solver.
  bool sumCounters = true;         ///< Add up a counter that loses no update, instead of trying each order.
  bool orderTwins = true;          ///< Order identical threads.
  bool provenLocks = true;         ///< Leave out "blocked for ever" where no holder can get stuck.
  bool exploreStates = true;       ///< Where threads only interleave, first find what can happen at all.
  bool exploreCommitments = true;  ///< Before justifying, find the values that commitments can lead to.
  bool raceFreeIsSc = true;        ///< Answer the other built-in models with sc for race-free programs.
};

struct CheckOptions {
  Bounds bounds;
  bool failOnRace = false;
  /// For a Java test that could be violated, where jmm is not among the models: give it a short try.
  bool addJavaVerdict = false;
  Witnesses witnesses = Witnesses::None;
  Optimisations optimisations;
};

/// Throws InputError if the test cannot be lowered or a model does not fit it. Limits and the
/// time-out become gaps in the result. Several threads may call it at once.
TestResult check(const Test& test, const std::vector<ModelPtr>& models, const CheckOptions& options);

/// Whether some execution of a program with no loop ends normally and satisfies its question. Under a model
/// with a causality rule, only executions that need no justifying count. Throws LimitReached.
bool allowsQuestion(const Program& program, const Model& model, const Deadline& deadline);

/// The version of the Z3 library in use.
std::string solverVersion();

}  // namespace jmm::checker
