#include "frontend/litmus/final_state.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jmm::litmus {
namespace {

using Kind = Proposition::Kind;
using Quantifier = HerdCondition::Quantifier;

bool isPlace(const Term& term) { return term.isRegister() || term.contents; }

std::string printPlace(const Term& place, Architecture architecture, bool wholeArray) {
  if (place.isRegister()) {
    const InstructionSet& instructions = instructionSetOf(architecture);
    const auto known = instructions.findRegister(lowered(place.name));
    return fmt::format("{}:{}", place.thread.value_or(0),
                       known ? instructions.nameRegister(known->number) : place.name);
  }
  if (place.element) return fmt::format("{}[{}]", place.name, *place.element);
  return wholeArray ? place.name : fmt::format("[{}]", place.name);
}

std::string printEquality(const Proposition& equality, Architecture architecture) {
  std::string values;
  for (const Term& term : equality.values) {
    if (!values.empty()) values += ',';
    values += isPlace(term)       ? printPlace(term, architecture, false)
              : term.name.empty() ? std::to_string(term.number)
              : term.element      ? fmt::format("{}[{}]", term.name, *term.element)
                                  : term.name;
  }
  return printPlace(equality.place, architecture, equality.wholeArray) +
         (equality.wholeArray ? "={" + values + '}' : '=' + values);
}

std::string printWithin(const Proposition& proposition, Architecture architecture,
                        std::optional<Kind> above) {
  const Kind kind = proposition.kind;
  std::string text;
  if (kind == Kind::Equals) {
    text = printEquality(proposition, architecture);
  } else if (proposition.parts.empty()) {
    text = kind == Kind::And ? "true" : "false";
  }
  for (const Proposition& part : proposition.parts) {
    if (!text.empty()) text += kind == Kind::And ? " /\\ " : kind == Kind::Or ? " \\/ " : " => ";
    text += printWithin(part, architecture, kind);
  }
  if (proposition.negated) return "not (" + text + ')';
  const bool binds = !above || proposition.parts.empty() || (above == kind && kind != Kind::Implies) ||
                     (above == Kind::Or && kind == Kind::And);
  return binds ? text : '(' + text + ')';
}

Type holderOf(DataType type) {
  return type.bytes == 8 || (type.bytes == 4 && !type.isSigned) ? Type::Long : Type::Int;
}

/// A value that is `bytes` wide, zero-extended or cut down to a `type`.
Operand asType(Emitter& out, Operand value, int bytes, DataType type) {
  const Type part = typeOfSize(std::min(bytes, type.bytes));
  value = out.convert(value, typeOfSize(bytes), part);
  return type.isSigned && bytes >= type.bytes ? value : out.zeroExtend(value, part, holderOf(type));
}

/// A reference to a new object that prints as `text`.
Value addText(Program& program, Text text) {
  program.objects.push_back({static_cast<CellId>(program.cells.size()), "text", std::move(text)});
  program.cells.push_back({"text", Type::Int, 0, Cell::Role::Internal});
  return static_cast<Value>(program.objects.back().first);
}

}  // namespace

std::string printProposition(const Proposition& proposition, Architecture architecture) {
  return printWithin(proposition, architecture, std::nullopt);
}

std::string printCondition(const Syntax& syntax) {
  const Quantifier quantifier = syntax.quantifier;
  return fmt::format("{} ({})",
                     quantifier == Quantifier::Exists   ? "exists"
                     : quantifier == Quantifier::Forall ? "forall"
                                                        : "~exists",
                     printProposition(syntax.condition, syntax.architecture));
}

