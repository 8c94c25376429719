#include "frontend/java/semantics/typing/statement_typer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

using Kind = Node::Kind;
using Syntax = ast::Expression::Kind;
using Form = ast::Statement::Kind;

/// Whether the variables of its patterns have values when it is false.
bool bindsWhenFalse(const ast::Expression& condition) {
  return condition.kind == Syntax::Prefix ||
         (condition.kind == Syntax::Chain && condition.operators[0].text == "||");
}

}  // namespace

const Node* StatementTyper::nested(const ast::Statement& syntax) {
  const auto scope = scopes_.nest();
  return guarded(syntax.span, [&] { return statement(syntax); });
}

const Node* StatementTyper::sequence(const std::vector<ast::Statement>& statements, const Span& span,
                                     std::size_t first) {
  Node* block = make(Kind::Block, span);
  for (std::size_t i = first; i < statements.size(); ++i) {
    block->children.push_back(guarded(statements[i].span, [&] { return statement(statements[i]); }));
  }
  return block;
}

const Node* StatementTyper::switchBlock(const ast::Statement& syntax, bool givesResult,
                                        const JavaType* expected) {
  const Span& span = syntax.span;
  const auto isNull = [](const ast::Expression& label) { return label.kind == Syntax::Null; };
  for (const ast::Statement& clause : syntax.children) {
    if (!clause.types.empty() || std::ranges::any_of(clause.expressions, isNull))
      throw NotSupported(clause.span, "a pattern or null as a case of a switch");
  }
  const Node* chosen = expressions_.value(syntax.expressions[0]);
  Class* enumeration = nullptr;
  if (const auto primitive = world_.unboxed(chosen->type);
      primitive && *primitive > Type::Boolean && *primitive <= Type::Int) {
    chosen = conversions_.convert(chosen, JavaType::of(*primitive));
  } else if (chosen->type.declared != world_.string()) {
    enumeration = world_.classOf(chosen->type);
    world_.enter(enumeration);
    if (!enumeration->is(ast::Class::Kind::Enum))
      throw NotSupported(chosen->span, "a switch on " + describe(chosen->type));
    chosen = calls_.callOn(chosen, "ordinal", {}, span);
  }
  const Node* selector = scopes_.read(scopes_.temporary(chosen->type), span);
  Node* cases = make(Kind::Switch, span);
  Node* target =
      make(Kind::Target, span, {}, {make(Kind::Block, span, {}, {assign(selector, chosen, span), cases})});
  std::vector<Node*> yields;
  const auto scope = scopes_.nest();
  const Restore exits(exits_);
  exits_.push_back({{}, target, nullptr, !givesResult, givesResult ? &yields : nullptr, expected});
  const auto isDefault = [](const ast::Statement& c) { return c.expressions.empty(); };
  const bool exhaustive =
      givesResult && std::none_of(syntax.children.begin(), syntax.children.end(), isDefault);
  if (exhaustive && (enumeration == nullptr || syntax.children.empty())) {
    throw InputError(span, "this switch expression needs a default");
  }
  std::size_t labels = 0;
  for (const ast::Statement& clause : syntax.children) {
    const Node* test = isDefault(clause) ? nullptr : caseCondition(clause, selector, enumeration);
    labels += clause.expressions.size();
    Node* leave = make(Kind::Break, clause.span);
    leave->target = target;
    Node* body = make(Kind::Block, clause.span);
    if (clause.arrow && givesResult && clause.children[0].kind == Form::Expression) {
      leave->children = {expressions_.value(clause.children[0].expressions[0], expected)};
      yields.push_back(leave);
    } else {
      body->children.push_back(sequence(clause.children, clause.span));
    }
    if (clause.arrow && (!givesResult || !leave->children.empty())) body->children.push_back(leave);
    Node* made = make(Kind::Case, clause.span, {}, {body});
    if (test != nullptr && !(exhaustive && &clause == &syntax.children.back()))
      made->children.push_back(test);
    cases->children.push_back(made);
  }
  if (!givesResult) return target;
  if (exhaustive && labels < enumeration->syntax->constants.size())
    throw InputError(span, "this switch expression needs a default");
  Nodes results;
  for (const Node* yield : yields) results.push_back(yield->children[0]);
  if (results.empty()) throw InputError(span, "this switch expression gives no result");
  target->type = conversions_.unify(results, expected);
  for (Node* yield : yields) yield->children[0] = conversions_.convert(yield->children[0], target->type);
  return target;
}

