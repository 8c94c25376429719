#include "checker/solver/cat/interpreter.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "checker/solver/cat/algebra.hpp"
#include "checker/solver/cat/cat_file.hpp"
#include "checker/solver/cat/prelude.hpp"
#include "core/parsing/parsing.hpp"
#include "core/result/embedded.hpp"

namespace jmm {
std::span<const EmbeddedFile> embeddedModels();
}

namespace jmm::checker {
namespace {

using Parser = grammar::CatParser;
using Kind = RelationNode::Kind;
using Sort = Expression::Sort;

/// A place in the list of bindings; each binding points to the one before it in its scope.
using Scope = int;

/// A function or a procedure. Without `parameters` it is `domain` or `range`.
struct Closure {
  Parser::ParametersContext* parameters = nullptr;
  Parser::ExpressionContext* body = nullptr;
  Parser::BlockContext* statements = nullptr;
  Scope scope = 0;
  const SourceFile* file = nullptr;
  bool isRange = false;
};

using CatValue = std::variant<Expression, Closure>;

/// A limit on the work of evaluation, which `try` must not catch.
class TooDeep : public InputError {
  using InputError::InputError;
};

std::string unquoted(antlr4::tree::TerminalNode& string) {
  const std::string text = string.getText();
  return text.substr(1, text.size() - 2);
}

class Interpreter {
 public:
  explicit Interpreter(const ModelOptions& options) : options_(options) {
    for (const auto& [name, node] : addPrelude(model_)) {
      bind(name, Expression{node, model_[node].isSet ? Sort::Set : Sort::Relation});
    }
    bind("domain", Closure{});
    bind("range", Closure{.isRange = true});
  }

  void run(const SourcePtr& source) {
    if (!included_.insert(source->path).second) return;
    const CatFile& parsed = *files_.emplace_back(std::make_unique<CatFile>(source));
    const SourceFile* outer = std::exchange(file_, source.get());
    for (auto* statement : parsed.tree().statement()) execute(*statement);
    file_ = outer;
  }

  Model finish() {
    const auto named = [&](const char* name) -> std::optional<NodeId> {
      const auto* expression = std::get_if<Expression>(find(name));
      return expression != nullptr ? std::optional(expression->node) : std::nullopt;
    };
    model_.causalOrder = named("causal-order");
    model_.mayStayStale = named("may-stay-stale");
    if (model_.causalOrder) {
      model_.race = named("race");
      model_.needsCommit =
          named("needs-commit")
              .value_or(model_.add(Kind::Difference, {model_.add(Base::Rf), *model_.causalOrder}));
    }
    return std::move(model_);
  }

 private:
  struct Binding {
    std::string name;
    CatValue value;
    Scope previous;
  };

  void bind(std::string name, const CatValue& value) {
    bindings_.push_back({std::move(name), value, scope_});
    scope_ = static_cast<Scope>(bindings_.size()) - 1;
  }

  [[nodiscard]] const CatValue* find(const std::string& name) const {
    for (Scope at = scope_; at >= 0; at = bindings_[at].previous) {
      if (bindings_[at].name == name) return &bindings_[at].value;
    }
    return nullptr;
  }

  Span spanOf(antlr4::ParserRuleContext& rule) const { return syntax::spanOf(*file_, rule); }
  Algebra algebra(antlr4::ParserRuleContext& rule) { return {model_, spanOf(rule)}; }

  void execute(Parser::StatementContext& statement) {
    if (auto* definition = statement.definition()) {
      define(*definition);
    } else if (auto* check = statement.check()) {
      addCheck(*check);
    } else if (auto* included = statement.include()) {
      include(*included);
    } else if (auto* conditional = statement.conditional()) {
      if (auto* block = holds(*conditional->variant()) ? conditional->ifTrue : conditional->ifFalse)
        execute(*block);
    } else if (auto* procedure = statement.procedure()) {
      bind(procedure->NAME()->getText(),
           Closure{procedure->parameters(), nullptr, procedure->block(), scope_, file_});
    } else if (auto* call = statement.call()) {
      const auto* callee = std::get_if<Closure>(find(call->NAME(0)->getText()));
      if (callee == nullptr || callee->statements == nullptr)
        throw InputError(spanOf(*call), "this is not a procedure");
      apply(Closure(*callee), *call->atom());
    }
  }

