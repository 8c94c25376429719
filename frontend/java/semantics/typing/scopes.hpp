#pragma once

// Where in a method the typing is: the locals in scope, and the instances around it. A lambda is a class
// here, as a local class is: each reaches the variables around it through hidden fields.

#include <set>
#include <string>
#include <string_view>

#include "frontend/java/semantics/restore.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

[[noreturn]] void throwNotEffectivelyFinal(const Local& local, const Span& span);

class Scopes : TyperPart {
  struct Frame {
    Method* method = nullptr;
    const Scope* scope = nullptr;
  };

 public:
  /// Starts on the body of `root`, with no local but `this`.
  Scopes(const TyperPart& common, Method* root);

  /// The method whose body is being typed.
  [[nodiscard]] Method* root() const { return root_; }
  /// That, or the innermost lambda in it.
  [[nodiscard]] Method* method() const { return frame_.method; }
  /// The innermost class that is no lambda.
  [[nodiscard]] Class* lexicalClass() const;
  [[nodiscard]] Unit& unit() const { return World::unitOf(frame_.scope); }
  [[nodiscard]] const Scope* current() const { return frame_.scope; }
  JavaType resolve(const ast::TypeName& name) { return world_.resolve(name, frame_.scope); }

  /// What is declared while the result lives goes out of scope with it.
  [[nodiscard]] Restore<const Scope*> nest() { return Restore(frame_.scope); }
  /// The typing is inside the lambda while the result lives.
  [[nodiscard]] Restore<Frame> enter(Method* lambda) {
    return Restore(frame_, Frame{lambda, lambda->owner->scope});
  }
  /// Goes back or forth to a scope that was current, for the variables of a pattern.
  void moveTo(const Scope* scope) { frame_.scope = scope; }
  /// Puts a name in scope, with no check.
  void add(Scope name);
  /// A local that is in scope from here on. `hasValue` says that it gets one where it is declared.
  Local* declare(const ast::Word& name, JavaType type, bool hasValue);
  /// A local without a name.
  Local* temporary(JavaType type);
  /// A local or anonymous class, with the variables that it captures. Its name is not put in scope.
  Class* declareLocalClass(const ast::Class& syntax);

  /// A local of the present method or lambda.
  const Node* read(Local* local, const Span& span);
  /// The variable `local`, or else the nearest variable or field called `name`, or null. It captures what it
  /// must.
  const Node* readThroughScope(const Local* local, std::string_view name, const Span& span);
  /// The present method's receiver, which in a lambda is the lambda.
  const Node* self(const Span& span);
  /// The nearest instance around that is of the class or, unless `exactly`, of a subclass. `user` is what an
  /// error blames.
  const Node* enclosing(const Class* wanted, const Span& span, const std::string& user, bool exactly = true,
                        bool skipSelf = false);
  /// A field of `object`, which may be null for a static one.
  const Node* access(Field* field, const Node* object, const Span& span);
  /// Gives a new instance of `declared` its enclosing instance, which is `outer` if that is written out, and
  /// the variables that it captures.
  void addHidden(Node* node, Class* declared, const Node* outer, bool forSuper);

 private:
  Method* root_;
  Frame frame_;
  std::set<std::string> declaredNames_;  ///< Every name so far. One that is new needs no search for a clash.
};

}  // namespace jmm::frontend
