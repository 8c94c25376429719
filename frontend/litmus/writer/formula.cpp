#include "frontend/litmus/writer/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "frontend/litmus/syntax.hpp"

namespace jmm::litmus {
namespace {

using Kind = Formula::Kind;

constexpr std::size_t kMostQuestions = 4096;
constexpr std::string_view kTooIntricate = "writing so intricate a condition as a litmus test";

bool isConstant(const Formula& formula, Kind kind) { return formula.kind == kind && formula.parts.empty(); }

Formula join(Kind kind, Formula a, Formula b) {
  const Kind absorbing = kind == Kind::And ? Kind::Or : Kind::And;
  if (isConstant(a, absorbing) || isConstant(b, absorbing)) return {absorbing};
  Formula joined{kind};
  for (Formula* side : {&a, &b}) {
    if (side->kind != kind) {
      joined.parts.push_back(std::move(*side));
    } else {
      std::move(side->parts.begin(), side->parts.end(), std::back_inserter(joined.parts));
    }
  }
  return joined.parts.size() == 1 ? joined.parts[0] : joined;
}

struct Question {
  Place place;
  Value value;
  bool isTruth = false;  ///< What waits for the answer is 0 or 1.
};

/// A value in a run: known, simply that of a place, or waiting for an answer.
using Partial = std::variant<Value, Place, Question>;

struct Answers {
  std::map<Place, Value> known;
  std::set<std::pair<Place, Value>> excluded;
};

/// One run of the epilogue, as far as the answers so far take it.
class Run {
 public:
  Run(const Program& program, const ProgramValues& values, const std::set<Register>& computed,
      const Answers& answers)
      : program_(program), values_(values), computed_(computed), answers_(answers) {}

  /// A Value or a Question.
  Partial decide(const std::vector<Register>& conditions) {
    std::optional<LabelId> skippingTo;
    for (const Instruction& instruction : program_.epilogue) {
      const Action& action = instruction.action;
      span_ = instruction.span;
      if (skippingTo) {
        if (const auto* label = std::get_if<Label>(&action); label != nullptr && label->id == skippingTo)
          skippingTo.reset();
      } else if (const auto* jump = std::get_if<Jump>(&action)) {
        const Partial truth = truthOf(get(jump->condition));
        if (std::holds_alternative<Question>(truth)) return truth;
        if ((std::get<Value>(truth) == 0) == jump->ifZero) skippingTo = jump->target;
      } else if (std::holds_alternative<Fail>(action) || std::holds_alternative<Cut>(action)) {
        return Value{0};
      } else if (const auto question = step(action)) {
        return *question;
      }
    }
    Partial all = Value{1};
    for (const Register condition : conditions)
      all = compute(Op::And, Type::Int, all, truthOf(get(condition)));
    return all;
  }

 private:
  [[nodiscard]] Partial at(Place place) const {
    const auto known = answers_.known.find(place);
    return known != answers_.known.end() ? Partial(known->second) : Partial(place);
  }

  [[nodiscard]] Partial get(Operand operand) const {
    const auto* source = std::get_if<Register>(&operand);
    if (source == nullptr) return std::get<Value>(operand);
    if (const auto found = registers_.find(*source); found != registers_.end()) return found->second;
    return computed_.contains(*source) ? at(*source) : Value{0};
  }

  /// A place's own value is asked for one candidate after another.
  [[nodiscard]] Partial force(const Partial& partial) const {
    const auto* place = std::get_if<Place>(&partial);
    if (place == nullptr) return partial;
    const auto* cell = std::get_if<CellId>(place);
    const ValueSet possible = cell != nullptr ? values_.of(*cell) : values_.of(std::get<Register>(*place));
    if (!possible.listed()) unsupported(span_, kTooIntricate);
    std::vector<Value> candidates = possible.values();
    std::erase_if(candidates, [&](Value value) { return answers_.excluded.contains({*place, value}); });
    if (candidates.size() > 1) return Question{*place, candidates.front()};
    return candidates.empty() ? 0 : candidates.front();
  }

  [[nodiscard]] Partial truthOf(const Partial& partial) const {
    return compute(Op::Ne, Type::Long, partial, Value{0});
  }

  [[nodiscard]] Partial compute(Op op, Type type, Partial left, Partial right) const {
    if (op == Op::Copy || (op == Op::ToLong && !isFloating(type))) return left;
    const bool commutes = op == Op::Eq || op == Op::Ne || op == Op::And || op == Op::Or;
    if (commutes && std::holds_alternative<Value>(left)) std::swap(left, right);
    const auto* place = std::get_if<Place>(&left);
    const auto* constant = std::get_if<Value>(&right);
    if ((op == Op::Eq || op == Op::Ne) && !isFloating(type) && place != nullptr && constant != nullptr) {
      if (answers_.excluded.contains({*place, *constant})) return Value{op == Op::Ne ? 1 : 0};
      return Question{*place, *constant, true};
    }
    const auto isTruth = [](const Partial& side) {
      const auto* value = std::get_if<Value>(&side);
      const auto* question = std::get_if<Question>(&side);
      return value != nullptr ? *value == 0 || *value == 1 : question != nullptr && question->isTruth;
    };
    if (constant != nullptr &&
        ((op == Op::And && *constant == 0) || (op == Op::Or && *constant == 1 && isTruth(left))))
      return right;
    const bool givesTruth = isComparison(op) || ((op == Op::And || op == Op::Or || op == Op::Xor) &&
                                                 isTruth(left) && isTruth(right));
    left = force(left);
    right = force(right);
    for (const Partial* side : {&left, &right}) {
      if (const auto* question = std::get_if<Question>(side))
        return Question{question->place, question->value, givesTruth};
    }
    return evaluate(op, type, std::get<Value>(left), std::get<Value>(right));
  }