const Node* StatementTyper::returning(const Node* result, const Span& span) {
  Method* method = scopes_.method();
  if (result->type.isVoid()) throw InputError(result->span, "this gives no value");
  if (method->owner->isLambda && result->type.kind != JavaType::Kind::Null) {
    method->returned = world_.commonSupertype(method->returned.value_or(JavaType{JavaType::Kind::Null}),
                                              world_.boxed(result->type));
  }
  return make(Kind::Break, span, {}, {conversions_.coerce(result, method->result)});
}

const Node* StatementTyper::statement(const ast::Statement& syntax, std::vector<std::string> labels) {
  const Span& span = syntax.span;
  switch (syntax.kind) {
    case Form::Variables: return variables(*syntax.variables);
    case Form::Class:
      scopes_.add(Scope{.name = syntax.declaration->name.text,
                        .localClass = scopes_.declareLocalClass(*syntax.declaration)});
      return make(Kind::Block, span);
    case Form::Expression: return expressions_.expression(syntax.expressions[0]);
    case Form::If: return ifStatement(syntax);
    case Form::While:
    case Form::Do:
    case Form::For:
    case Form::ForEach: return loop(syntax, std::move(labels));
    case Form::Try: return tryStatement(syntax);
    case Form::Switch: return switchBlock(syntax, false, nullptr);
    case Form::Synchronized: {
      const Node* monitor = expressions_.value(syntax.expressions[0]);
      if (!monitor->type.isReference()) throw InputError(monitor->span, "synchronized needs an object");
      return make(Kind::Synchronized, span, {}, {monitor, nested(syntax.children[0])});
    }
    case Form::Throw:
      return make(
          Kind::Throw, span, {},
          {expressions_.initial(syntax.expressions[0], JavaType::of(world_.library("java.lang.Throwable")))});
    case Form::Assert: {
      Node* node = make(Kind::Assert, span, {}, {expressions_.condition(syntax.expressions[0])});
      if (syntax.expressions.size() > 1)
        node->children.push_back(
            operators_.concatenate(text("", span), expressions_.value(syntax.expressions[1])));
      return node;
    }
    case Form::Labeled: {
      Node* target = make(Kind::Target, span);
      const Restore exits(exits_);
      exits_.push_back({.labels = {syntax.word.text}, .broken = target});
      labels.push_back(syntax.word.text);
      target->children = {statement(syntax.children[0], std::move(labels))};
      return target;
    }
    case Form::Block: {
      const auto scope = scopes_.nest();
      return sequence(syntax.children, span);
    }
    default: return exit(syntax);
  }
}

const Node* StatementTyper::variables(const ast::Variables& syntax) {
  Node* block = make(Kind::Block, syntax.span);
  const bool inferred = syntax.type.is("var");
  for (const ast::Declarator& declarator : syntax.declarators) {
    const ast::Expression* given = declarator.initialiser.get();
    if (inferred && given == nullptr) throw InputError(declarator.span, "'var' needs an initial value");
    Local* local = scopes_.declare(declarator.name, JavaType::of(world_.object()), given != nullptr);
    bool isTyped = false;
    local->isFinal = syntax.modifiers.has("final");
    block->children.push_back(guarded(declarator.span, [&]() -> const Node* {
      const Node* first = inferred ? expressions_.value(*given) : nullptr;
      JavaType type = inferred ? first->type : scopes_.resolve(syntax.type);
      if (type.isVoid()) throw InputError(syntax.type.span, "a variable cannot be void");
      for (int i = 0; i < declarator.dimensions; ++i) type = JavaType::arrayOf(type);
      local->type = type;
      isTyped = true;
      if (given == nullptr) return make(Kind::Block, declarator.span);
      if (!inferred) first = expressions_.initial(*given, type);
      const bool isConstant = first->kind == Kind::String
                                  ? type.declared == world_.string()
                                  : first->kind == Kind::Constant && type.isPrimitive();
      if (local->isFinal && isConstant) local->constant = first;
      return assign(scopes_.read(local, declarator.name.span), first, declarator.span);
    }));
    if (!isTyped) local->error = block->children.back()->error;
  }
  return block;
}

