#pragma once

// Choosing a method (JLS 15.12.2) and inferring its type arguments. Inference is one pass over the
// arguments, the expected type and the lambdas' results; a variable that it leaves open becomes Any.

#include <utility>
#include <vector>

#include "frontend/java/semantics/typing/conversions.hpp"
#include "frontend/java/semantics/typing/names.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/subtrees.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

/// A lambda or a method reference has no node until the method that takes it is chosen.
struct Argument {
  const ast::Expression* syntax = nullptr;
  const Node* node = nullptr;
};

struct Invocation {
  std::vector<Method*> candidates;
  JavaType receiver;
  std::vector<Argument> arguments;
  ast::Word name;
  const JavaType* expected = nullptr;
  std::vector<JavaType> typeArguments;
  bool diamond = false;
};

struct Resolved {
  Method* method = nullptr;
  Nodes arguments;
  JavaType result;
};

class Overloads : TyperPart {
 public:
  Overloads(const TyperPart& common, Subtrees& subtrees, Conversions& conversions, Scopes& scopes,
            Names& names)
      : TyperPart(common), subtrees_(subtrees), conversions_(conversions), scopes_(scopes), names_(names) {}

  /// Types the operands of a call, but for lambdas. The invocation has its candidates.
  std::vector<Argument> arguments(const ast::Expression& syntax, const Invocation& invocation);
  /// With `spread`, the method's last parameter takes the remaining arguments.
  bool applies(Method* method, const Invocation& invocation, Phase phase, bool spread);
  /// The method, and whether it is spread.
  std::pair<Method*, bool> choose(const Invocation& invocation);
  /// Chooses the method, types the lambdas and converts the arguments.
  Resolved resolve(const Invocation& invocation);

 private:
  /// A lambda fits by its number of parameters alone.
  bool fits(const Argument& argument, const JavaType& parameter, Phase phase);
  /// Whether `a` is at least as specific as `b` (JLS 15.12.2.5).
  bool moreSpecific(Method* a, Method* b, const Invocation& invocation, bool spread);
  /// Binds the variables of `pattern` that `bindings` lists as Void, which means open. With `widen`, one that
  /// is bound takes the common supertype.
  void infer(const JavaType& pattern, const JavaType& actual, Bindings& bindings, bool widen = true);

  Subtrees& subtrees_;
  Conversions& conversions_;
  Scopes& scopes_;
  Names& names_;
};

}  // namespace jmm::frontend
