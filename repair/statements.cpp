// The changes that go before or around statements: fences and synchronized.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "repair/candidates.hpp"

namespace jmm::repair {
namespace {

using ExpressionKind = ast::Expression::Kind;
using Kind = Change::Kind;
using StatementKind = ast::Statement::Kind;
using Statements = std::vector<const ast::Statement*>;

bool isScenario(const ast::Unit& unit) { return !unit.threads.empty(); }

/// The statements directly in this one that are written as statements, unlike a for's update.
Statements partsOf(const ast::Statement& statement) {
  if (statement.kind == StatementKind::For) return {statement.children.data()};
  Statements parts;
  for (const ast::Statement& child : statement.children) {
    if (!statement.arrow || child.kind == StatementKind::Block) parts.push_back(&child);
  }
  return parts;
}

/// Whether it may wait for another thread, which it must not do while it holds a new lock.
bool mayBlock(const ast::Statement& statement) {
  static const std::set<std::string> kWaits{"join",    "wait", "await", "awaitTermination",
                                            "acquire", "park", "start"};
  bool blocks = false;
  Walker{.onStatement =
             [&](const ast::Statement& s) {
               blocks = blocks || s.kind == StatementKind::While || s.kind == StatementKind::Do;
             },
         .onExpression =
             [&](const ast::Expression& e) {
               blocks = blocks || (e.kind == ExpressionKind::Call && kWaits.contains(e.word.text));
             }}(statement);
  return blocks;
}

/// One level of the file's indentation.
std::string indentationOf(const SourceFile& file) {
  const std::string& text = file.text;
  for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', end + 1)) {
    const std::size_t first = text.find_first_not_of(" \t", end + 1);
    if (first != std::string::npos && first > end + 1 && text[first] != '*' && text[first] != '\n') {
      return text.substr(end + 1, first - end - 1);
    }
  }
  return "  ";
}

class Maker {
 public:
  Maker(const Outline& outline, const ast::Unit& unit, std::vector<Change>& changes)
      : outline_(outline), unit_(unit), changes_(changes) {
    if (isScenario(unit)) {
      lock_ = outline.unusedName("guard");
      const Span& first = unit.top.fields.empty() ? unit.threads[0].span : unit.top.fields[0].span;
      lockDeclaration_ = insertBefore(
          first, fmt::format("final Object {} = new Object();{}", lock_, separatorBefore(first)));
    } else if (!unit.top.classes.empty()) {
      lock_ = unit.top.classes[0].name.text + ".class";
    }
  }

  void add(const Body& body) {
    if (!touches(*body.block, false)) return;
    visit(*body.block);
    const ast::Method* method = body.method;
    if (method != nullptr && method->result) {
      lockMethod(body);
    } else if (const ast::Statement& last = body.block->children.back();
               method != nullptr && last.kind == StatementKind::Expression) {
      // `shared = new Box()` has no other place between the constructor's writes and its own.
      fence("at the end of " + body.name, [&](const std::string& call) {
        return std::vector{insertAfter(last.span, separatorBefore(last.span) + call)};
      });
    }
    lockRange(*body.block);
  }

  /// `() -> count++`, where it is plain that the lambda returns nothing.
  void addRunnableLambdas() {
    const auto add = [&](const ast::Expression& lambda) {
      if (lambda.kind != ExpressionKind::Lambda || !lambda.target || !outline_.touches(lambda.span) ||
          lock_.empty())
        return;
      const Span& code = lambda.target->span;
      changes_.push_back(
          {.kind = Kind::LockStatement,
           .subject = outline_.lineOf(code),
           .edits = {insertBefore(code, "{ synchronized (" + lock_ + ") { "), insertAfter(code, "; } }")},
           .prerequisite = lockDeclaration_});
    };
    const auto onStatement = [&](const ast::Statement& statement) {
      if (!statement.variables || !statement.variables->type.is("Runnable")) return;
      for (const ast::Declarator& declarator : statement.variables->declarators) {
        if (declarator.initialiser) add(*declarator.initialiser);
      }
    };
    const auto onExpression = [&](const ast::Expression& e) {
      const bool runs = e.kind == ExpressionKind::New
                            ? e.type && e.type->is("Thread")
                            : e.kind == ExpressionKind::Call && e.word.text == "execute";
      if (runs) std::for_each(e.operands.begin(), e.operands.end(), add);
    };
    Walker{.onStatement = onStatement, .onExpression = onExpression}(unit_);
  }

 private:
  /// Leaves out lambdas and classes, and if `itself` is set, inner statements too.
  [[nodiscard]] bool touches(const ast::Statement& statement, bool itself) const {
    std::vector<Span> except;
    for (const ast::Statement* part : itself ? partsOf(statement) : Statements{})
      except.push_back(part->span);
    Walker{.onClass = [&](const ast::Class& local) { except.push_back(local.span); },
           .onExpression =
               [&](const ast::Expression& e) {
                 if (e.kind == ExpressionKind::Lambda) except.push_back(e.span);
               }}(statement);
    return outline_.touches(statement.span, except);
  }

  void visit(const ast::Statement& parent) {
    const bool isList = parent.kind == StatementKind::Block || parent.kind == StatementKind::Case;
    // Nothing may come between a label and its loop, or among the clauses of a switch or a try.
    const bool hasRoom = isList || parent.kind == StatementKind::If || isLoop(parent);
    bool followsAccess = false;
    for (const ast::Statement* part : partsOf(parent)) {
      const bool accesses = touches(*part, true);
      if (hasRoom && !callsConstructor(*part)) {
        if (accesses || followsAccess) fenceBefore(part->span, isList);
        if (accesses && !isLoop(*part)) lock(Kind::LockStatement, {part});
      }
      followsAccess = isList && accesses;
      visit(*part);
    }
  }

