#pragma once

// What names mean. A World owns every symbol, and fills each in only when something asks about it, so
// that code which no thread reaches is never examined.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/result/errors.hpp"
#include "frontend/java/syntax/ast.hpp"

namespace jmm::frontend {

struct Class;
struct Method;
struct Node;
struct Scope;
struct TypeVariable;

struct JavaType {
  /// Any is a type argument that was left out or not inferred; it converts to every type.
  enum class Kind : std::uint8_t { Void, Primitive, Null, Class, Array, Variable, Any };

  Kind kind = Kind::Void;
  Type representation = Type::Reference;
  Class* declared = nullptr;
  TypeVariable* variable = nullptr;
  std::vector<JavaType> arguments;  ///< Of a class; for an array, its element type.

  static JavaType of(Type primitive) { return {Kind::Primitive, primitive}; }
  static JavaType of(Class* declared) { return {Kind::Class, Type::Reference, declared}; }
  static JavaType of(TypeVariable* variable) { return {Kind::Variable, Type::Reference, nullptr, variable}; }
  static JavaType arrayOf(JavaType element) {
    return {Kind::Array, Type::Reference, nullptr, nullptr, {std::move(element)}};
  }

  [[nodiscard]] bool isVoid() const { return kind == Kind::Void; }
  [[nodiscard]] bool isPrimitive() const { return kind == Kind::Primitive; }
  [[nodiscard]] bool isReference() const { return !isVoid() && !isPrimitive(); }
  [[nodiscard]] bool isArray() const { return kind == Kind::Array; }
  [[nodiscard]] const JavaType& element() const { return arguments.front(); }
};

using Bindings = std::map<const TypeVariable*, JavaType>;

struct TypeVariable {
  const ast::TypeParameter* syntax = nullptr;
  const Scope* scope = nullptr;
  std::optional<std::vector<JavaType>> bounds;
};

struct Local {
  std::string name;
  JavaType type;
  const Method* method = nullptr;
  std::size_t slot = 0;
  const Node* constant = nullptr;
  bool isFinal = false;
  bool hasValue = false;  ///< It gets one where it is declared.
  bool reassigned = false;
  bool captured = false;
  bool used = false;
  bool isPattern = false;
  std::exception_ptr error;  ///< Set if its type is not supported, and so no use of it is.
};

/// One name in a chain that runs outwards to the file's top level.
struct Scope {
  const Scope* parent = nullptr;
  std::string_view name;
  Class* inside = nullptr;  ///< The boundary of this class or lambda; it has no name.
  Local* local = nullptr;
  Class* localClass = nullptr;
  TypeVariable* variable = nullptr;
};

enum class Visibility : std::uint8_t { Private, Package, Open };

struct Field {
  enum class Storage : std::uint8_t {
    Shared,
    /// Set once, before any other code can see the object: a captured variable, or @Fixed in the library.
    Fixed,
    PerThread,  ///< @PerThread in the library: each thread has a value of its own.
    Internal,   ///< @Internal in the library: a Cell::Role::Internal.
  };

  std::string name;
  Class* owner = nullptr;
  Span span;
  Type representation = Type::Reference;
  Storage storage = Storage::Shared;
  Visibility visibility = Visibility::Open;
  bool isStatic = false;
  bool isFinal = false;
  bool isVolatile = false;
  std::uint32_t offset = 0;  ///< In its object, or among its class's statics.
  const ast::TypeName* typeName = nullptr;
  int dimensions = 0;
  const ast::Expression* initialiser = nullptr;
  std::optional<JavaType> type;
  std::optional<const Node*> constant;  ///< Null once it is known to be no constant variable.
};

/// The locals that matter at the head of a loop, by slot.
struct LoopLocals {
  std::vector<std::size_t> readLater;
  std::vector<std::size_t> steering;
  bool onlyDelays = false;  ///< It counts up to a bound, and does nothing that matters later.
};

struct Method {
  enum class Role : std::uint8_t {
    Ordinary,
    Constructor,
    StaticInitialiser,
    FieldInitialiser,
    Thread,
    Synthetic
  };