FinalState::FinalState(const Syntax& syntax, std::vector<Processor>& processors, Variables& variables)
    : syntax_(syntax), processors_(processors), variables_(variables) {
  for (const Declaration& location : syntax.locations) observe(location.place, true);
  observe(syntax.condition, true);
  if (syntax.question) observe(*syntax.question, true);
  if (syntax.filter) observe(*syntax.filter, false);
  for (const auto* declarations : {&syntax.locations, &syntax.initials}) {
    for (const Declaration& item : *declarations) {
      if ((item.type.empty() && !item.pointer) || !item.place.thread) continue;
      const auto place = places_.find(keyOf(item.place));
      if (place != places_.end()) place->second.type = dataTypeOf(item, syntax.architecture);
    }
  }
  for (auto& [key, place] : places_) {
    if (place.cells.empty())
      place.values = {processors[key.thread].read({key.number, place.type.bytes == 8 ? 8 : 4})};
  }
}

bool FinalState::showsUnsignedLong() const {
  return std::any_of(places_.begin(), places_.end(), [](const auto& entry) {
    return entry.second.shown && entry.second.type.bytes == 8 && !entry.second.type.isSigned;
  });
}

FinalState::Key FinalState::keyOf(const Term& term) {
  if (!term.isRegister()) return {term.element ? 2 : 1, 0, 0, term.name, term.element.value_or(0)};
  if (!term.thread) throw InputError(term.span, "a register needs its thread here, as in 0:" + term.name);
  if (*term.thread >= processors_.size())
    throw InputError(term.span, fmt::format("there is no thread P{}", *term.thread));
  processors_[*term.thread].moveTo(term.span);
  const auto found = processors_[*term.thread].findRegister(term.name);
  if (!found) unsupported(term.span, fmt::format("the register '{}'", term.name));
  return {0, *term.thread, found->number};
}

FinalState::Place& FinalState::observe(const Term& term, bool shown) {
  const auto [entry, isNew] = places_.try_emplace(keyOf(term));
  Place& place = entry->second;
  place.shown |= shown;
  if (!isNew) return place;
  if (!term.isRegister()) {
    place.variable = variables_.find(term.name, term.span);
    const Variable& variable = variables_.all()[place.variable];
    const auto length = static_cast<Value>(variable.initials.size());
    if (term.element && (!variable.isArray || *term.element < 0 || *term.element >= length)) {
      throw InputError(term.span, fmt::format("{} has no element {}", term.name, *term.element));
    }
    place.type = variable.type;
    place.wholeArray = variable.isArray && !term.element;
    for (Value i = 0; i < (place.wholeArray ? length : 1); ++i) {
      place.cells.push_back(static_cast<CellId>(index(variable.first) + term.element.value_or(i)));
    }
  }
  place.label = printPlace(term, syntax_.architecture, place.wholeArray);
  return place;
}

void FinalState::observe(const Proposition& proposition, bool shown) {
  for (const Proposition& part : proposition.parts) observe(part, shown);
  if (proposition.kind != Kind::Equals) return;
  const std::size_t count = std::max<std::size_t>(1, observe(proposition.place, shown).cells.size());
  if (proposition.values.size() != count) {
    throw InputError(proposition.values[0].span, fmt::format("the number of values must be {}", count));
  }
  for (const Term& term : proposition.values) {
    if (!isPlace(term)) {
      variables_.valueOf(term);
    } else if (observe(term, shown).wholeArray) {
      unsupported(term.span, "comparing with a whole array");
    }
  }
}

Operand FinalState::compare(const Proposition& equality, Emitter& out) {
  const Place& place = places_.at(keyOf(equality.place));
  const Type holder = holderOf(place.type);
  Operand all;
  for (std::size_t i = 0; i < place.values.size(); ++i) {
    const Term& term = equality.values[i];
    Operand same;
    if (isPlace(term)) {
      const Place& other = places_.at(keyOf(term));
      const Operand left = out.convert(place.values[i], holder, Type::Long);
      same = out.compute(Op::Eq, Type::Long, left,
                         out.convert(other.values[0], holderOf(other.type), Type::Long));
    } else {
      same =
          out.compute(Op::Eq, holder, place.values[i], asType(out, variables_.valueOf(term), 8, place.type));
    }
    all = i == 0 ? same : out.compute(Op::And, Type::Int, all, same);
  }
  return all;
}