  void execute(Parser::BlockContext& block) {
    for (auto* statement : block.statement()) execute(*statement);
  }

  void include(Parser::IncludeContext& statement) {
    const std::string name = unquoted(*statement.STRING());
    // The solver chooses co, which is all that these files are for.
    if (name == "stdlib.cat" || name == "cross.cat" || name == "cos.cat" || name.starts_with("cos-")) return;
    std::vector<std::filesystem::path> folders(options_.includePath.begin(), options_.includePath.end());
    if (!file_->builtIn) folders.insert(folders.begin(), std::filesystem::path(file_->path).parent_path());
    for (const auto& folder : folders) {
      std::error_code ignored;
      const auto path = (folder / name).lexically_normal();
      if (std::filesystem::is_regular_file(path, ignored)) return run(readSource(path.string()));
    }
    for (const auto& builtIn : {name, "library/" + (name.ends_with("fences.cat") ? "fences.cat" : name)}) {
      if (const SourcePtr source = builtInCat(builtIn)) return run(source);
    }
    throw InputError(spanOf(statement), fmt::format("cannot find '{}'; name its folder with -I", name));
  }

  void addCheck(Parser::CheckContext& check) {
    const std::string use = check.use != nullptr ? check.use->getText() : "";
    // herd's assertions test the model, and constrain no execution.
    if (use == "assert") return;
    const std::string word = check.kind->getText();
    Algebra build = algebra(check);
    const Expression operand = expressionOf(evaluate(*check.expression()), check);
    Axiom axiom{Axiom::Kind::Empty, operand.node, (check.negated != nullptr) != (use == "undefined_unless"),
                check.NAME() != nullptr ? check.NAME()->getText()
                                        : fmt::format("{} at line {}", word, spanOf(check).line)};
    if (word == "acyclic" && (axiom.negated || !use.empty())) {
      axiom.kind = Axiom::Kind::Irreflexive;
      axiom.relation = build.closure(operand).node;
    } else if (word != "empty") {
      axiom.kind = word == "acyclic" ? Axiom::Kind::Acyclic : Axiom::Kind::Irreflexive;
      axiom.relation = build.asRelation(operand);
    }
    if (use.empty()) {
      model_.require(std::move(axiom));
    } else {
      if (use == "undefined_unless") axiom.name = kUndefinedFlag;
      model_.flags.push_back(std::move(axiom));
    }
  }

  void define(Parser::DefinitionContext& definition) {
    const auto bindings = definition.binding();
    std::vector<CatValue> values;
    if (definition.rec != nullptr) {
      for (const Expression& solution : solve(definition)) values.emplace_back(solution);
    } else {
      for (auto* binding : bindings) {
        values.push_back(binding->parameters() != nullptr
                             ? Closure{binding->parameters(), binding->expression(), nullptr, scope_, file_}
                             : evaluate(*binding->expression()));
      }
    }
    for (std::size_t i = 0; i < bindings.size(); ++i) {
      const std::string name = bindings[i]->NAME()->getText();
      if (const auto* expression = std::get_if<Expression>(&values[i]))
        model_.nameNode(expression->node, name);
      bind(name, values[i]);
    }
  }

  std::vector<Expression> solve(Parser::DefinitionContext& definition) {
    std::vector<NodeId> members;
    for (auto* binding : definition.binding()) {
      if (binding->parameters() != nullptr)
        throw InputError(spanOf(*binding), "a recursive function is not supported");
      members.push_back(model_.add({.kind = Kind::Recursive, .chosen = true}));
      bind(binding->NAME()->getText(), Expression{members.back(), Sort::Either});
    }
    // Keeps this group's end apart from that of a group which its first body opens with.
    algebra(definition).empty();
    std::vector<Expression> bodies;
    for (auto* binding : definition.binding())
      bodies.push_back(expressionOf(evaluate(*binding->expression()), *binding));
    return algebra(definition).closeRecursion(members, bodies);
  }