  void fenceBefore(const Span& span, bool inList) {
    fence("before " + outline_.lineOf(span), [&](const std::string& call) {
      if (inList) return std::vector{insertBefore(span, call + separatorBefore(span))};
      return std::vector{insertBefore(span, "{ " + call + " "), insertAfter(span, " }")};
    });
  }

  template <class Insert>
  void fence(const std::string& where, const Insert& insert) {
    const bool imported =
        isScenario(unit_) ||
        std::any_of(unit_.imports.begin(), unit_.imports.end(), [](const ast::Import& each) {
          const std::string name = fmt::format("{}", fmt::join(each.parts, "."));
          return !each.isStatic &&
                 name == (each.onDemand ? "java.lang.invoke" : "java.lang.invoke.VarHandle");
        });
    const auto make = [&](std::string_view name) {
      return Change{
          .kind = Kind::Fence,
          .subject = fmt::format("{}Fence() {}", name, where),
          .edits = insert(fmt::format("{}VarHandle.{}Fence();", imported ? "" : "java.lang.invoke.", name))};
    };
    Change full = make("full");
    for (const char* weak : {"storeStore", "loadLoad", "acquire", "release"})
      full.weaker.push_back(make(weak));
    changes_.push_back(std::move(full));
  }

  void lockMethod(const Body& body) {
    const ast::Method& method = *body.method;
    const std::vector<ast::Word>& words = method.modifiers.words;
    if (body.owner->kind == ast::Class::Kind::Interface || method.modifiers.has("synchronized") ||
        mayBlock(*body.block))
      return;
    if (words.empty() && !method.typeParameters.empty()) return;
    const Edit edit = words.empty() ? insertBefore(method.result->span, "synchronized ")
                                    : insertAfter(words.back().span, " synchronized");
    changes_.push_back({.kind = Kind::LockMethod, .subject = body.name, .edits = {edit}});
  }

  /// From the first shared access to the last, in the innermost block that has them all.
  void lockRange(const ast::Statement& parent) {
    Statements range = partsOf(parent);
    const auto shared = [&](const ast::Statement* part) {
      return !callsConstructor(*part) && touches(*part, false);
    };
    range.erase(range.begin(), std::find_if(range.begin(), range.end(), shared));
    range.erase(std::find_if(range.rbegin(), range.rend(), shared).base(), range.end());
    if (range.size() == 1 && !touches(*range[0], true)) return lockRange(*range[0]);
    if (!range.empty() && parent.kind == StatementKind::Block) return lock(Kind::LockRange, range);
    for (const ast::Statement* part : range) lockRange(*part);
  }

  /// A local that is declared in the range must stay in scope after it, so its declaration moves up.
  static bool hoistDeclaration(const ast::Statement& statement, std::string& hoisted,
                               std::vector<Edit>& edits) {
    if (statement.kind != StatementKind::Variables) return statement.kind != StatementKind::Class;
    const ast::Variables& local = *statement.variables;
    const ast::Declarator& only = local.declarators[0];
    if (local.declarators.size() > 1 || local.type.is("var") || local.modifiers.has("final") ||
        only.dimensions > 0 || !only.initialiser || only.initialiser->kind == ExpressionKind::Elements) {
      return false;
    }
    hoisted += fmt::format("{} {}; ", textOf(local.type.span), textOf(only.name.span));
    edits.push_back({statement.span.file, beginOf(statement.span), beginOf(only.span), ""});
    return true;
  }

  void lock(Kind kind, const Statements& range) {
    const Span& first = range.front()->span;
    const Span& last = range.back()->span;
    std::string opening;
    std::vector<Edit> edits;
    for (const ast::Statement* statement : range) {
      if (lock_.empty() || mayBlock(*statement) || !hoistDeclaration(*statement, opening, edits)) return;
    }
    const bool onLines = startsLine(first) && last.endLine > first.line &&
                         first.file->text.find(R"(""")") == std::string::npos;
    const std::string gap = onLines ? separatorBefore(first) : " ";
    const std::string indentation = onLines ? indentationOf(*first.file) : "";
    if (!opening.empty()) opening.replace(opening.size() - 1, 1, separatorBefore(first));
    edits.insert(edits.begin(), insertBefore(first, fmt::format("{}synchronized ({}) {{{}{}", opening, lock_,
                                                                gap, indentation)));
    for (int line = first.line + 1; onLines && line <= last.endLine; ++line) {
      if (!first.file->line(line).empty())
        edits.push_back(insertBefore({first.file, line, 1, line, 1}, indentation));
    }
    edits.push_back(insertAfter(last, gap + "}"));
    const std::string subject =
        outline_.lineOf(first) + (last.endLine > first.line ? fmt::format(" to {}", last.endLine) : "");
    changes_.push_back(
        {.kind = kind, .subject = subject, .edits = std::move(edits), .prerequisite = lockDeclaration_});
  }

  const Outline& outline_;
  const ast::Unit& unit_;
  std::vector<Change>& changes_;
  std::string lock_;
  std::optional<Edit> lockDeclaration_;
};

}  // namespace

void addFencesAndLocks(const Outline& outline, std::vector<Change>& changes) {
  for (const ast::Unit& unit : outline.units()) {
    Maker maker(outline, unit, changes);
    for (const Body& body : outline.bodies()) {
      if (body.unit == &unit) maker.add(body);
    }
    maker.addRunnableLambdas();
  }
}

}  // namespace jmm::repair
