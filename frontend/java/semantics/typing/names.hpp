#pragma once

// What a name or a selection means, and whether the code may use it.

#include <string>
#include <string_view>
#include <vector>

#include "frontend/java/semantics/typing/scopes.hpp"
#include "frontend/java/semantics/typing/subtrees.hpp"
#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

/// A dotted name is a value, a class, or so far only a package.
struct Meaning {
  const Node* value = nullptr;
  Class* declared = nullptr;
  std::string package;
};

class Names : TyperPart {
 public:
  Names(const TyperPart& common, Subtrees& subtrees, Scopes& scopes)
      : TyperPart(common), subtrees_(subtrees), scopes_(scopes) {}

  /// An expression that is no name is a value.
  Meaning meaning(const ast::Expression& syntax);
  /// A local, a field, a static import or a thread block; null if there is none.
  const Node* variable(const ast::Word& name);
  /// A variable that is about to be assigned, and if `reads` read first.
  const Node* place(const ast::Expression& syntax, bool reads);
  /// The object that `super` or `Name.super` stands for, and in `type` where its members are looked up.
  const Node* superReceiver(const ast::Expression& syntax, JavaType& type);
  /// The type's methods of that name; at least one.
  std::vector<Method*> methodsOf(const JavaType& type, const ast::Word& name);

  void checkVisible(Visibility visibility, Class* owner, const ast::Word& name);
  /// `what` is "field", "method" or the like. Where the JDK's class may have the member, it is NotSupported.
  [[noreturn]] void throwNoMember(Class* owner, const ast::Word& name, std::string_view what);
  /// For a dotted name that meant nothing.
  [[noreturn]] void throwUnknown(const ast::Expression& syntax);

 private:
  /// The field that `syntax` selects from the object, or an array's length.
  const Node* member(const Node* object, const ast::Expression& syntax);

  Subtrees& subtrees_;
  Scopes& scopes_;
};

}  // namespace jmm::frontend