  bool holds(Parser::VariantContext& any) {
    const auto all = [&](Parser::VariantAllContext* conjunction) {
      return std::ranges::all_of(conjunction->variantAtom(), [&](auto* atom) { return holds(*atom); });
    };
    return std::ranges::any_of(any.variantAll(), all);
  }

  bool holds(Parser::VariantAtomContext& atom) {
    if (atom.variant() != nullptr) return holds(*atom.variant());
    if (atom.variantAtom() != nullptr) return !holds(*atom.variantAtom());
    return std::ranges::find(options_.variants, unquoted(*atom.STRING())) != options_.variants.end();
  }

  Expression expressionOf(const CatValue& value, antlr4::ParserRuleContext& rule) const {
    if (const auto* expression = std::get_if<Expression>(&value)) return *expression;
    throw InputError(spanOf(rule), "this needs a set or a relation, not a function");
  }

  CatValue evaluate(Parser::ExpressionContext& expression) {
    if (auto* alternatives = expression.alternatives()) return evaluate(*alternatives);
    if (auto* parameters = expression.parameters())
      return Closure{parameters, expression.body, nullptr, scope_, file_};
    if (auto* variant = expression.variant())
      return evaluate(*(holds(*variant) ? expression.body : expression.otherwise));
    const Scope outer = scope_;
    if (auto* definition = expression.definition()) {
      define(*definition);
      const CatValue result = evaluate(*expression.body);
      scope_ = outer;
      return result;
    }
    const auto before = std::tuple(outer, file_, depth_);
    const std::size_t nodeCount = model_.nodes.size();
    try {
      return evaluate(*expression.body);
    } catch (const TooDeep&) {
      throw;
    } catch (const InputError&) {
      std::tie(scope_, file_, depth_) = before;
      model_.nodes.erase(model_.nodes.begin() + static_cast<std::ptrdiff_t>(nodeCount), model_.nodes.end());
      return evaluate(*expression.otherwise);
    }
  }

  /// Folds the operands of one level of precedence from the left.
  template <class Operand, class Combine>
  CatValue fold(antlr4::ParserRuleContext& rule, const std::vector<Operand*>& operands,
                const Combine& combine) {
    CatValue result = evaluate(*operands.front());
    for (std::size_t i = 1; i < operands.size(); ++i) {
      const Expression left = expressionOf(result, rule);
      result = combine(algebra(rule), left, expressionOf(evaluate(*operands[i]), *operands[i]));
    }
    return result;
  }

  CatValue evaluate(Parser::AlternativesContext& rule) {
    const auto sequences = rule.sequence();
    if (sequences.size() == 1) return evaluate(*sequences.front());
    std::vector<Expression> operands;
    operands.reserve(sequences.size());
    for (auto* operand : sequences) operands.push_back(expressionOf(evaluate(*operand), *operand));
    return algebra(rule).combine(Kind::Union, operands);
  }

  CatValue evaluate(Parser::SequenceContext& rule) {
    return fold(rule, rule.difference(),
                [](Algebra build, Expression a, Expression b) { return build.sequence(a, b); });
  }

  CatValue evaluate(Parser::DifferenceContext& rule) {
    return fold(rule, rule.intersection(), [](Algebra build, Expression a, Expression b) {
      return build.combine(Kind::Difference, {a, b});
    });
  }

  CatValue evaluate(Parser::IntersectionContext& rule) {
    return fold(rule, rule.product(), [](Algebra build, Expression a, Expression b) {
      return build.combine(Kind::Intersection, {a, b});
    });
  }

  CatValue evaluate(Parser::ProductContext& rule) {
    return fold(rule, rule.factor(),
                [](Algebra build, Expression a, Expression b) { return build.product(a, b); });
  }

