#pragma once

// What a front end makes of a file: tests that can be lowered to a Program at any bound.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/program/program.hpp"
#include "core/result/errors.hpp"

namespace jmm {

struct Bounds {
  /// The rounds with effects that a loop may complete, and the depth of a recursion, before a Cut.
  int unroll = 8;
  /// The rounds that a shrunk loop runs; 0 shrinks nothing.
  int shrink = 2;
  Deadline deadline;
};

/// Throws InputError for what is not supported and LimitReached for what is too large.
using Lowering = std::function<Program(const Bounds&)>;

/// The final condition of a litmus test. Its proposition is the Program's question; for Forall and
/// NotExists a requirement goes with it.
struct HerdCondition {
  enum class Quantifier : std::uint8_t { Exists, NotExists, Forall };
  Quantifier quantifier;
  std::string text;  ///< The whole condition, as herd7 prints it.
};

struct Test {
  enum class Kind : std::uint8_t { Threads, Main, Jcstress, Class, Litmus, Junit };

  Kind kind = Kind::Threads;
  std::string
      name;  ///< The file's stem, or among several Outer.Inner or Class.method, or a litmus test's own name.
  SourcePtr source;
  Target target = Target::Java;
  Lowering lower;
  std::optional<HerdCondition> herd;
};

struct LoadOptions {
  std::vector<std::string> sourcePath;
  std::vector<SourcePtr> edited;  ///< Each stands in for the file on disk that has its path.
  /// The condition of --why, in the file's own language. It replaces the file's question.
  std::optional<std::string> question;
  Deadline deadline;
  double stallSeconds = 1;  ///< A time-out of at most this may pass at any moment.
  /// Whether the class with this internal name is on the class path, where only the explorer can use it.
  std::function<bool(const std::string&)> isOnClassPath;
};

}  // namespace jmm
