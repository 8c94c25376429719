#pragma once

// A file of `thread` blocks: its threads, the locals that its `observe`, `exists` and `assert` can name, and
// the columns of its table.

#include <functional>
#include <map>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "frontend/java/syntax/ast.hpp"
#include "frontend/subject/editor.hpp"

namespace jmm::subject {

namespace ast = frontend::ast;

/// The condition of --why.
struct Question {
  /// Throws InputError unless the text is one expression.
  explicit Question(const std::string& text);

  SourcePtr source;
  ast::Expression expression;
};

/// A local at the outermost level of a thread block.
struct ThreadLocal {
  std::size_t thread;
  const ast::Statement* statement;
  const ast::Declarator* declarator;
  std::string qualified;  ///< "reader.seen"
  std::string name;       ///< "seen", unless that is ambiguous.
  bool isNamed = false;   ///< Some column or condition reads it.
};

/// It points into the syntax trees that it is made from.
class ThreadBlocks {
 public:
  /// A local, by its place in `locals`; a top-level field; or an expression of `observe` or `assert`.
  using Shown = std::variant<std::size_t, const ast::Declarator*, const ast::Expression*>;
  struct Mention {
    std::size_t from, to;  ///< Tokens.
    std::size_t local;
  };

  /// Throws InputError if the blocks or what goes with them are malformed. A file may have no blocks.
  ThreadBlocks(const ast::Unit& unit, const Question* why);

  std::vector<std::string> names;  ///< The threads'.
  std::vector<ThreadLocal> locals;
  const ast::Expression* question = nullptr;

  /// Each with its name. `isValue` tells whether a local is a primitive, a box or a string.
  [[nodiscard]] std::vector<std::pair<std::string, Shown>> columns(
      const std::function<bool(const ThreadLocal&)>& isValue) const;
  /// Where an expression names locals. `tokens` are those of its file.
  [[nodiscard]] std::vector<Mention> mentions(const ast::Expression& expression, const Editor& tokens) const;
  [[nodiscard]] bool hasField(const std::string& name) const { return fields_.contains(name); }

 private:
  void listLocals();
  /// The tokens of those of its parts that `observe` shows already.
  [[nodiscard]] std::set<std::size_t> observedParts(const ast::Expression& expression,
                                                    const Editor& tokens) const;
  /// Whether it selects, indexes or calls, so that the variables that it names do not show its value.
  [[nodiscard]] bool looksInside(const ast::Expression& expression, const Editor& tokens) const;
  /// Marks the locals that it names, and returns the names of those and of the top-level fields, but for what
  /// it names at the tokens in `except`.
  std::set<std::string> noteNames(const ast::Expression& expression, const Editor& tokens,
                                  const std::set<std::size_t>& except = {});

  const ast::Unit& unit_;
  std::set<std::string> fields_;
  std::vector<const ast::Expression*> opaque_;  ///< The requirements that do, each of which is a column.
  std::map<std::string, std::size_t> localsByName_;
  std::set<std::string> wanted_;  ///< The locals and fields that get a column because a condition names them.
};

/// Whether the class with this simple name is a box or String.
bool isValueClass(std::string_view name);
bool isPrimitive(const ast::Variables& declaration, const ast::Declarator& variable);

}  // namespace jmm::subject