  CatValue evaluate(Parser::FactorContext& factor) {
    const auto atoms = factor.atom();
    CatValue value = evaluate(*atoms.front());
    for (std::size_t i = 1; i < atoms.size(); ++i) {
      const auto* function = std::get_if<Closure>(&value);
      if (function == nullptr || function->statements != nullptr) {
        throw InputError(spanOf(*atoms[i]),
                         "an operator is missing before this, or what precedes it is not a function");
      }
      value = apply(Closure(*function), *atoms[i]);
    }
    Algebra build = algebra(factor);
    for (const antlr4::Token* suffix : factor.suffixes) {
      Expression operand = expressionOf(value, factor);
      const char symbol = suffix->getText().front();
      if (symbol == '^') operand = build.inverse(operand);
      if (symbol == '+' || symbol == '*') operand = build.closure(operand);
      if (symbol == '?' || symbol == '*') operand = build.optional(operand);
      value = operand;
    }
    if (factor.complements.size() % 2 == 1) value = build.complement(expressionOf(value, factor));
    return value;
  }

  CatValue evaluate(Parser::AtomContext& atom) {
    if (atom.NAME() != nullptr || atom.all != nullptr) {
      if (const CatValue* value = find(atom.getText())) return *value;
      throw InputError(spanOf(atom), fmt::format("'{}' is not defined, or is not supported", atom.getText()));
    }
    const auto inner = atom.expression();
    if (inner.empty()) return algebra(atom).empty();
    if (inner.size() > 1) throw InputError(spanOf(atom), "a tuple outside a call is not supported");
    const CatValue value = evaluate(*inner.front());
    return atom.identity != nullptr ? algebra(atom).identity(expressionOf(value, atom)) : value;
  }

  CatValue apply(const Closure& function, Parser::AtomContext& argument) {
    std::vector<CatValue> values;
    if (argument.getStart()->getText() == "(") {
      for (auto* element : argument.expression()) values.push_back(evaluate(*element));
    } else {
      values.push_back(evaluate(argument));
    }
    const std::size_t count = function.parameters != nullptr ? function.parameters->NAME().size() : 1;
    if (values.size() != count)
      throw InputError(spanOf(argument), fmt::format("the function takes {} arguments", count));
    if (function.parameters == nullptr) {
      Algebra build = algebra(argument);
      const Expression relation = expressionOf(values.front(), argument);
      return build.domain(function.isRange ? build.inverse(relation) : relation);
    }

    constexpr int kDeepestCall = 25;
    constexpr int kMostCalls = 20'000;
    if (depth_ >= kDeepestCall || ++calls_ > kMostCalls) {
      throw TooDeep(spanOf(argument),
                    fmt::format("calls pass the limit of {} deep or {} in all", kDeepestCall, kMostCalls));
    }
    const auto caller = std::tuple(scope_, file_, depth_);
    std::tie(scope_, file_, depth_) = std::tuple(function.scope, function.file, depth_ + 1);
    for (std::size_t i = 0; i < count; ++i) bind(function.parameters->NAME(i)->getText(), values[i]);
    if (function.statements != nullptr) execute(*function.statements);
    const CatValue result = function.body != nullptr ? evaluate(*function.body) : function;
    std::tie(scope_, file_, depth_) = caller;
    return result;
  }

  const ModelOptions& options_;
  Model model_;
  std::vector<std::unique_ptr<CatFile>> files_;
  std::set<std::string> included_;
  std::vector<Binding> bindings_;
  Scope scope_ = -1;
  const SourceFile* file_ = nullptr;
  int depth_ = 0;
  int calls_ = 0;
};

}  // namespace

SourcePtr builtInCat(const std::string& name) {
  const auto text = findEmbedded(embeddedModels(), name);
  return text ? makeSource("built-in " + name, std::string(*text), true) : nullptr;
}

Model interpretCat(const SourcePtr& source, const ModelOptions& options) {
  Interpreter interpreter(options);
  if (!source->builtIn) interpreter.run(builtInCat("library/stdlib.cat"));
  interpreter.run(source);
  return interpreter.finish();
}

}  // namespace jmm::checker