const Node* StatementTyper::ifStatement(const ast::Statement& syntax) {
  const Scope* before = scopes_.current();
  Node* node = make(Kind::If, syntax.span, {}, {expressions_.condition(syntax.expressions[0])});
  const Scope* bound = scopes_.current();
  const bool whenFalse = bindsWhenFalse(syntax.expressions[0]);
  scopes_.moveTo(whenFalse ? before : bound);
  node->children.push_back(nested(syntax.children[0]));
  scopes_.moveTo(whenFalse ? bound : before);
  if (syntax.children.size() > 1) node->children.push_back(nested(syntax.children[1]));
  return node;
}

const Node* StatementTyper::loop(const ast::Statement& syntax, std::vector<std::string> labels) {
  const Span& span = syntax.span;
  const auto scope = scopes_.nest();
  Node* whole = make(Kind::Block, span);
  Node* round = make(Kind::Block, span);
  const Node* test = constant(Type::Boolean, 1, span);
  const Node* update = make(Kind::Block, span);
  if (syntax.kind == Form::For) whole->children.push_back(sequence(syntax.children[1].children, span));
  if (syntax.kind == Form::ForEach) {
    const Node* source = expressions_.value(syntax.expressions[0]);
    if (!source->type.isArray()) {
      source = calls_.callOn(conversions_.convert(source, world_.boxed(source->type)), "iterator", {},
                             source->span);
    }
    const Node* held = scopes_.read(scopes_.temporary(source->type), span);
    whole->children.push_back(assign(held, source, span));
    const Node* element = nullptr;
    if (held->type.isArray()) {
      const JavaType integer = JavaType::of(Type::Int);
      const Node* position = scopes_.read(scopes_.temporary(integer), span);
      whole->children.push_back(assign(position, constant(Type::Int, 0, span), span));
      test = operators_.compute(Op::Lt, Type::Int, position, make(Kind::Length, span, integer, {held}), span);
      update =
          assign(position,
                 operators_.compute(Op::Add, Type::Int, position, constant(Type::Int, 1, span), span), span);
      element = make(Kind::Element, span, held->type.element(), {held, position});
    } else {
      test = calls_.callOn(held, "hasNext", {}, span);
      element = calls_.callOn(held, "next", {}, span);
    }
    const ast::Variables& declared = *syntax.variables;
    JavaType type = declared.type.is("var") ? element->type : scopes_.resolve(declared.type);
    for (int i = 0; i < declared.declarators[0].dimensions; ++i) type = JavaType::arrayOf(type);
    round->children.push_back(
        assign(scopes_.read(scopes_.declare(declared.declarators[0].name, type, true), span),
               conversions_.coerce(element, type), span));
  } else if (!syntax.expressions.empty()) {
    test = expressions_.condition(syntax.expressions[0]);
  }
  if (syntax.kind == Form::For) update = nested(syntax.children[2]);

  Node* broken = make(Kind::Target, span);
  const Node* continued = make(Kind::Target, span, {}, {round});
  const Restore exits(exits_);
  exits_.push_back({std::move(labels), broken, continued, true});
  round->children.push_back(nested(syntax.children[0]));
  Node* node = make(Kind::Loop, span, {}, {test, continued, update});
  node->testsLast = syntax.kind == Form::Do;
  broken->children = {node};
  whole->children.push_back(broken);
  return whole;
}

const Node* StatementTyper::exit(const ast::Statement& syntax) {
  const Span& span = syntax.span;
  if (syntax.kind == Form::Return) {
    const JavaType& result = scopes_.method()->result;
    if (result.isVoid() != syntax.expressions.empty()) {
      throw InputError(span,
                       result.isVoid() ? "no value can be returned here" : "a value must be returned here");
    }
    return result.isVoid() ? make(Kind::Break, span)
                           : returning(expressions_.value(syntax.expressions[0], &result), span);
  }
  const std::string& label = syntax.word.text;
  for (std::size_t i = exits_.size(); i-- > 0;) {
    const Exit around = exits_[i];
    const bool named = std::find(around.labels.begin(), around.labels.end(), label) != around.labels.end();
    const bool takes = syntax.kind == Form::Yield ? around.yields != nullptr
                       : syntax.kind == Form::Continue
                           ? around.continued != nullptr && (label.empty() || named)
                           : (label.empty() ? around.takesPlainBreak : named);
    if (!takes) continue;
    Node* node = make(Kind::Break, span);
    node->target = syntax.kind == Form::Continue ? around.continued : around.broken;
    if (syntax.kind == Form::Yield) {
      node->children = {expressions_.value(syntax.expressions[0], around.yielded)};
      around.yields->push_back(node);
    }
    return node;
  }
  throw InputError(
      span, label.empty() ? "no loop or switch encloses this" : fmt::format("cannot find label '{}'", label));
}

