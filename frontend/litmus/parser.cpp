// From ANTLR's tree to a Syntax.

#include <LitmusParser.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/parsing/parsing.hpp"
#include "frontend/litmus/preamble.hpp"
#include "frontend/litmus/scanner.hpp"

namespace jmm::litmus {
namespace {

using Grammar = grammar::LitmusParser;
using Quantifier = HerdCondition::Quantifier;

/// The first error ends the parse, so the costly preparation for recovering from one is left out. In its
/// place the clock is read now and then.
class NoRecovery : public antlr4::DefaultErrorStrategy {
 public:
  explicit NoRecovery(const Deadline& deadline) : deadline_(deadline) {}

  void sync(antlr4::Parser* /*parser*/) override {
    if (++steps_ % 4096 == 0) deadline_.check();
  }

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& /*error*/) override {
    parser->notifyErrorListeners("");
  }

 private:
  const Deadline& deadline_;
  std::size_t steps_ = 0;
};

/// The children that are one kind of rule. It spares the generated accessors' dynamic casts.
template <class Context, class Visit>
void forEach(antlr4::ParserRuleContext& parent, const Visit& visit) {
  for (antlr4::tree::ParseTree* child : parent.children) {
    if (typeid(*child) == typeid(Context)) visit(*static_cast<Context*>(child));
  }
}

template <class Context>
Context* childOf(antlr4::ParserRuleContext& parent) {
  Context* found = nullptr;
  forEach<Context>(parent, [&](Context& child) { found = &child; });
  return found;
}

/// The kind of a place or a value that is read only to be refused.
std::string describeRefused(const std::string& written) {
  const std::string text = lowered(written);
  const auto opens = [&](auto... starts) { return (text.starts_with(starts) || ...); };
  if (opens("(", "pte(", "ttd(", "pa(")) return "a page-table entry or a physical address";
  if (opens("instr:", "label:")) return "code as data";
  if (opens("fault(")) return "a fault";
  if (opens("tag(") || text.find(':') != std::string::npos) return "a memory tag or a capability";
  return fmt::format("'{}'", written);
}

class Reader {
 public:
  Reader(const SourceFile& file, std::size_t start, const Deadline& deadline)
      : file_(file), source_(scan(file, start)), listener_(file) {
    parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
    parser_.removeErrorListeners();
    parser_.addErrorListener(&listener_);
    parser_.setErrorHandler(std::make_shared<NoRecovery>(deadline));
  }

  Proposition readQuestion() { return read(*parse(&Grammar::question).proposition()); }

  void readTest(Syntax& syntax) {
    Grammar::TestContext& test = parse(&Grammar::test);
    forEach<Grammar::InitialContext>(test, [&](auto& initial) { syntax.initials.push_back(read(initial)); });
    readThreads(test, syntax.threads);
    if (auto* locations = childOf<Grammar::LocationsContext>(test)) {
      forEach<Grammar::LocationContext>(*locations, [&](Grammar::LocationContext& location) {
        syntax.locations.push_back({readPlace(*location.term()),
                                    location.type != nullptr ? location.type->getText() : "",
                                    location.getStop()->getText() == "*"});
      });
    }
    if (test.filter != nullptr) syntax.filter = read(*test.filter);
    auto* condition = childOf<Grammar::ConditionContext>(test);
    if (auto* proposition = condition != nullptr ? condition->proposition() : test.bare) {
      syntax.condition = read(*proposition);
      syntax.conditionSpan = spanOf(*proposition);
      syntax.quantifier = Quantifier::Exists;
    }
    if (condition != nullptr && condition->proposition() == nullptr) {
      syntax.condition = readObserved(*condition);
      syntax.conditionSpan = spanOf(*condition);
      syntax.quantifier = Quantifier::Exists;
    }
    if (condition != nullptr && condition->negation != nullptr) syntax.quantifier = Quantifier::NotExists;
    if (condition != nullptr && condition->forall != nullptr) syntax.quantifier = Quantifier::Forall;
  }

 private:
  template <class Context>
  Context& parse(Context* (Grammar::*rule)()) {
    const auto turn = syntax::takeTurn();
    return *(parser_.*rule)();
  }

  template <class Node>
  Span spanOf(Node& node) const {
    return syntax::spanOf(file_, node);
  }