  std::optional<Question> step(const Action& action) {
    const auto locate = [&](const Address& address) {
      if (address.candidates.size() == 1) return Partial(static_cast<Value>(address.candidates[0]));
      return compute(Op::Add, Type::Long, get(address.object), get(address.offset));
    };
    if (const auto* operation = std::get_if<Compute>(&action)) {
      registers_[operation->result] =
          compute(operation->op, operation->type, get(operation->left), get(operation->right));
    } else if (const auto* select = std::get_if<Select>(&action)) {
      const Partial truth = truthOf(get(select->condition));
      const auto* question = std::get_if<Question>(&truth);
      registers_[select->result] = question != nullptr
                                       ? Question{question->place, question->value}
                                       : get(std::get<Value>(truth) != 0 ? select->ifTrue : select->ifFalse);
    } else if (const auto* load = std::get_if<Load>(&action)) {
      const Partial number = locate(load->address);
      if (const auto* question = std::get_if<Question>(&number)) return *question;
      const auto cell = static_cast<CellId>(std::get<Value>(number));
      const auto stored = memory_.find(cell);
      registers_[load->result] = stored != memory_.end()               ? stored->second
                                 : index(cell) < program_.cells.size() ? at(cell)
                                                                       : Value{0};
    } else if (const auto* store = std::get_if<Store>(&action)) {
      const Partial number = locate(store->address);
      if (const auto* question = std::get_if<Question>(&number)) return *question;
      memory_[static_cast<CellId>(std::get<Value>(number))] = get(store->value);
    } else if (std::holds_alternative<Update>(action) || std::holds_alternative<Choose>(action)) {
      unsupported(span_, "writing a final check with an atomic update as a litmus test");
    }
    return std::nullopt;
  }

  const Program& program_;
  const ProgramValues& values_;
  const std::set<Register>& computed_;
  const Answers& answers_;
  std::map<Register, Partial> registers_;
  std::map<CellId, Partial> memory_;
  Span span_;
};

}  // namespace

Formula equals(Place place, Value value, bool negated) { return {Kind::Equals, {}, place, value, negated}; }
Formula both(Formula a, Formula b) { return join(Kind::And, std::move(a), std::move(b)); }
Formula either(Formula a, Formula b) { return join(Kind::Or, std::move(a), std::move(b)); }

void collectPlaces(const Formula& formula, std::set<Place>& places) {
  if (formula.kind == Kind::Equals) places.insert(formula.place);
  for (const Formula& part : formula.parts) collectPlaces(part, places);
}

std::string printFormula(const Formula& formula, const std::function<std::string(Place)>& nameOf) {
  if (formula.kind == Kind::Equals)
    return fmt::format("{}{}={}", formula.negated ? "~" : "", nameOf(formula.place), formula.value);
  if (formula.parts.empty()) return formula.kind == Kind::And ? "true" : "false";
  std::string text;
  for (const Formula& part : formula.parts) {
    if (!text.empty()) text += formula.kind == Kind::And ? " /\\ " : " \\/ ";
    text += part.parts.empty() ? printFormula(part, nameOf) : '(' + printFormula(part, nameOf) + ')';
  }
  return text;
}

Epilogue::Epilogue(const Program& program, const ProgramValues& values, std::set<Register> computed,
                   const Deadline& deadline)
    : program_(program), values_(values), computed_(std::move(computed)), deadline_(deadline) {}

Formula Epilogue::formulaOf(const std::vector<Register>& conditions) const {
  Answers answers;
  std::size_t asked = 0;
  const std::function<Formula()> explore = [&]() -> Formula {
    deadline_.check();
    const Partial result = Run(program_, values_, computed_, answers).decide(conditions);
    if (const auto* truth = std::get_if<Value>(&result)) return {*truth != 0 ? Kind::And : Kind::Or};
    if (++asked > kMostQuestions) unsupported(program_.epilogue.back().span, kTooIntricate);
    const Question question = std::get<Question>(result);
    answers.known[question.place] = question.value;
    Formula yes = explore();
    answers.known.erase(question.place);
    answers.excluded.emplace(question.place, question.value);
    Formula no = explore();
    answers.excluded.erase({question.place, question.value});
    if (yes == no) return yes;
    const Formula holds = equals(question.place, question.value);
    const Formula fails = equals(question.place, question.value, true);
    if (isConstant(yes, Kind::And)) return either(holds, std::move(no));
    if (isConstant(no, Kind::And)) return either(fails, std::move(yes));
    return either(both(holds, std::move(yes)), both(fails, std::move(no)));
  };
  return explore();
}

std::set<Place> Epilogue::sourcesOf(Register result) const {
  std::set<Place> sources;
  std::set<Register> wanted{result};
  const auto want = [&](Operand operand) {
    if (const auto* source = std::get_if<Register>(&operand)) wanted.insert(*source);
  };
  for (auto at = program_.epilogue.rbegin(); at != program_.epilogue.rend(); ++at) {
    if (const auto* compute = std::get_if<Compute>(&at->action);
        compute != nullptr && wanted.contains(compute->result)) {
      for (const Operand& operand : {compute->left, compute->right}) want(operand);
    } else if (const auto* select = std::get_if<Select>(&at->action);
               select != nullptr && wanted.contains(select->result)) {
      for (const Operand& operand : {select->condition, select->ifTrue, select->ifFalse}) want(operand);
    } else if (const auto* load = std::get_if<Load>(&at->action);
               load != nullptr && wanted.contains(load->result)) {
      sources.insert(load->address.candidates.begin(), load->address.candidates.end());
    }
  }
  for (const Register source : wanted) {
    if (computed_.contains(source)) sources.insert(source);
  }
  return sources;
}

}  // namespace jmm::litmus