const Node* StatementTyper::tryStatement(const ast::Statement& syntax) {
  Node* node = make(Kind::Try, syntax.span, {}, {withResources(syntax, 1)});
  for (const ast::Statement& clause : syntax.children) {
    if (clause.kind != Form::Catch) continue;
    Node* handler = make(Kind::Catch, clause.span);
    JavaType common{JavaType::Kind::Null};
    for (const ast::TypeName& name : clause.types) {
      const JavaType type = scopes_.resolve(name);
      // No modelled exception is an instance of an unmodelled class.
      if (world_.classOf(type)->isUnmodelled) continue;
      handler->caught.push_back(world_.classOf(type));
      common = world_.commonSupertype(common, type);
    }
    if (handler->caught.empty()) continue;
    const auto scope = scopes_.nest();
    handler->slot = scopes_.declare(clause.word, common, true)->slot;
    handler->children = {nested(clause.children[0])};
    node->children.push_back(handler);
  }
  const Node* result = node->children.size() > 1 ? node : node->children[0];
  if (syntax.children.back().kind != Form::Finally) return result;
  return make(Kind::Finally, syntax.span, {}, {result, nested(syntax.children.back().children[0])});
}

const Node* StatementTyper::withResources(const ast::Statement& syntax, std::size_t next) {
  if (next == syntax.children.size() || syntax.children[next].kind != Form::Resource)
    return nested(syntax.children[0]);
  const ast::Statement& resource = syntax.children[next];
  const Span& span = resource.span;
  const auto scope = scopes_.nest();
  const Node* open = resource.variables ? variables(*resource.variables) : make(Kind::Block, span);
  const Node* held = resource.variables ? names_.variable(resource.variables->declarators[0].name)
                                        : expressions_.value(resource.expressions[0]);
  const Node* close = guarded(span, [&] {
    const Node* present =
        operators_.compute(Op::Ne, Type::Reference, held, constant(Type::Reference, 0, span), span);
    return make(Kind::If, span, {}, {present, calls_.callOn(held, "close", {}, span)});
  });
  Node* suppress = make(Kind::Catch, span, {}, {make(Kind::Block, span)});
  suppress->caught = {world_.library("java.lang.Throwable")};
  suppress->slot = scopes_.temporary(JavaType::of(suppress->caught[0]))->slot;
  const Node* closeQuietly = make(Kind::Try, span, {}, {close, suppress});
  return make(Kind::Block, span, {},
              {open, make(Kind::Finally, span, {}, {withResources(syntax, next + 1), close, closeQuietly})});
}

const Node* StatementTyper::caseCondition(const ast::Statement& syntax, const Node* selector,
                                          Class* enumeration) {
  Node* any = make(Kind::Or, syntax.span, JavaType::of(Type::Boolean));
  for (const ast::Expression& label : syntax.expressions) {
    const Node* wanted = nullptr;
    if (enumeration != nullptr) {
      const auto& constants = enumeration->syntax->constants;
      const auto found = std::find_if(constants.begin(), constants.end(),
                                      [&](const auto& c) { return c.word.text == label.word.text; });
      if (found == constants.end())
        names_.throwNoMember(enumeration, {label.word.text, label.span}, "constant");
      wanted = constant(Type::Int, found - constants.begin(), label.span);
    } else {
      wanted = expressions_.initial(label, selector->type);
      if (wanted->kind != Kind::String && (wanted->kind != Kind::Constant || !wanted->type.isPrimitive())) {
        throw InputError(label.span, "a case label must be a constant");
      }
    }
    any->children.push_back(wanted->kind == Kind::String
                                ? calls_.callOn(selector, "equals", {wanted}, label.span)
                                : operators_.compute(Op::Eq, Type::Int, selector, wanted, label.span));
  }
  return any;
}

}  // namespace jmm::frontend