  [[nodiscard]] Value numberOf(const antlr4::Token& token) const {
    const std::string text = token.getText();
    std::string_view digits = text;
    if (digits[0] == '#' || digits[0] == '$') digits.remove_prefix(1);
    const bool negative = digits[0] == '-';
    if (negative || digits[0] == '+') digits.remove_prefix(1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    if (hexadecimal) digits.remove_prefix(2);
    std::uint64_t bits = 0;
    if (std::from_chars(digits.begin(), digits.end(), bits, hexadecimal ? 16 : 10).ec != std::errc()) {
      throw InputError(spanOf(token), token.getType() == Grammar::NUMBER
                                          ? "this number does not fit in 64 bits"
                                          : "a number is expected here");
    }
    return static_cast<Value>(negative ? 0 - bits : bits);
  }

  /// The number in "0" or "P0".
  static std::optional<std::size_t> threadOf(std::string_view word) {
    if (word.starts_with('P')) word.remove_prefix(1);
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    return error == std::errc() && end == word.end() ? std::optional(number) : std::nullopt;
  }

  Term read(Grammar::NamedContext& named) const {
    Term term;
    term.span = spanOf(named);
    if (named.tail != nullptr) {
      term.thread = threadOf(named.head->getText());
      term.name = named.tail->getText();
      if (term.thread && named.tail->getType() == Grammar::WORD) return term;
    } else if (named.head->getType() == Grammar::NUMBER) {
      term.number = numberOf(*named.head);
      if (named.children.size() == 1) return term;
    } else if (childOf<Grammar::GroupContext>(named) == nullptr) {
      term.name = named.head->getText();
      if (named.index != nullptr) term.element = numberOf(*named.index);
      return term;
    }
    unsupported(term.span, describeRefused(named.getText()));
  }

  Term read(Grammar::TermContext& context) const {
    Term term = read(*childOf<Grammar::NamedContext>(context));
    term.contents = context.children.size() > 1;
    return term;
  }

  template <class Context>
  Term readPlace(Context& context) const {
    Term term = read(context);
    if (term.name.empty()) throw InputError(term.span, "a register or a variable is expected here");
    return term;
  }

  std::vector<Term> read(Grammar::ValueContext& value) const {
    std::vector<Term> terms;
    forEach<Grammar::TermContext>(value, [&](auto& term) { terms.push_back(read(term)); });
    if (terms.empty()) unsupported(spanOf(value), describeRefused(value.getText()));
    if (value.children.size() == 2) terms[0].contents = true;
    return terms;
  }

  /// Of the words before the place, the last is its type; one before that is _Atomic or the like.
  Declaration read(Grammar::InitialContext& initial) const {
    Declaration declaration{readPlace(*childOf<Grammar::TermContext>(initial))};
    forEach<Grammar::NamedContext>(initial, [&](Grammar::NamedContext& named) {
      const Term& type = declaration.place;
      if (type.thread || type.element || type.contents)
        throw InputError(spanOf(named), "a ';' is missing before this");
      declaration.type = (declaration.type == "unsigned" ? "unsigned " : "") + type.name;
      declaration.place = readPlace(named);
    });
    declaration.pointer = initial.star != nullptr;
    if (auto* value = childOf<Grammar::ValueContext>(initial)) declaration.values = read(*value);
    return declaration;
  }

  std::vector<Argument> read(Grammar::OperandsContext& operands) const {
    std::vector<Argument> arguments;
    arguments.reserve((operands.children.size() + 1) / 2);
    forEach<Grammar::OperandContext>(operands, [&](Grammar::OperandContext& operand) {
      if (operand.segment != nullptr) unsupported(spanOf(operand), "an operand with a ':'");
      Argument& argument = arguments.emplace_back();
      forEach<Grammar::PartContext>(operand, [&](auto& part) { argument.push_back(read(part)); });
      if (argument.size() == 2 && argument[1].kind == Part::Kind::Number &&
          operand.getStart()->getText() == "+")
        argument.erase(argument.begin());
    });
    return arguments;
  }

  Part read(Grammar::PartContext& context) const {
    const antlr4::Token& first = *context.getStart();
    Part part;
    part.span = spanOf(context);
    if (first.getType() == Grammar::WORD) {
      part.kind = Part::Kind::Word;
      part.word = first.getText();
    } else if (first.getType() == Grammar::NUMBER) {
      part.kind = Part::Kind::Number;
      part.number = numberOf(first);
    } else if (const std::string opening = first.getText(); opening == "[" || opening == "(") {
      part.kind = opening == "[" ? Part::Kind::Brackets : Part::Kind::Parentheses;
      part.inner = read(*childOf<Grammar::OperandsContext>(context));
      part.writesBack = context.children.size() > 3;
    }
    return part;
  }

  void readCell(Grammar::CellContext& cell, std::vector<Statement>& code) const {
    if (cell.children.empty()) return;
    Statement statement{cell.getStart()->getText()};
    statement.span = spanOf(cell);
    if (auto* rest = childOf<Grammar::CellContext>(cell)) {
      statement.isLabel = true;
      code.push_back(std::move(statement));
      return readCell(*rest, code);
    }
    statement.name = lowered(statement.name);
    statement.arguments = read(*childOf<Grammar::OperandsContext>(cell));
    if (statement.name == "lock" && !statement.arguments.empty()) {
      Argument& first = statement.arguments[0];
      statement.locked = true;
      statement.name = lowered(first[0].word);
      first.erase(first.begin());
      if (first.empty()) statement.arguments.erase(statement.arguments.begin());
    } else if (!code.empty() && code.back().name == "lock" && !code.back().isLabel) {
      statement.locked = true;
      code.pop_back();
    }
    code.push_back(std::move(statement));
  }

  void readThreads(Grammar::TestContext& test, std::vector<std::vector<Statement>>& threads) const {
    std::vector<std::size_t> order;
    std::size_t column = 0;
    forEach<Grammar::RowContext>(test, [&](Grammar::RowContext& row) {
      const bool isBlank = row.getStart() == row.getStop();
      if (isBlank && column == 0) return;
      if (order.empty()) {
        order = readHeading(row);
        threads.resize(order.size());
        return;
      }
      forEach<Grammar::CellContext>(row, [&](Grammar::CellContext& cell) {
        if (column == order.size())
          throw InputError(spanOf(cell), "this row has more columns than there are threads");
        readCell(cell, threads[order[column++]]);
      });
      // In "LOCK; INC [x]" the semicolon does not end the row.
      const std::vector<Statement>& last = threads[order[column - 1]];
      if (!last.empty() && last.back().name == "lock" && !last.back().isLabel) {
        --column;
      } else if (column == order.size()) {
        column = 0;
      } else {
        throw InputError(spanOf(*row.getStop()), "this row has fewer columns than there are threads");
      }
    });
    if (order.empty())
      throw InputError(spanOf(*test.getStop()), "the test has no threads; they start with 'P0 | P1 ;'");
  }

  /// The thread of each column.
  std::vector<std::size_t> readHeading(Grammar::RowContext& row) const {
    const std::size_t count = row.children.size() / 2;
    std::vector<std::size_t> order;
    std::vector<bool> seen(count);
    forEach<Grammar::CellContext>(row, [&](Grammar::CellContext& cell) {
      const std::string text = cell.getText();
      const auto thread = threadOf(text);
      if (!thread && text.starts_with('P') && text.find_first_of(".:") != std::string::npos) {
        unsupported(spanOf(cell), fmt::format("the thread '{}'", text));
      }
      if (!thread || *thread >= count || seen[*thread]) {
        throw InputError(spanOf(cell),
                         fmt::format("the threads must be named P0 to P{}, each once", count - 1));
      }
      seen[*thread] = true;
      order.push_back(*thread);
    });
    return order;
  }

  /// Any of the states.
  Proposition readObserved(Grammar::ConditionContext& condition) const {
    Proposition states{Proposition::Kind::Or, false, {Proposition()}};
    forEach<Grammar::ObservationContext>(condition, [&](Grammar::ObservationContext& observation) {
      if (observation.another != nullptr) {
        if (observation.another->getText() != "and")
          throw InputError(spanOf(*observation.another), "'and' is expected before another state");
        states.parts.emplace_back();
      }
      states.parts.back().parts.push_back(read(*observation.literal()));
    });
    return states;
  }

  template <class Child>
  Proposition join(antlr4::ParserRuleContext& context, Proposition::Kind kind) const {
    if (context.children.size() == 1) return read(*static_cast<Child*>(context.children[0]));
    Proposition joined{kind};
    forEach<Child>(context, [&](Child& child) { joined.parts.push_back(read(child)); });
    return joined;
  }

  Proposition read(Grammar::PropositionContext& context) const {
    return join<Grammar::ConjunctionContext>(context, Proposition::Kind::Or);
  }
  Proposition read(Grammar::ConjunctionContext& context) const {
    return join<Grammar::ImplicationContext>(context, Proposition::Kind::And);
  }
  Proposition read(Grammar::ImplicationContext& context) const {
    return join<Grammar::LiteralContext>(context, Proposition::Kind::Implies);
  }

  Proposition read(Grammar::LiteralContext& literal) const {
    Proposition result;
    if (literal.truth != nullptr) {
      result.kind = literal.truth->getText() == "true" ? Proposition::Kind::And : Proposition::Kind::Or;
    } else if (auto* inner = childOf<Grammar::PropositionContext>(literal)) {
      result = read(*inner);
    } else {
      result.kind = Proposition::Kind::Equals;
      result.place = readPlace(*childOf<Grammar::TermContext>(literal));
      if (literal.relation == nullptr)
        throw InputError(result.place.span, "'=' and a value must follow this");
      auto& value = *childOf<Grammar::ValueContext>(literal);
      result.values = read(value);
      result.wholeArray = value.children.size() > 2;
      result.negated = literal.relation->getText()[0] != '=';
    }
    result.negated ^= literal.negations.size() % 2 == 1;
    return result;
  }

  const SourceFile& file_;
  antlr4::ListTokenSource source_;
  syntax::ThrowingListener listener_;
  antlr4::CommonTokenStream tokens_{&source_};
  Grammar parser_{&tokens_};
};

}  // namespace

std::string lowered(std::string_view word) {
  std::string result(word);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

void unsupported(const Span& span, std::string_view what) { throw NotSupported(span, std::string(what)); }

Syntax parse(const SourcePtr& source, const LoadOptions& options) {
  Preamble preamble = readPreamble(*source);
  Syntax syntax{{source}, preamble.architecture, std::move(preamble.name)};
  Reader(*source, preamble.length, options.deadline).readTest(syntax);
  if (options.question) {
    syntax.sources.push_back(makeSource("--why", *options.question));
    syntax.question = Reader(*syntax.sources.back(), 0, options.deadline).readQuestion();
  }
  return syntax;
}

}  // namespace jmm::litmus
