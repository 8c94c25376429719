// Declarations, types and statements.

#include "JavaLexer.h"
#include "core/parsing/parsing.hpp"
#include "frontend/java/syntax/builder.hpp"

namespace jmm::frontend {

Builder::Level::Level(Builder& builder, antlr4::ParserRuleContext* context, std::size_t levels)
    : builder_(builder), levels_(levels) {
  builder.depth_ += levels;
  if (builder.depth_ > kMaxTreeDepth) throwTooDeep(builder.span(context));
}

Span Builder::span(antlr4::ParserRuleContext* context) const { return syntax::spanOf(file_, *context); }

ast::Word Builder::word(antlr4::Token* token) const {
  return {token->getText(), syntax::spanOf(file_, *token)};
}

std::vector<std::string> Builder::parts(P::QualifiedNameContext* context) {
  std::vector<std::string> result;
  for (auto* name : context->name()) result.push_back(name->getStart()->getText());
  return result;
}

void Builder::fill(ast::Unit& unit, P::UnitContext* context) {
  unit.top.span = {&file_, 1, 1, 1, 1};
  for (auto* item : context->topLevel()) {
    if (auto* member = dynamic_cast<P::MemberItemContext*>(item)) {
      addMember(unit.top, member->member());
    } else if (auto* imported = dynamic_cast<P::ImportItemContext*>(item)) {
      unit.imports.push_back({parts(imported->qualifiedName()), imported->isStatic != nullptr,
                              imported->star != nullptr, span(item)});
    } else if (auto* package = dynamic_cast<P::PackageItemContext*>(item)) {
      unit.package = parts(package->qualifiedName());
    } else if (auto* thread = dynamic_cast<P::ThreadItemContext*>(item)) {
      unit.threads.push_back({thread->name() != nullptr ? word(thread->name()) : ast::Word{"", span(item)},
                              block(thread->block()), span(item)});
    } else if (auto* observe = dynamic_cast<P::ObserveItemContext*>(item)) {
      for (auto* column : observe->expression()) unit.observed.push_back(expression(column));
    } else if (auto* exists = dynamic_cast<P::ExistsItemContext*>(item)) {
      unit.questions.push_back(expression(exists->expression()));
    } else {
      unit.requirements.push_back(expression(static_cast<P::AssertItemContext*>(item)->expression(0)));
    }
  }
  unit.assertions = std::move(assertions_);
  std::ranges::sort(unit.assertions, {}, [](const Span& at) { return std::pair(at.line, at.column); });
}

template <class Context>
ast::Modifiers Builder::modifiers(const std::vector<Context*>& contexts) {
  ast::Modifiers result;
  for (auto* context : contexts) {
    if (auto* annotated = context->annotation()) {
      result.annotations.push_back(annotation(annotated));
    } else {
      result.words.push_back(word(context));
    }
  }
  return result;
}

ast::Annotation Builder::annotation(P::AnnotationContext* context) {
  ast::Annotation result{parts(context->qualifiedName()).back(), {}, span(context)};
  for (auto* given : context->annotationArgument()) {
    auto& argument = result.arguments.emplace_back();
    argument.name = given->name() != nullptr ? word(given->name()).text : "value";
    addValue(argument, given->annotationValue());
  }
  return result;
}

void Builder::addValue(ast::Annotation::Argument& argument, P::AnnotationValueContext* context) {
  if (context->constant() != nullptr) argument.values.push_back(constant(context->constant()));
  if (context->annotation() != nullptr) argument.nested.push_back(annotation(context->annotation()));
  for (auto* element : context->annotationValue()) addValue(argument, element);
}

void Builder::addMember(ast::Class& owner, P::MemberContext* context) {
  if (context->method() != nullptr || context->constructor() != nullptr) {
    owner.methods.push_back(method(context));
  } else if (auto* declarators = context->declarators()) {
    owner.fields.push_back(
        variables(modifiers(context->modifier()), context->type(), declarators->declarator(), span(context)));
  } else if (auto* nested = context->typeDeclaration()) {
    owner.classes.push_back(declaration(nested, modifiers(context->modifier()), span(context)));
  } else if (context->block() != nullptr) {
    owner.initialisers.push_back({modifiers(context->modifier()).has("static"), block(context->block())});
  }
}

ast::Class Builder::declaration(P::TypeDeclarationContext* context, ast::Modifiers leading,
                                const Span& whole) {
  const Level level(*this, context);
  ast::Class result;
  const std::string kind = context->kind->getText();
  result.kind = kind == "class"    ? ast::Class::Kind::Class
                : kind == "enum"   ? ast::Class::Kind::Enum
                : kind == "record" ? ast::Class::Kind::Record
                                   : ast::Class::Kind::Interface;
  result.modifiers = std::move(leading);
  result.name = word(context->name());
  result.span = whole;
  result.typeParameters = typeParameters(context->typeParameters());
  if (context->extended != nullptr) result.extended = types(context->extended->classType());
  if (context->implemented != nullptr) result.implemented = types(context->implemented->classType());
  if (context->parameters() != nullptr) result.components = parameters(context->parameters()->parameter());
  for (auto* given : context->enumConstant()) {
    ast::Expression& made = result.constants.emplace_back(node(ast::Expression::Kind::New, given));
    made.word = word(given->name());
    made.operands = arguments(given->arguments());
    made.declaration = anonymous(given->classBody());
  }
  for (auto* member : context->classBody() != nullptr ? context->classBody()->member() : context->member()) {
    addMember(result, member);
  }
  return result;
}

std::unique_ptr<ast::Class> Builder::anonymous(P::ClassBodyContext* context) {
  if (context == nullptr) return nullptr;
  auto result = std::make_unique<ast::Class>();
  result->span = result->name.span = span(context);
  for (auto* member : context->member()) addMember(*result, member);
  addMentions(*result, context);
  return result;
}

void Builder::addMentions(ast::Class& owner, antlr4::ParserRuleContext* context) {
  for (auto at = context->getStart()->getTokenIndex(); at < context->getStop()->getTokenIndex(); ++at) {
    owner.mentions.insert(tokens_.get(at)->getText());
  }
}

ast::Method Builder::method(P::MemberContext* context) {
  ast::Method result;
  result.modifiers = modifiers(context->modifier());
  result.typeParameters = typeParameters(context->typeParameters());
  result.span = span(context);
  if (auto* constructor = context->constructor()) {
    result.name = word(constructor);
    result.compact = constructor->parameters() == nullptr;
    if (!result.compact) result.parameters = parameters(constructor->parameters()->parameter());
    result.body = boxed(block(constructor->block()));
    return result;
  }
  auto* rest = context->method();
  result.result = type(context->type());
  result.result->dimensions += static_cast<int>(rest->dimension().size());
  result.name = word(rest);
  result.parameters = parameters(rest->parameters()->parameter());
  if (rest->block() != nullptr) result.body = boxed(block(rest->block()));
  return result;
}

std::vector<ast::Parameter> Builder::parameters(const std::vector<P::ParameterContext*>& contexts) {
  std::vector<ast::Parameter> result;
  for (auto* context : contexts) {
    if (context->getStop()->getText() == "this") continue;
    const bool variadic = context->ellipsis != nullptr;
    ast::TypeName declared = type(context->type());
    declared.dimensions += static_cast<int>(context->dimension().size()) + (variadic ? 1 : 0);
    result.push_back({std::move(declared), word(context->name()), variadic,
                      modifiers(context->localModifier()).has("final")});
  }
  return result;
}

ast::Variables Builder::variables(ast::Modifiers leading, P::TypeContext* typeContext,
                                  const std::vector<P::DeclaratorContext*>& contexts, const Span& whole) {
  ast::Variables result{std::move(leading), type(typeContext), {}, whole};
  for (auto* context : contexts) {
    const Level brackets(*this, context, context->dimension().size());
    result.declarators.push_back(
        {word(context), static_cast<int>(context->dimension().size()),
         context->initialiser() != nullptr ? boxed(initialiser(context->initialiser())) : nullptr,
         span(context)});
  }
  return result;
}

ast::TypeName Builder::type(P::TypeContext* context) {
  ast::TypeName result =
      context->classType() != nullptr ? type(context->classType()) : type(context->primitiveType());
  result.dimensions = static_cast<int>(context->dimension().size());
  result.span = span(context);
  return result;
}

ast::TypeName Builder::type(P::PrimitiveTypeContext* context) {
  return {.parts = {word(context).text}, .span = span(context)};
}

ast::TypeName Builder::type(P::ClassTypeContext* context) {
  ast::TypeName result{.parts = {word(context).text}, .span = span(context)};
  for (auto* name : context->name()) result.parts.push_back(word(name).text);
  if (auto* last = dynamic_cast<P::TypeArgumentsContext*>(context->children.back())) {
    result.arguments = typeArguments(last);
    result.diamond = result.arguments.empty();
  }
  return result;
}

std::vector<ast::TypeName> Builder::types(const std::vector<P::ClassTypeContext*>& contexts) {
  std::vector<ast::TypeName> result;
  result.reserve(contexts.size());
  for (auto* context : contexts) result.push_back(type(context));
  return result;
}

std::vector<ast::TypeName> Builder::typeArguments(P::TypeArgumentsContext* context) {
  std::vector<ast::TypeName> result;
  if (context == nullptr) return result;
  for (auto* argument : context->typeArgument()) {
    result.push_back(argument->type() != nullptr ? type(argument->type())
                                                 : ast::TypeName{.parts = {"?"}, .span = span(argument)});
  }
  return result;
}

std::vector<ast::TypeParameter> Builder::typeParameters(P::TypeParametersContext* context) {
  std::vector<ast::TypeParameter> result;
  if (context == nullptr) return result;
  for (auto* parameter : context->typeParameter()) {
    result.push_back({word(parameter->name()).text, types(parameter->classType())});
  }
  return result;
}

ast::Statement Builder::block(P::BlockContext* context) {
  return statement(ast::Statement::Kind::Block, context);
}

/// A statement with the context's own expressions, statements and blocks, in their order.
ast::Statement Builder::statement(ast::Statement::Kind kind, antlr4::ParserRuleContext* context) {
  ast::Statement result{.kind = kind, .span = span(context)};
  for (auto* child : context->children) {
    auto* rule = dynamic_cast<antlr4::ParserRuleContext*>(child);
    switch (rule != nullptr ? rule->getRuleIndex() : std::size_t{P::RuleUnit}) {
      case P::RuleStatement:
        result.children.push_back(statement(static_cast<P::StatementContext*>(rule)));
        break;
      case P::RuleBlock: result.children.push_back(block(static_cast<P::BlockContext*>(rule))); break;
      case P::RuleExpression:
        result.expressions.push_back(expression(static_cast<P::ExpressionContext*>(rule)));
        break;
      case P::RuleEffect: result.expressions.push_back(effect(static_cast<P::EffectContext*>(rule))); break;
      case P::RuleName: result.word = word(rule); break;
      default: break;
    }
  }
  return result;
}

ast::Statement Builder::statement(P::StatementContext* context) {
  const Level level(*this, context);
  if (dynamic_cast<P::EffectStatementContext*>(context) != nullptr)
    return statement(ast::Statement::Kind::Expression, context);
  if (auto* declared = dynamic_cast<P::DeclarationStatementContext*>(context)) return local(declared);
  if (auto* nested = dynamic_cast<P::BlockStatementContext*>(context)) return block(nested->block());
  if (auto* loop = dynamic_cast<P::ForStatementContext*>(context)) return forLoop(loop);
  if (auto* guarded = dynamic_cast<P::TryStatementContext*>(context)) return tryBlock(guarded);
  if (auto* choice = dynamic_cast<P::SwitchStatementContext*>(context))
    return switchBlock(choice->switchBlock());
  if (dynamic_cast<P::LabeledStatementContext*>(context) != nullptr)
    return statement(ast::Statement::Kind::Labeled, context);
  static const std::map<std::string, ast::Statement::Kind> kByKeyword{
      {";", ast::Statement::Kind::Block},           {"if", ast::Statement::Kind::If},
      {"while", ast::Statement::Kind::While},       {"do", ast::Statement::Kind::Do},
      {"return", ast::Statement::Kind::Return},     {"synchronized", ast::Statement::Kind::Synchronized},
      {"throw", ast::Statement::Kind::Throw},       {"yield", ast::Statement::Kind::Yield},
      {"continue", ast::Statement::Kind::Continue}, {"break", ast::Statement::Kind::Break},
      {"assert", ast::Statement::Kind::Assert}};
  const ast::Statement::Kind kind = kByKeyword.at(context->getStart()->getText());
  if (kind == ast::Statement::Kind::Assert) assertions_.push_back(span(context));
  return statement(kind, context);
}

ast::Statement Builder::local(P::DeclarationStatementContext* context) {
  ast::Statement result{.kind = ast::Statement::Kind::Variables, .span = span(context)};
  ast::Modifiers leading = modifiers(context->localModifier());
  if (auto* declared = context->typeDeclaration()) {
    result.kind = ast::Statement::Kind::Class;
    result.declaration = boxed(declaration(declared, std::move(leading), result.span));
    addMentions(*result.declaration, declared);
  } else {
    result.variables = boxed(
        variables(std::move(leading), context->type(), context->declarators()->declarator(), result.span));
  }
  return result;
}

ast::Statement Builder::effects(P::EffectsContext* context) {
  ast::Statement result;
  if (context == nullptr) return result;
  result.span = span(context);
  for (auto* given : context->effect()) {
    result.children.push_back({.kind = ast::Statement::Kind::Expression, .span = span(given)});
    result.children.back().expressions.push_back(effect(given));
  }
  return result;
}

ast::Statement Builder::forLoop(P::ForStatementContext* context) {
  ast::Statement result = statement(
      context->semicolon != nullptr ? ast::Statement::Kind::For : ast::Statement::Kind::ForEach, context);
  std::unique_ptr<ast::Variables> declared;
  if (auto* given = context->variables()) {
    declared = boxed(variables(modifiers(given->localModifier()), given->type(),
                               given->declarators()->declarator(), span(given)));
  }
  if (result.kind == ast::Statement::Kind::ForEach) {
    result.variables = std::move(declared);
    return result;
  }
  result.children.push_back(effects(context->first));
  if (declared) {
    const Span whole = declared->span;
    result.children.back().children.push_back(
        {.kind = ast::Statement::Kind::Variables, .span = whole, .variables = std::move(declared)});
  }
  result.children.push_back(effects(context->update));
  return result;
}

ast::Statement Builder::tryBlock(P::TryStatementContext* context) {
  const Level level(*this, context, context->resource().size());
  ast::Statement result{.kind = ast::Statement::Kind::Try, .span = span(context)};
  result.children.push_back(block(context->block(0)));
  for (auto* given : context->resource()) {
    ast::Statement resource{.kind = ast::Statement::Kind::Resource, .span = span(given)};
    if (given->postfix() != nullptr) {
      resource.expressions.push_back(postfix(given->postfix()));
    } else {
      resource.variables = boxed(
          variables(modifiers(given->localModifier()), given->type(), {given->declarator()}, resource.span));
    }
    result.children.push_back(std::move(resource));
  }
  for (auto* clause : context->catchClause()) {
    result.children.push_back(statement(ast::Statement::Kind::Catch, clause));
    result.children.back().types = types(clause->classType());
  }
  if (auto* last = context->block(1)) {
    result.children.push_back({.kind = ast::Statement::Kind::Finally, .span = span(last)});
    result.children.back().children.push_back(block(last));
  }
  return result;
}

ast::Statement Builder::switchBlock(P::SwitchBlockContext* context) {
  ast::Statement result = statement(ast::Statement::Kind::Switch, context);
  for (auto* given : context->switchCase()) {
    ast::Statement& made = result.children.emplace_back(statement(ast::Statement::Kind::Case, given));
    made.arrow = given->arrow != nullptr;
    if (!made.expressions.empty()) {
      const Span where = made.expressions[0].span;
      made.children.push_back(
          {.kind = given->thrown != nullptr ? ast::Statement::Kind::Throw : ast::Statement::Kind::Expression,
           .span = where});
      std::swap(made.children.back().expressions, made.expressions);
    }
    for (auto* label : given->caseLabel()) {
      if (label->type() != nullptr) {
        made.types.push_back(type(label->type()));
      } else if (label->constant() != nullptr) {
        made.expressions.push_back(constant(label->constant()));
      }
    }
  }
  return result;
}

}  // namespace jmm::frontend
