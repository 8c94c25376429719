#pragma once

// Calls, and the creation of objects. An `expected` type may be null.

#include <string>

#include "frontend/java/semantics/typing/names.hpp"
#include "frontend/java/semantics/typing/overloads.hpp"
#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/subtrees.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

class CallTyper : TyperPart {
 public:
  CallTyper(const TyperPart& common, Subtrees& subtrees, Scopes& scopes, Names& names, Overloads& overloads)
      : TyperPart(common), subtrees_(subtrees), scopes_(scopes), names_(names), overloads_(overloads) {}

  const Node* call(const ast::Expression& syntax, const JavaType* expected);
  /// A virtual call that the source only implies, such as `iterator()`.
  const Node* callOn(const Node* receiver, const std::string& name, const Nodes& given, const Span& span);
  /// For an invocation that has its candidates and arguments. Unless it `dispatches`, it is a call through
  /// `super`.
  const Node* finishCall(const Node* receiver, const Invocation& invocation, const Span& span,
                         bool dispatches);
  /// `this(...)` or `super(...)`; without syntax, the implicit `super()`.
  const Node* constructorCall(const ast::Expression* syntax);
  /// A `new` of a class.
  const Node* creation(const ast::Expression& syntax, const JavaType* expected);
  /// `invocation` has its receiver and name, and its arguments unless `syntax` is to give them.
  Node* instantiate(Invocation invocation, const ast::Expression* syntax, const Node* outer,
                    const Span& span);

 private:
  /// The library's `Access.getAcquire(variable)` and the like.
  const Node* placeAccess(const ast::Expression& syntax);
  /// An access method of VarHandle, whose arguments keep their own types.
  const Node* handleAccess(const Node* handle, const ast::Expression& syntax, AccessMode mode);

  Subtrees& subtrees_;
  Scopes& scopes_;
  Names& names_;
  Overloads& overloads_;
};

}  // namespace jmm::frontend