Operand FinalState::evaluate(const Proposition& proposition, Emitter& out) {
  const Kind kind = proposition.kind;
  Operand truth = kind == Kind::Equals ? compare(proposition, out) : Value{kind == Kind::And ? 1 : 0};
  for (const Proposition& part : proposition.parts) {
    Operand next = evaluate(part, out);
    if (kind == Kind::Implies && &part != &proposition.parts.back()) next = out.negation(next);
    truth = &part == &proposition.parts.front()
                ? next
                : out.compute(kind == Kind::And ? Op::And : Op::Or, Type::Int, truth, next);
  }
  return proposition.negated ? out.negation(truth) : truth;
}

Piece FinalState::print(Operand value, DataType type, const Possible& possible, const Pointers& pointers,
                        Emitter& out, Program& program) const {
  const Type holder = holderOf(type);
  Piece number{"", out.inRegister(value, holder), holder};
  const std::vector<Value> addresses = pointers.addressesIn(possible);
  const bool mayBeHuge =
      type.bytes == 8 && !type.isSigned && !possible.values.empty() && possible.values.low() < 0;
  if (addresses.empty() && !mayBeHuge) return number;

  // A Text has no alternatives, so the column refers to one of several objects, each with its own text.
  Operand shown = addText(program, {number});
  if (mayBeHuge) {
    const Operand tens =
        out.compute(Op::Div, holder, out.compute(Op::Ushr, holder, value, Value{1}), Value{5});
    const Operand units = out.compute(Op::Sub, holder, value, out.compute(Op::Mul, holder, tens, Value{10}));
    const Value digits = addText(
        program, {{"", out.inRegister(tens, holder), holder}, {"", out.inRegister(units, holder), holder}});
    shown = out.select(out.compute(Op::Lt, holder, value, Value{0}), digits, shown);
  }
  for (const Value address : addresses) {
    const Value name = addText(program, {{variables_.describe(address)}});
    shown = out.select(out.compute(Op::Eq, holder, value, address), name, shown);
  }
  return {"", out.inRegister(shown, Type::Reference), Type::Reference};
}

void FinalState::finish(Program& program, const Pointers& pointers) {
  Emitter out(program, program.epilogue);
  out.moveTo(syntax_.conditionSpan);
  for (auto& [key, place] : places_) {
    int bytes = place.type.bytes == 8 ? 8 : 4;
    std::vector<Possible> possible;
    if (place.cells.empty()) possible.push_back(pointers.of(place.values[0]));
    for (const CellId cell : place.cells) {
      const Register loaded = out.fresh();
      out.add(Load{loaded, {static_cast<Value>(cell), Value{0}, {cell}}});
      place.values.emplace_back(loaded);
      possible.push_back(pointers.of(cell));
      bytes = Variables::cellBytes(variables_.all()[place.variable]);
    }
    for (Operand& value : place.values) value = asType(out, value, bytes, place.type);
    if (!place.shown) continue;
    Column& column = program.columns.emplace_back(Column{place.label, {}});
    for (std::size_t i = 0; i < place.values.size(); ++i) {
      column.text.push_back(print(place.values[i], place.type, possible[i], pointers, out, program));
      if (place.wholeArray) column.text.back().literal = i == 0 ? "{" : ",";
    }
    if (place.wholeArray) column.text.push_back({"}"});
  }

  const Operand holds = evaluate(syntax_.condition, out);
  const Operand asked = syntax_.question ? evaluate(*syntax_.question, out) : holds;
  program.question = {
      out.inRegister(asked, Type::Int),
      printProposition(syntax_.question ? *syntax_.question : syntax_.condition, syntax_.architecture),
      out.span()};
  if (syntax_.quantifier != Quantifier::Exists) {
    const Operand met = syntax_.quantifier == Quantifier::Forall ? holds : out.negation(holds);
    program.requirements.push_back({out.inRegister(met, Type::Int), printCondition(syntax_), out.span()});
  }
  if (syntax_.filter) program.filter = out.inRegister(evaluate(*syntax_.filter, out), Type::Int);
}

}  // namespace jmm::litmus
