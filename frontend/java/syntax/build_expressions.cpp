// Expressions, and the precedence of their operators.

#include "core/result/errors.hpp"
#include "frontend/java/syntax/builder.hpp"
#include "frontend/java/syntax/literals.hpp"

namespace jmm::frontend {
namespace {

using Kind = ast::Expression::Kind;

int precedenceOf(Builder::P::LinkContext* link) {
  static const std::map<std::string, int> kLevels{{"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},   {"&", 5},
                                                  {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},   {"<=", 7},
                                                  {">=", 7}, {"<<", 8}, {">>", 8}, {">>>", 8}, {"+", 9},
                                                  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
  return kLevels.at(link->binaryOperator() != nullptr ? link->binaryOperator()->getText() : "<");
}

Span joined(Span first, const Span& last) {
  first.endLine = last.endLine;
  first.endColumn = last.endColumn;
  return first;
}

ast::Expression around(Kind kind, ast::Expression target, const Span& last) {
  const Span whole = joined(target.span, last);
  return {.kind = kind, .span = whole, .target = boxed(std::move(target))};
}

/// `a.b.C` before `.class`.
ast::TypeName asType(const ast::Expression& name) {
  if (name.kind != Kind::Name && name.kind != Kind::Select)
    throw InputError(name.span, "a type is expected here");
  ast::TypeName type = name.target ? asType(*name.target) : ast::TypeName{};
  type.parts.push_back(name.word.text);
  type.span = name.span;
  return type;
}

}  // namespace

ast::Expression Builder::node(Kind kind, antlr4::ParserRuleContext* context) {
  return {.kind = kind, .span = span(context)};
}

ast::Expression Builder::expression(P::ExpressionContext* context) {
  deadline_.check();
  const Level level(*this, context);
  if (context->chain() == nullptr) return lambda(context->lambda());
  ast::Expression first = chain(context->chain());
  if (context->children.size() == 1) return first;
  if (auto* operation = context->assignmentOperator()) {
    return assignment(std::move(first), operation, context->expression(0));
  }
  ast::Expression result = node(Kind::Conditional, context);
  result.operands.push_back(std::move(first));
  for (auto* arm : context->expression()) result.operands.push_back(expression(arm));
  return result;
}

ast::Expression Builder::constant(P::ConstantContext* context) {
  const Level level(*this, context);
  if (context->constant() == nullptr) return chain(context->chain());
  ast::Expression result = node(Kind::Conditional, context);
  result.operands.push_back(chain(context->chain()));
  result.operands.push_back(expression(context->expression()));
  result.operands.push_back(constant(context->constant()));
  return result;
}

ast::Expression Builder::assignment(ast::Expression target, P::AssignmentOperatorContext* operation,
                                    P::ExpressionContext* value) {
  ast::Expression result = around(Kind::Assignment, std::move(target), span(value));
  result.word = word(operation);
  result.operands.push_back(expression(value));
  return result;
}

ast::Expression Builder::effect(P::EffectContext* context) {
  if (context->step != nullptr) return prefix(context->step, context->unary(), context);
  ast::Expression first = postfix(context->postfix());
  if (auto* operation = context->assignmentOperator()) {
    return assignment(std::move(first), operation, context->expression());
  }
  if (first.kind != Kind::Call && first.kind != Kind::New && first.kind != Kind::Postfix) {
    throw InputError(first.span, "this is not a statement");
  }
  return first;
}

ast::Expression Builder::initialiser(P::InitialiserContext* context) {
  return context->expression() != nullptr ? expression(context->expression())
                                          : elements(context->arrayInitialiser());
}

ast::Expression Builder::elements(P::ArrayInitialiserContext* context) {
  ast::Expression result = node(Kind::Elements, context);
  for (auto* element : context->initialiser()) result.operands.push_back(initialiser(element));
  return result;
}

ast::Expression Builder::lambda(P::LambdaContext* context) {
  ast::Expression result = node(Kind::Lambda, context);
  result.parameters = parameters(context->parameter());
  for (ast::Parameter& parameter : result.parameters) {
    if (parameter.type && parameter.type->is("var")) parameter.type.reset();
  }
  for (auto* name : context->name()) result.parameters.push_back({.name = word(name)});
  if (context->block() != nullptr) {
    result.statement = boxed(block(context->block()));
  } else {
    result.target = boxed(expression(context->expression()));
  }
  if (context->cast() != nullptr) return cast(context->cast(), std::move(result));
  return result;
}

ast::Expression Builder::cast(P::CastContext* context, ast::Expression operand) {
  ast::Expression result{.kind = Kind::Cast, .span = joined(span(context), operand.span)};
  result.type = boxed(context->primitiveType() != nullptr ? type(context->primitiveType())
                                                          : type(context->classType(0)));
  result.type->dimensions = static_cast<int>(context->dimension().size());
  result.target = boxed(std::move(operand));
  return result;
}

ast::Expression Builder::chain(P::ChainContext* context) {
  if (context->children.size() == 1) return unary(context->unary());
  std::size_t next = 0;
  return climb(unary(context->unary()), context->link(), next, 0);
}

/// Extends `left` with the links from `next` on that bind at least as tightly as `weakest`.
ast::Expression Builder::climb(ast::Expression left, const std::vector<P::LinkContext*>& links,
                               std::size_t& next, int weakest) {
  int open = 0;  // The precedence of the Chain that `left` is, if it was made here.
  std::size_t levels = 0;
  while (next < links.size() && precedenceOf(links[next]) >= weakest) {
    auto* link = links[next++];
    const int precedence = precedenceOf(link);
    if (open != precedence || link->type() != nullptr) ++levels;
    const Level level(*this, link, levels);
    if (link->type() != nullptr) {
      left = around(Kind::InstanceOf, std::move(left), span(link));
      left.type = boxed(type(link->type()));
      if (link->name() != nullptr) left.word = word(link->name());
      if (link->components() != nullptr) left.word = word(link->components());
      open = 0;
      continue;
    }
    if (open != precedence) {
      ast::Expression wider{.kind = Kind::Chain, .span = left.span};
      wider.operands.push_back(std::move(left));
      left = std::move(wider);
      open = precedence;
    }
    left.operators.push_back({link->binaryOperator()->getText(), span(link->binaryOperator())});
    left.operands.push_back(climb(unary(link->unary()), links, next, precedence + 1));
    left.span = joined(left.span, left.operands.back().span);
  }
  return left;
}

ast::Expression Builder::prefix(antlr4::Token* sign, P::UnaryContext* operand,
                                antlr4::ParserRuleContext* whole) {
  const Level level(*this, whole);
  ast::Expression result = node(Kind::Prefix, whole);
  result.word = word(sign);
  result.target = boxed(unary(operand));
  return result;
}

ast::Expression Builder::unary(P::UnaryContext* context) {
  return context->sign != nullptr ? prefix(context->sign, context->unary(), context)
                                  : signless(context->signless());
}

ast::Expression Builder::signless(P::SignlessContext* context) {
  if (auto* plain = context->postfix()) return postfix(plain);
  if (context->sign != nullptr) return prefix(context->sign, context->unary(), context);
  const Level level(*this, context);
  if (context->cast() != nullptr) return cast(context->cast(), signless(context->signless()));
  ast::Expression result = node(Kind::Cast, context);
  if (context->switchBlock() != nullptr) {
    result.kind = Kind::Switch;
    result.statement = boxed(switchBlock(context->switchBlock()));
  } else {
    result.type = boxed(type(context->primitiveType()));
    result.target = boxed(unary(context->unary()));
  }
  return result;
}

ast::Expression Builder::postfix(P::PostfixContext* context) {
  const auto selectors = context->selector();
  const Level level(*this, context, selectors.size());
  ast::Expression result = primary(context->primary());
  for (auto* selector : selectors) result = select(std::move(result), selector);
  if (context->step != nullptr) {
    result = around(Kind::Postfix, std::move(result), span(context));
    result.word = word(context->step);
  }
  return result;
}

ast::Expression Builder::primary(P::PrimaryContext* context) {
  if (auto* named = dynamic_cast<P::NamePrimaryContext*>(context)) {
    ast::Expression result = node(named->arguments() != nullptr ? Kind::Call : Kind::Name, context);
    result.word = word(context);
    result.operands = arguments(named->arguments());
    return result;
  }
  if (dynamic_cast<P::LiteralPrimaryContext*>(context) != nullptr) return literal(context->getStart());
  if (auto* nested = dynamic_cast<P::NestedPrimaryContext*>(context)) {
    ast::Expression result = expression(nested->expression());
    result.span = span(context);
    return result;
  }
  if (auto* created = dynamic_cast<P::CreationPrimaryContext*>(context)) return creation(created->creation());
  if (auto* typed = dynamic_cast<P::TypePrimaryContext*>(context)) return typePrimary(typed);
  auto* self = static_cast<P::SelfPrimaryContext*>(context);
  ast::Expression result = node(Kind::Call, context);
  result.word = word(self->self);
  result.operands = arguments(self->arguments());
  if (self->arguments() == nullptr) result.kind = result.word.text == "this" ? Kind::This : Kind::Super;
  return result;
}

ast::Expression Builder::typePrimary(P::TypePrimaryContext* context) {
  ast::Expression result = node(context->reference() != nullptr ? Kind::Type : Kind::ClassLiteral, context);
  result.type = boxed(context->primitiveType() != nullptr
                          ? type(context->primitiveType())
                          : ast::TypeName{.parts = parts(context->qualifiedName()),
                                          .arguments = typeArguments(context->typeArguments()),
                                          .span = span(context->qualifiedName())});
  result.type->dimensions = static_cast<int>(context->dimension().size());
  if (context->reference() != nullptr) return reference(std::move(result), context->reference());
  return result;
}

ast::Expression Builder::select(ast::Expression target, P::SelectorContext* context) {
  if (context->reference() != nullptr) return reference(std::move(target), context->reference());
  if (context->creation() != nullptr) {
    ast::Expression result = creation(context->creation());
    result.span = joined(target.span, result.span);
    result.target = boxed(std::move(target));
    return result;
  }
  ast::Expression result = around(Kind::Select, std::move(target), span(context));
  if (context->expression() != nullptr) {
    result.kind = Kind::Index;
    result.operands.push_back(expression(context->expression()));
    return result;
  }
  result.word = context->word != nullptr ? word(context->word) : word(context->name());
  if (context->arguments() != nullptr) {
    result.kind = Kind::Call;
    result.operands = arguments(context->arguments());
    result.typeArguments = typeArguments(context->typeArguments());
  } else if (result.word.text == "class") {
    result.kind = Kind::ClassLiteral;
    result.type = boxed(asType(*result.target));
    result.target.reset();
  } else if (context->word != nullptr) {
    result.kind = result.word.text == "this" ? Kind::This : Kind::Super;
  }
  return result;
}

ast::Expression Builder::reference(ast::Expression target, P::ReferenceContext* context) {
  ast::Expression result = around(Kind::Reference, std::move(target), span(context));
  result.word = word(context->getStop());
  return result;
}

ast::Expression Builder::creation(P::CreationContext* context) {
  ast::Expression result = node(context->arguments() != nullptr ? Kind::New : Kind::NewArray, context);
  result.type =
      boxed(context->classType() != nullptr ? type(context->classType()) : type(context->primitiveType()));
  result.operands = arguments(context->arguments());
  result.declaration = anonymous(context->classBody());
  for (auto* extent : context->extent()) {
    if (extent->expression() != nullptr) {
      if (static_cast<int>(result.operands.size()) < result.type->dimensions) {
        throw InputError(span(extent), "a length cannot follow an empty pair of brackets");
      }
      result.operands.push_back(expression(extent->expression()));
    }
    ++result.type->dimensions;
  }
  if (context->arrayInitialiser() != nullptr) result.target = boxed(elements(context->arrayInitialiser()));
  if (result.kind == Kind::NewArray && result.operands.empty() == (result.target == nullptr)) {
    throw InputError(result.span, "a new array needs either a length or its elements");
  }
  return result;
}

ast::Expression Builder::literal(antlr4::Token* token) {
  const ast::Word text = word(token);
  ast::Expression result{.kind = Kind::Primitive, .span = text.span};
  if (token->getType() == P::IntegerLiteral) {
    const bool negated =
        token->getTokenIndex() > 0 && tokens_.get(token->getTokenIndex() - 1)->getText() == "-";
    std::tie(result.primitive, result.value) = integerLiteral(text, negated);
  } else if (token->getType() == P::RealLiteral) {
    std::tie(result.primitive, result.value) = realLiteral(text);
  } else if (token->getType() == P::CharLiteral) {
    const std::u16string units = quotedLiteral(text);
    if (units.size() != 1) throw InputError(text.span, "this character does not fit in a char");
    result.primitive = Type::Char;
    result.value = units[0];
  } else if (text.text[0] == '"') {
    result.kind = Kind::String;
    result.word = {toUtf8(quotedLiteral(text)), text.span};
  } else if (text.text == "null") {
    result.kind = Kind::Null;
  } else {
    result.primitive = Type::Boolean;
    result.value = text.text == "true" ? 1 : 0;
  }
  return result;
}

std::vector<ast::Expression> Builder::arguments(P::ArgumentsContext* context) {
  std::vector<ast::Expression> result;
  if (context == nullptr) return result;
  for (auto* argument : context->expression()) result.push_back(expression(argument));
  return result;
}

}  // namespace jmm::frontend
