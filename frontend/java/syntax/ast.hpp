#pragma once

// Java source as written, with no names resolved. Every span covers its whole construct, from the first
// modifier to the closing brace or semicolon. The parser bounds the depth of the tree, so it is safe to
// walk by recursion: a run of operators of one precedence is a single Chain.

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/program/arithmetic.hpp"
#include "core/result/source.hpp"

namespace jmm::frontend::ast {

struct Expression;
struct Statement;
struct Class;

struct Word {
  std::string text;
  Span span;
};

/// A wildcard is written as its bound, or as "?" if it has none.
struct TypeName {
  std::vector<std::string> parts;  ///< {"int"}, {"Map", "Entry"}.
  std::vector<TypeName> arguments;
  bool diamond = false;
  int dimensions = 0;
  Span span;

  [[nodiscard]] bool is(std::string_view word) const {
    return parts.size() == 1 && parts[0] == word && dimensions == 0;
  }
};

struct TypeParameter {
  std::string name;
  std::vector<TypeName> bounds;
};

struct Annotation {
  struct Argument {
    std::string name;                ///< "value" if left out.
    std::vector<Expression> values;  ///< The elements of an array, or one.
    std::vector<Annotation> nested;
  };

  std::string name;  ///< Without its package.
  std::vector<Argument> arguments;
  Span span;
};

struct Modifiers {
  std::vector<Word> words;
  std::vector<Annotation> annotations;

  [[nodiscard]] bool has(std::string_view word) const {
    return std::any_of(words.begin(), words.end(), [&](const Word& w) { return w.text == word; });
  }
  [[nodiscard]] const Annotation* annotation(std::string_view name) const {
    for (const Annotation& candidate : annotations) {
      if (candidate.name == name) return &candidate;
    }
    return nullptr;
  }
};

struct Parameter {
  std::optional<TypeName> type;  ///< Absent where a lambda leaves it out.
  Word name;
  bool variadic = false;  ///< Its type then counts the dots as a dimension.
  bool isFinal = false;
};

struct Expression {
  enum class Kind : std::uint8_t {
    Primitive,     ///< `value` of `primitive`
    String,        ///< `word` is its value in UTF-8
    Null,          ///<
    Name,          ///< word
    Select,        ///< target.word
    This,          ///< [target.]this
    Super,         ///< [target.]super
    ClassLiteral,  ///< type.class
    Type,          ///< A type before `::` that cannot be read as a name
    Index,         ///< target[operands[0]]
    Call,          ///< [target.]word(operands); `word` may be "this" or "super"
    New,           ///< [target.]new type(operands) [declaration]
    NewArray,      ///< new type with the lengths `operands`, or with the Elements `target`
    Elements,      ///< {operands}
    Prefix,        ///< word target
    Postfix,       ///< target word
    Chain,         ///< operands[0] operators[0] operands[1] ..., from left to right
    InstanceOf,    ///< target instanceof type [word]; the word is "(" for a record pattern
    Conditional,   ///< operands[0] ? operands[1] : operands[2]
    Assignment,    ///< target word operands[0]
    Cast,          ///< (type) target
    Lambda,        ///< parameters -> target, or -> statement
    Reference,     ///< target::word
    Switch,        ///< statement
  };

  Kind kind = Kind::Null;
  Span span;
  Word word;
  Type primitive = Type::Int;
  Value value = 0;
  std::unique_ptr<Expression> target;
  std::vector<Expression> operands;
  std::vector<Word> operators;
  std::unique_ptr<TypeName> type;
  std::vector<TypeName> typeArguments;
  std::vector<Parameter> parameters;
  std::unique_ptr<Statement> statement;
  std::unique_ptr<Class> declaration;
};

struct Declarator {
  Word name;
  int dimensions = 0;  ///< The brackets after the name.
  std::unique_ptr<Expression> initialiser;
  Span span;
};

/// One declaration of fields or of locals: `static int a = 1, b;`.
struct Variables {
  Modifiers modifiers;
  TypeName type;
  std::vector<Declarator> declarators;
  Span span;
};

struct Statement {
  enum class Kind : std::uint8_t {
    Block,         ///< children; also the empty statement
    Variables,     ///< variables
    Class,         ///< declaration
    Expression,    ///< expressions[0]
    If,            ///< if (expressions[0]) children[0] [else children[1]]
    While,         ///< while (expressions[0]) children[0]
    Do,            ///< do children[0] while (expressions[0])
    For,           ///< for (children[1]; [expressions[0]]; children[2]) children[0]; 1 and 2 are Blocks
    ForEach,       ///< for (variables : expressions[0]) children[0]
    Try,           ///< try children[0], then any Resource, Catch and Finally children
    Resource,      ///< variables, or expressions[0]
    Catch,         ///< catch (types word) children[0]
    Finally,       ///< children[0]
    Switch,        ///< switch (expressions[0]), with Case children
    Case,          ///< case expressions, or a pattern of types[0], or default; then children
    Synchronized,  ///< synchronized (expressions[0]) children[0]
    Return,        ///< [expressions[0]]
    Throw,         ///< expressions[0]
    Yield,         ///< expressions[0]
    Break,         ///< [word]
    Continue,      ///< [word]
    Assert,        ///< expressions[0] [: expressions[1]]
    Labeled,       ///< word: children[0]
  };

  Kind kind = Kind::Block;
  Span span;
  Word word;
  bool arrow = false;  ///< A Case written with `->`.
  std::vector<Expression> expressions;
  std::vector<Statement> children;
  std::vector<TypeName> types;
  std::unique_ptr<Variables> variables;
  std::unique_ptr<Class> declaration;
};

struct Method {
  Modifiers modifiers;
  std::vector<TypeParameter> typeParameters;
  std::optional<TypeName> result;  ///< Absent for a constructor.
  Word name;
  std::vector<Parameter> parameters;
  bool compact = false;  ///< A record's constructor with no parameter list.
  std::unique_ptr<Statement> body;
  Span span;
};

struct Initialiser {
  bool isStatic = false;
  Statement body;
};

struct Class {
  enum class Kind : std::uint8_t { Class, Interface, Enum, Record };

  Kind kind = Kind::Class;
  Modifiers modifiers;
  Word name;  ///< Empty for an anonymous class.
  std::vector<TypeParameter> typeParameters;
  std::vector<TypeName> extended;
  std::vector<TypeName> implemented;
  std::vector<Parameter> components;
  std::vector<Expression> constants;  ///< An enum's: each is a New with no type, named by its word.
  std::vector<Variables> fields;
  std::vector<Method> methods;
  std::vector<Initialiser> initialisers;
  std::vector<Class> classes;
  std::set<std::string> mentions;  ///< For a local or anonymous class, every identifier in it.
  Span span;
};

struct Import {
  std::vector<std::string> parts;
  bool isStatic = false;
  bool onDemand = false;
  Span span;
};

struct ThreadBlock {
  Word name;  ///< Empty if it has none.
  Statement body;
  Span span;
};

struct Unit {
  SourcePtr source;
  std::vector<std::string> package;
  std::vector<Import> imports;
  /// Its `classes` are the file's top-level classes, and its other members are those that .mj allows
  /// at the top level.
  Class top;
  std::vector<ThreadBlock> threads;
  std::vector<Expression> observed;
  std::vector<Expression> questions;
  std::vector<Expression> requirements;
  std::vector<Span> assertions;  ///< Its `assert` statements, wherever they are.
};

}  // namespace jmm::frontend::ast
