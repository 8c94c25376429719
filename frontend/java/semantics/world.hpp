#pragma once

// The classes that one input file can reach: its own, those beside it, and the library's.

#include <deque>
#include <filesystem>
#include <set>

#include "core/program/test.hpp"
#include "frontend/java/semantics/tree.hpp"

namespace jmm::frontend {

class World {
 public:
  World(const SourcePtr& source, LoadOptions options);

  [[nodiscard]] Unit& home() { return units_.front(); }
  /// The user's files that have been read, the input first.
  [[nodiscard]] const std::vector<SourcePtr>& sources() const { return sources_; }
  [[nodiscard]] const std::deque<Unit>& units() const { return units_; }
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  Deadline deadline;

  [[nodiscard]] double stallSeconds() const { return options_.stallSeconds; }

  // Finding classes (loading.cpp)

  /// A library class by its qualified name. Its file is not read until more than its name is needed.
  Class* library(std::string_view qualifiedName);
  Class* object() { return object_; }
  Class* string() { return string_; }
  Class* boxOf(Type primitive);
  Class* findInPackage(const std::string& package, const std::string& name, const Unit* from);
  /// By the file's imports, its package, and the packages that every file imports.
  Class* findImported(Unit& unit, const std::string& name);
  Class* findQualified(const std::vector<std::string>& parts, std::size_t count, const Unit* from);
  Class* findClass(const std::string& name, const Scope* scope);
  Class* findNested(Class* owner, const std::string& name);
  /// The classes whose static members a file imports under this name.
  std::vector<Class*> staticImports(Unit& unit, const std::string& name);
  [[noreturn]] void throwUnknownClass(const ast::Word& name, const Unit& unit,
                                      std::string_view what = "class");
  static Unit& unitOf(const Scope* scope);

  // Filling them in (members.cpp)

  Class* declare(const ast::Class* syntax, Class* parent, const Scope* scope, const std::string& suffix);
  /// Reads its file, its supertypes and its members; each includes the one before.
  void enter(Class* declared);
  void link(Class* declared);
  void complete(Class* declared);
  /// For a class whose supertypes have been set.
  void listAncestors(Class* declared);
  Field* addHiddenField(Class* owner, std::string name, const JavaType& type);
  Method* addMethod(Class* owner, std::string name, Method::Role role, const Span& span);
  JavaType resolve(const ast::TypeName& name, const Scope* scope);
  const JavaType& typeOf(Field* field);
  Method* withSignature(Method* method);
  Field* findField(Class* owner, std::string_view name);
  /// Its own and those that it inherits and does not override.
  std::vector<Method*> findMethods(Class* owner, std::string_view name);
  /// The method that a call of `method` runs on an instance of `receiver`.
  Method* dispatch(Class* receiver, Method* method);
  /// The one abstract method of a functional interface, or null.
  Method* functionalMethod(Class* declared);

  // Types (types.cpp)

  const std::vector<JavaType>& boundsOf(TypeVariable* variable);
  /// The class of the erased type; a primitive type has one too, for `int.class`.
  Class* classOf(const JavaType& type);
  JavaType ownType(Class* declared);
  JavaType boxed(const JavaType& type);
  /// The primitive type that it is or that it unboxes to.
  std::optional<Type> unboxed(const JavaType& type);
  bool isSubclass(Class* sub, Class* super);
  std::optional<JavaType> asSupertype(const JavaType& type, Class* super);
  /// The type arguments with which `type` inherits from `super`.
  Bindings bindingsOf(const JavaType& type, Class* super);
  JavaType commonSupertype(const JavaType& a, const JavaType& b);

  // Bodies (typer.cpp)

  const Node& bodyOf(Method* method);
  /// The value of a constant variable (JLS 4.12.4), or null.
  const Node* constantOf(Field* field);
  /// Whether initialising the class itself does anything.
  bool hasStaticCode(Class* declared);
  /// A method of `owner` that returns the expression. An unnamed parameter can be named by none.
  Method* wrap(const ast::Expression& expression, Class* owner, bool isStatic,
               const std::vector<std::pair<std::string, JavaType>>& parameters, std::optional<Type> required);

  Node* make(Node node) { return &nodes_.emplace_back(std::move(node)); }
  Local* make(Local local) { return &locals_.emplace_back(std::move(local)); }
  const Scope* make(Scope scope) { return &scopes_.emplace_back(scope); }
  /// Whether the body of a lambda is an expression of type void, for those that were tried.
  std::map<const ast::Expression*, bool> voidBodies;

 private:
  /// Counts the steps of a chain of definitions while it lives.
  class Nesting {
   public:
    Nesting(World& world, const Span& span);
    ~Nesting() { --world_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    World& world_;
  };

  Unit& load(const SourcePtr& source);
  void parseBody(Method* method);
  Class* named(const std::string& package, const std::string& name);
  Class* findOnDisk(const std::string& package, const std::string& name, const Unit* from);
  /// A class of which only the name is known. Any use of it is refused.
  Class* unmodelled(const std::string& package, const std::string& name);
  Class* findInLibrary(const std::string& package, const std::string& name);
  Class* findSimple(Unit& unit, const std::string& name);
  void define(Class* declared, const ast::Class* syntax, Class* parent, const Scope* scope);
  const Scope* withTypeParameters(const std::vector<ast::TypeParameter>& given, const Scope* scope,
                                  std::vector<TypeVariable*>& made);
  Field* addField(Class* owner, Field field);
  void addFields(Class* owner);
  void addMethod(Class* owner, const ast::Method& syntax);
  void addGenerated(Class* owner, const std::string& members);
  void addImplicitMembers(Class* owner);
  bool sameSignature(Class* receiver, Method* a, Method* b);

  LoadOptions options_;
  std::vector<SourcePtr> sources_;
  std::vector<std::filesystem::path> roots_;
  std::deque<Unit> units_;
  std::deque<ast::Unit> generated_;
  std::deque<std::pair<SourcePtr, ast::Statement>> libraryBodies_;
  std::deque<Class> classes_;
  std::deque<Field> fields_;
  std::deque<Method> methods_;
  std::deque<TypeVariable> variables_;
  std::deque<Local> locals_;
  std::deque<Scope> scopes_;
  std::deque<Node> nodes_;
  std::map<std::string, Class*, std::less<>> byName_;
  std::set<std::filesystem::path> tried_;
  std::map<Class*, Class*> arrays_;
  Class* object_ = nullptr;
  Class* string_ = nullptr;
  int nesting_ = 0;
};

JavaType substitute(const JavaType& type, const Bindings& bindings);
/// As Java spells it.
std::string describe(const JavaType& type);
std::optional<Type> primitiveNamed(std::string_view name);

}  // namespace jmm::frontend
