#pragma once

// A class with no test in it: how to make one, and the calls that its scenarios are built from.

#include <optional>
#include <string>
#include <vector>

#include "frontend/subject/outline.hpp"

namespace jmm::subject {

struct ClassOptions {
  std::vector<std::string> methods;                 ///< --methods; empty for all.
  std::vector<std::vector<std::string>> oneThread;  ///< One list for each --one-thread.
};

struct Invocation {
  Call call;           ///< Its arguments are Constants. Its receiver, unless it is static, is object 0.
  std::string text;    ///< As a report shows it: `put("a", 1)`, `new Ring(2)`.
  std::string source;  ///< As Java, for an object called `subject`: `subject.put("a", Integer.valueOf(1))`.
  /// Its place in ClassOptions::oneThread. Concurrent calls of one group are all made by one thread.
  std::optional<std::size_t> group;
};

struct LeftOut {
  std::string method;  ///< "forEach(Consumer)"
  std::string reason;  ///< "it needs an argument of type Consumer"
};

struct ClassPlan {
  /// Use the first that returns normally; if none does, throw `cannotConstruct`. It is empty if every call
  /// is static.
  std::vector<Invocation> constructors;
  /// The calls of one method are together, the one with the first constants first.
  std::vector<Invocation> calls;
  std::vector<LeftOut> leftOut;
  /// A class of a few lines that holds an instance and passes calls on. It compiles as it stands.
  std::string wrapper;
};

/// For a Subject of Kind::Class; pass its `owner`. Throws InputError, with the wrapper, if no instance or no
/// call can be made, and for a name in `options` that fits no method.
ClassPlan planClass(Outlines& outlines, const std::string& owner, const ClassOptions& options);

/// Throws that same error for a class whose constructors all fail. `reason` says how.
[[noreturn]] void cannotConstruct(const ClassOutline& owner, const ClassPlan& plan,
                                  const std::string& reason);

}  // namespace jmm::subject
