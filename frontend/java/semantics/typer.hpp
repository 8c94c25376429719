#pragma once

// Turns the syntax of one method into its tree: resolves names, checks types and picks overloads.

#include <functional>

#include "frontend/java/semantics/restore.hpp"
#include "frontend/java/semantics/world.hpp"

namespace jmm::frontend {

class Typer {
 public:
  Typer(World& world, Method* method);

  const Node* body();
  const Node* wrap(const ast::Expression& syntax,
                   const std::vector<std::pair<std::string, JavaType>>& parameters,
                   std::optional<Type> required);
  /// `syntax` as the value of a variable of this type.
  const Node* initial(const ast::Expression& syntax, const JavaType& type);

 private:
  using Kind = Node::Kind;
  using Nodes = std::vector<const Node*>;

  /// A statement that `break`, `continue` or `yield` can leave.
  struct Exit {
    std::vector<std::string> labels;
    const Node* broken = nullptr;
    const Node* continued = nullptr;
    bool takesPlainBreak = false;
    std::vector<Node*>* yields = nullptr;
    const JavaType* yielded = nullptr;
  };

  struct Frame {
    Method* method = nullptr;
    const Scope* scope = nullptr;
    std::vector<Exit> exits;
  };

  /// A dotted name is a value, a class, or so far only a package.
  struct Meaning {
    const Node* value = nullptr;
    Class* declared = nullptr;
    std::string package;
  };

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

  enum class Phase : std::uint8_t { Strict, Boxing, Variadic, Unchecked };

  // typer.cpp: the kinds of body
  Node* make(Kind kind, const Span& span, JavaType type = {}, Nodes children = {});
  const Node* constant(Type type, Value value, const Span& span);
  const Node* text(std::string value, const Span& span);
  const Node* guarded(const Span& span, const std::function<const Node*()>& build);
  Nodes declareParameters();
  const Node* constructorBody(const Nodes& parameters);
  const Node* initialiserBody(bool isStatic);
  const Node* enumConstant(const ast::Expression& syntax, Value ordinal);
  const Node* atomicBody(const Nodes& parameters);

  // names.cpp
  Local* declare(const ast::Word& name, JavaType type, bool hasValue);
  Local* temporary(JavaType type);
  const Node* read(Local* local, const Span& span);
  const Node* readThroughScope(const Local* local, std::string_view name, const Span& span);
  const Node* self(const Span& span);
  const Node* enclosing(const Class* wanted, const Span& span, const std::string& user, bool exactly = true,
                        bool skipSelf = false);
  const Node* access(Field* field, const Node* object, const Span& span);
  void checkVisible(Visibility visibility, Class* owner, const ast::Word& name);
  [[noreturn]] void throwNoMember(Class* owner, const ast::Word& name, std::string_view what);
  const Node* variable(const ast::Word& name);
  Meaning meaning(const ast::Expression& syntax);
  const Node* member(const Node* object, const ast::Expression& syntax);
  [[noreturn]] void throwUnknown(const ast::Expression& syntax);
  const Node* place(const ast::Expression& syntax, bool reads);
  Class* lexicalClass() const;

  // conversions.cpp
  bool converts(const JavaType& from, const JavaType& to, Phase phase);
  const Node* convert(const Node* node, const JavaType& to);
  const Node* coerce(const Node* node, const JavaType& to);
  const Node* cast(const Node* node, const JavaType& to, const Span& span);
  JavaType unify(const Nodes& arms, const JavaType* expected);

  // expressions.cpp
  const Node* expression(const ast::Expression& syntax, const JavaType* expected = nullptr);
  const Node* value(const ast::Expression& syntax, const JavaType* expected = nullptr);
  const Node* condition(const ast::Expression& syntax);
  const Node* binary(const ast::Word& sign, const Node* left, const Node* right);
  const Node* compute(Op op, Type type, const Node* left, const Node* right, const Span& span,
                      bool swapped = false);
  const Node* concatenate(const Node* left, const Node* right);
  const Node* chain(const ast::Expression& syntax);
  const Node* prefix(const ast::Expression& syntax);
  const Node* assign(const Node* target, const Node* assigned, const Span& span);
  const Node* modify(const ast::Expression& syntax);
  const Node* conditional(const ast::Expression& syntax, const JavaType* expected);
  const Node* instanceOf(const Node* tested, const ast::TypeName& name, const ast::Word& binding,
                         const Span& span);
  const Node* newArray(const ast::Expression& syntax);

  // overloads.cpp
  std::vector<Argument> arguments(const ast::Expression& syntax, const Invocation& invocation);
  bool fits(const Argument& argument, const JavaType& parameter, Phase phase);
  bool applies(Method* method, const Invocation& invocation, Phase phase, bool spread);
  bool moreSpecific(Method* a, Method* b, const Invocation& invocation, bool spread);
  std::pair<Method*, bool> choose(const Invocation& invocation);
  void infer(const JavaType& pattern, const JavaType& actual, Bindings& bindings, bool widen = true);
  Resolved resolve(const Invocation& invocation);

  // calls.cpp
  const Node* call(const ast::Expression& syntax, const JavaType* expected);
  const Node* finishCall(const Node* receiver, const Invocation& invocation, const Span& span,
                         bool dispatches);
  const Node* callOn(const Node* receiver, const std::string& name, const Nodes& given, const Span& span);
  std::vector<Method*> methodsOf(const JavaType& type, const ast::Word& name);
  const Node* superReceiver(const ast::Expression& syntax, JavaType& type);
  const Node* placeAccess(const ast::Expression& syntax);
  const Node* handleAccess(const Node* handle, const ast::Expression& syntax, AccessMode mode);
  const Node* constructorCall(const ast::Expression* syntax);
  void addHidden(Node* node, Class* declared, const Node* outer, bool forSuper);
  const Node* creation(const ast::Expression& syntax, const JavaType* expected);
  Node* instantiate(Invocation invocation, const ast::Expression* syntax, const Node* outer,
                    const Span& span);
  Class* declareLocalClass(const ast::Class& syntax);

  // lambdas.cpp
  const Node* function(const ast::Expression& syntax, const JavaType* target);
  const Node* lambdaBody(const ast::Expression& syntax, Method* method);
  const Node* referenceBody(const ast::Expression& syntax, Method* method, const Meaning& qualifier,
                            Field* bound);
  const Node* returning(const Node* result, const Span& span);
  bool givesValue(const ast::Expression& syntax, const JavaType& target);

  // statements.cpp
  const Node* statement(const ast::Statement& syntax, std::vector<std::string> labels = {});
  const Node* nested(const ast::Statement& syntax);
  const Node* sequence(const std::vector<ast::Statement>& statements, const Span& span,
                       std::size_t first = 0);
  const Node* variables(const ast::Variables& syntax);
  const Node* ifStatement(const ast::Statement& syntax);
  const Node* loop(const ast::Statement& syntax, std::vector<std::string> labels);
  const Node* exit(const ast::Statement& syntax);
  const Node* tryStatement(const ast::Statement& syntax);
  const Node* withResources(const ast::Statement& syntax, std::size_t next);
  const Node* switchBlock(const ast::Statement& syntax, bool givesResult, const JavaType* expected);
  const Node* caseCondition(const ast::Statement& syntax, const Node* selector, Class* enumeration);

  World& world_;
  Frame frame_;
  Method* root_;
  std::set<std::string> declaredNames_;
};

}  // namespace jmm::frontend
