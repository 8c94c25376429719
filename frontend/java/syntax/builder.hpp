#pragma once

// From ANTLR's parse tree to the AST. Only the files of this folder include it.

#include "JavaParser.h"
#include "core/result/errors.hpp"
#include "frontend/java/syntax/ast.hpp"

namespace jmm::frontend {

/// The depth of the AST that goes with kMaxNesting brackets: `if (c) {` is two levels for one brace.
constexpr int kMaxTreeDepth = 3 * 200;

[[noreturn]] void throwTooDeep(const Span& span);

class Builder {
 public:
  using P = grammar::JavaParser;

  Builder(const SourceFile& file, antlr4::TokenStream& tokens, const Deadline& deadline)
      : file_(file), tokens_(tokens), deadline_(deadline) {}

  void fill(ast::Unit& unit, P::UnitContext* context);
  ast::Statement block(P::BlockContext* context);
  ast::Expression expression(P::ExpressionContext* context);

 private:
  /// Counts levels of the tree while it lives.
  class Level {
   public:
    Level(Builder& builder, antlr4::ParserRuleContext* context, std::size_t levels = 1);
    ~Level() { builder_.depth_ -= levels_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Builder& builder_;
    std::size_t levels_;
  };

  [[nodiscard]] Span span(antlr4::ParserRuleContext* context) const;
  [[nodiscard]] ast::Word word(antlr4::Token* token) const;
  [[nodiscard]] ast::Word word(antlr4::ParserRuleContext* context) const { return word(context->getStart()); }

  // Declarations
  void addMember(ast::Class& owner, P::MemberContext* context);
  template <class Context>
  ast::Modifiers modifiers(const std::vector<Context*>& contexts);
  ast::Annotation annotation(P::AnnotationContext* context);
  void addValue(ast::Annotation::Argument& argument, P::AnnotationValueContext* context);
  ast::Class declaration(P::TypeDeclarationContext* context, ast::Modifiers leading, const Span& whole);
  std::unique_ptr<ast::Class> anonymous(P::ClassBodyContext* context);
  void addMentions(ast::Class& owner, antlr4::ParserRuleContext* context);
  ast::Method method(P::MemberContext* context);
  std::vector<ast::Parameter> parameters(const std::vector<P::ParameterContext*>& contexts);
  ast::Variables variables(ast::Modifiers leading, P::TypeContext* typeContext,
                           const std::vector<P::DeclaratorContext*>& contexts, const Span& whole);
  ast::TypeName type(P::TypeContext* context);
  ast::TypeName type(P::ClassTypeContext* context);
  ast::TypeName type(P::PrimitiveTypeContext* context);
  std::vector<ast::TypeName> types(const std::vector<P::ClassTypeContext*>& contexts);
  std::vector<ast::TypeName> typeArguments(P::TypeArgumentsContext* context);
  std::vector<ast::TypeParameter> typeParameters(P::TypeParametersContext* context);
  static std::vector<std::string> parts(P::QualifiedNameContext* context);

  // Statements

  ast::Statement statement(P::StatementContext* context);
  ast::Statement statement(ast::Statement::Kind kind, antlr4::ParserRuleContext* context);
  ast::Statement local(P::DeclarationStatementContext* context);
  ast::Statement forLoop(P::ForStatementContext* context);
  ast::Statement effects(P::EffectsContext* context);
  ast::Statement tryBlock(P::TryStatementContext* context);
  ast::Statement switchBlock(P::SwitchBlockContext* context);

  // Expressions
  ast::Expression node(ast::Expression::Kind kind, antlr4::ParserRuleContext* context);
  ast::Expression effect(P::EffectContext* context);
  ast::Expression assignment(ast::Expression target, P::AssignmentOperatorContext* operation,
                             P::ExpressionContext* value);
  ast::Expression constant(P::ConstantContext* context);
  ast::Expression initialiser(P::InitialiserContext* context);
  ast::Expression elements(P::ArrayInitialiserContext* context);
  ast::Expression lambda(P::LambdaContext* context);
  ast::Expression cast(P::CastContext* context, ast::Expression operand);
  ast::Expression chain(P::ChainContext* context);
  ast::Expression climb(ast::Expression left, const std::vector<P::LinkContext*>& links, std::size_t& next,
                        int weakest);
  ast::Expression prefix(antlr4::Token* sign, P::UnaryContext* operand, antlr4::ParserRuleContext* whole);
  ast::Expression unary(P::UnaryContext* context);
  ast::Expression signless(P::SignlessContext* context);
  ast::Expression postfix(P::PostfixContext* context);
  ast::Expression primary(P::PrimaryContext* context);
  ast::Expression typePrimary(P::TypePrimaryContext* context);
  ast::Expression select(ast::Expression target, P::SelectorContext* context);
  ast::Expression reference(ast::Expression target, P::ReferenceContext* context);
  ast::Expression creation(P::CreationContext* context);
  ast::Expression literal(antlr4::Token* token);
  std::vector<ast::Expression> arguments(P::ArgumentsContext* context);

  const SourceFile& file_;
  antlr4::TokenStream& tokens_;
  const Deadline& deadline_;
  std::size_t depth_ = 0;
  std::vector<Span> assertions_;
};

template <class Syntax>
std::unique_ptr<Syntax> boxed(Syntax part) {
  return std::make_unique<Syntax>(std::move(part));
}

}  // namespace jmm::frontend
