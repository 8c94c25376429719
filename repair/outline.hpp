#pragma once

// What the repairs need to know about a test's source: its syntax, and which parts of it touch variables
// that threads share. An engine says which those are.

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/result/advice.hpp"
#include "frontend/java/syntax/ast.hpp"

namespace jmm::repair {

namespace ast = frontend::ast;

bool contains(const Span& outer, const Span& inner);

/// Visits everything in a construct, outer parts first, lambdas and local classes included.
struct Walker {
  std::function<void(const ast::Class&)> onClass;
  std::function<void(const ast::Statement&)> onStatement;
  std::function<void(const ast::Expression&)> onExpression;

  void operator()(const ast::Unit& unit) const;
  void operator()(const ast::Class& declared) const;
  void operator()(const ast::Statement& statement) const;
  void operator()(const ast::Expression& expression) const;
  void operator()(const ast::Variables& variables) const;
};

/// The variable that an assignment, `++` or `--` changes; null for other expressions.
const ast::Expression* assignedBy(const ast::Expression& expression);
/// Whether it is `name` or `this.name`.
bool isOwnField(const ast::Expression& expression, const std::string& name);
/// Whether it is this(...) or super(...).
bool callsConstructor(const ast::Statement& statement);
bool isLoop(const ast::Statement& statement);
/// Whether a parameter of the method, which may be null, or a local in the body has the name.
bool declaresLocal(const ast::Method* method, const ast::Statement& body, const std::string& name);

struct SharedField {
  const ast::Class* owner;
  const ast::Variables* declaration;
  const ast::Declarator* declarator;

  [[nodiscard]] const std::string& name() const { return declarator->name.text; }
};

/// The code of a method, a constructor, a thread or a lambda.
struct Body {
  const ast::Unit* unit;
  const ast::Statement* block;
  std::string name;  ///< As a description calls it: "get()", "thread a".
  const ast::Class* owner = nullptr;
  const ast::Method* method = nullptr;
};

/// What an engine that knows only lines and names has seen threads share.
struct Suspects {
  std::set<std::string> names;                  ///< Of fields, without their class.
  std::set<std::pair<std::string, int>> lines;  ///< Each with the path of its file.
};

class Outline {
 public:
  explicit Outline(const Sharing& sharing);
  /// Takes every use of a suspect name, and every call and assignment in a suspect line, for shared.
  Outline(const std::vector<SourcePtr>& sources, const Suspects& suspects);

  [[nodiscard]] const std::vector<ast::Unit>& units() const { return units_; }
  [[nodiscard]] const std::vector<SharedField>& fields() const { return fields_; }
  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }

  /// Whether a shared access lies in `span` and in none of `except`.
  [[nodiscard]] bool touches(const Span& span, const std::vector<Span>& except = {}) const;
  [[nodiscard]] bool touchesField(const Span& span, const SharedField& field) const;
  /// `wish`, with a number after it if the sources have that word already.
  [[nodiscard]] std::string unusedName(const std::string& wish) const;
  /// "line 12", or "Other.java:12".
  [[nodiscard]] std::string lineOf(const Span& span) const;

 private:
  void parse(const std::vector<SourcePtr>& sources);
  void addUnit(const ast::Unit& unit);

  std::vector<SharedAccess> accesses_;
  std::vector<ast::Unit> units_;
  std::vector<SharedField> fields_;
  std::vector<Body> bodies_;
};

}  // namespace jmm::repair