  std::string name;
  Class* owner = nullptr;
  Role role = Role::Ordinary;
  Span span;
  const ast::Method* syntax = nullptr;
  const ast::Statement* block = nullptr;
  const Scope* scope = nullptr;
  Visibility visibility = Visibility::Open;
  bool isStatic = false;
  bool isAbstract = false;
  bool isNative = false;
  bool isSynchronized = false;
  bool isVariadic = false;
  Field* accessed = nullptr;    ///< For a record's implicit accessor.
  Method* forwarded = nullptr;  ///< For an anonymous class's constructor, that of its superclass.

  bool hasSignature = false;
  std::vector<TypeVariable*> typeParameters;
  std::vector<JavaType> parameters;
  JavaType result;

  const Node* body = nullptr;
  std::size_t slots = 0;             ///< `this`, then the parameters, then the other locals.
  bool freezes = false;              ///< A constructor that sets its class's final fields.
  std::optional<JavaType> returned;  ///< What a lambda was seen to return.
  std::vector<Local*> outermost;     ///< The parameters of a Synthetic, the top-level locals of a Thread.
  std::vector<Field*> namedFields;   ///< The top-level fields that a Synthetic names.
  std::vector<std::size_t> observedSlots;
  std::optional<std::map<const Node*, LoopLocals>> loops;
};

struct Unit {
  ast::Unit syntax;
  std::string package;
  Class* top = nullptr;  ///< Holds the file's classes and its top-level members.
  std::map<std::string, Class*, std::less<>> imported;
  std::map<std::pair<int, int>, std::string> unparsedBodies;  ///< See Outline.
};

/// Every object starts with its monitor and its wait set.
constexpr std::uint32_t kHeaderCells = 2;

struct Class {
  enum class Stage : std::uint8_t { Named, Entered, Linking, Linked, Complete };

  std::string name;        ///< "Inner"; empty if anonymous.
  std::string binaryName;  ///< "pkg.Outer$Inner".
  std::string package;
  Stage stage = Stage::Named;
  bool isLibrary = false;
  bool isUnmodelled = false;  ///< A JDK class that the library lacks.
  bool isInterface = false;
  bool isAbstract = false;
  bool isLambda = false;
  bool isLocal = false;
  std::optional<JavaType> element;  ///< For an array class.
  std::optional<Type> boxes;

  const ast::Class* syntax = nullptr;
  Unit* unit = nullptr;
  Class* parent = nullptr;  ///< The class whose text holds this one.
  const Scope* scope = nullptr;
  std::vector<TypeVariable*> typeParameters;
  std::map<std::string, Class*, std::less<>> nested;
  int anonymousCount = 0;

  std::optional<JavaType> superclass;
  std::vector<JavaType> interfaces;
  std::vector<Class*> ancestors;  ///< Itself, its superclasses but Object, and then its interfaces.

  Class* outerClass = nullptr;  ///< The class of its enclosing instance.
  Field* outer = nullptr;
  /// For a lambda that does not use `this`: the class in which javac makes its body a static method.
  Class* staticHost = nullptr;
  std::vector<std::pair<Local*, Field*>> captures;
  std::vector<Field*> fields;
  std::multimap<std::string, Field*, std::less<>> fieldsByName;
  std::multimap<std::string, Method*, std::less<>> methods;  ///< Constructors are "<init>".
  std::uint32_t instanceCells = kHeaderCells;
  std::uint32_t staticCells = kHeaderCells;
  Method* staticInitialiser = nullptr;
  Method* fieldInitialiser = nullptr;
  std::map<const Method*, Method*> overriders;

  [[nodiscard]] bool is(ast::Class::Kind kind) const { return syntax != nullptr && syntax->kind == kind; }
  [[nodiscard]] bool isTop() const { return unit != nullptr && unit->top == this; }
  /// The top-level class whose text holds this one.
  [[nodiscard]] const Class* outermost() const {
    return parent != nullptr && !parent->isTop() ? parent->outermost() : this;
  }
  /// For messages.
  [[nodiscard]] std::string shownName() const {
    return name.empty() ? binaryName.substr(binaryName.rfind('.') + 1) : name;
  }
};

}  // namespace jmm::frontend
