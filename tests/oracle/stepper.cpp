#include "stepper.hpp"

namespace oracle {
namespace {

using Kind = Statement::Kind;

/// Sets `state.end` if the expression throws.
int evaluate(const Expression& expression, ThreadState& state) {
  if (expression.kind == Expression::Kind::Constant) return expression.number;
  if (expression.kind == Expression::Kind::Local) return state.locals[expression.number];
  const int left = evaluate(expression.operands[0], state);
  const int right = evaluate(expression.operands[1], state);
  switch (expression.kind) {
    case Expression::Kind::Add: return left + right;
    case Expression::Kind::Xor: return left ^ right;
    case Expression::Kind::And: return left & right;
    case Expression::Kind::Or: return left | right;
    case Expression::Kind::Equal: return left == right;
    case Expression::Kind::NotEqual: return left != right;
    case Expression::Kind::Less: return left < right;
    default:
      if (right == 0) state.end = static_cast<Word>(End::Exception);
      return right == 0 ? 0 : left / right;
  }
}

/// Objects are numbered from 1, so that 0 is null.
int finalCellOf(int object) { return kBoxCell + 2 * object - 1; }

bool failed(const ThreadState& state) { return state.end != static_cast<Word>(End::Normal); }

int cellOf(const Place& place, ThreadState& state) {
  if (place.kind == Place::Kind::Field) return place.field;
  if (place.kind == Place::Kind::Box) return kBoxCell;
  const bool element = place.kind == Place::Kind::Element;
  const int chosen = element ? evaluate(place.index, state) : state.locals[kBoxLocal];
  if (element ? chosen >= kElements : chosen == 0) state.end = static_cast<Word>(End::Exception);
  return element ? kFields + chosen : finalCellOf(chosen) + (place.kind == Place::Kind::PlainOfBox ? 1 : 0);
}

Action::Kind kindOf(Kind access) {
  return access == Kind::Load    ? Action::Kind::Read
         : access == Kind::Store ? Action::Kind::Write
                                 : Action::Kind::Update;
}

}  // namespace

Stepper::Stepper(const Program& program) : program_(program) {
  for (const Block& thread : program.threads) compile(thread, code_.emplace_back());
  if (objects_ > kMaxObjects) throw TooLarge("objects");
}

void Stepper::compile(const Block& block, std::vector<Instruction>& code) {
  using Op = Instruction::Kind;
  const auto here = [&] { return static_cast<int>(code.size()); };
  for (const Statement& statement : block) {
    const auto emit = [&](Op kind, int number = 0) {
      code.push_back({kind, &statement, number});
      return here() - 1;
    };
    if (statement.kind == Kind::New) {
      emit(Op::StoreFinal, ++objects_);
      emit(Op::StorePlain, objects_);
    } else if (statement.kind == Kind::Synchronized) {
      emit(Op::Lock);
      compile(statement.body, code);
      emit(Op::Unlock);
    } else if (statement.kind == Kind::If || statement.kind == Kind::Loop) {
      const bool loop = statement.kind == Kind::Loop;
      const int top = here();
      if (loop) compile(statement.body, code);
      const int test = emit(Op::JumpUnless);
      if (!loop) compile(statement.body, code);
      const int leave = emit(Op::Jump);
      code[test].number = here();
      compile(statement.rest, code);
      if (loop) emit(Op::Jump, top);
      code[leave].number = here();
    } else {
      emit(Op::Simple);
    }
  }
}

Mode Stepper::modeOf(const Statement& statement) const {
  const Place& place = statement.place;
  if (place.kind == Place::Kind::Box) return program_.volatileBox ? Mode::Volatile : Mode::Plain;
  if (place.kind != Place::Kind::Field) return Mode::Plain;
  const Declared declared = program_.fields[place.field];
  if (declared == Declared::Atomic) return statement.mode;
  return declared == Declared::Volatile ? Mode::Volatile : Mode::Plain;
}

Action Stepper::advance(int thread, ThreadState& state) const {
  using Op = Instruction::Kind;
  const std::vector<Instruction>& code = code_[thread];
  for (int steps = 0; !failed(state) && state.next < static_cast<int>(code.size()); ++steps) {
    if (steps > 1000) throw TooLarge("a loop with no access");
    const Instruction& instruction = code[state.next];
    const Statement& statement = *instruction.statement;
    Action action{.fence = statement.fence, .update = statement.kind};
    action.line = statement.line;
    action.subject = statement.target;
    if (instruction.kind == Op::Jump) {
      state.next = instruction.number;
      continue;
    }
    if (instruction.kind == Op::Lock || instruction.kind == Op::Unlock) {
      action.kind = instruction.kind == Op::Lock ? Action::Kind::Lock : Action::Kind::Unlock;
      return action;
    }
    action.value = evaluate(statement.value, state);
    switch (statement.kind) {
      case Kind::If:
      case Kind::Loop: state.next = action.value != 0 ? state.next + 1 : instruction.number; continue;
      case Kind::Assign:
        state.locals[statement.target] = action.value;
        ++state.next;
        continue;
      case Kind::Assert:
        if (action.value == 0) state.end = static_cast<Word>(End::Assertion);
        ++state.next;
        continue;
      case Kind::Fence: action.kind = Action::Kind::Fence; break;
      case Kind::Join: action.kind = Action::Kind::Join; break;
      case Kind::New:
        action.kind = Action::Kind::Write;
        action.subject = finalCellOf(instruction.number) + (instruction.kind == Op::StorePlain ? 1 : 0);
        action.line = instruction.kind == Op::StorePlain ? kPlainStoreLine : kFinalStoreLine;
        state.locals[kBoxLocal] = instruction.number;
        break;
      default:
        action.kind = kindOf(statement.kind);
        action.mode = modeOf(statement);
        action.subject = cellOf(statement.place, state);
        action.expected = evaluate(statement.expected, state);
    }
    if (!failed(state)) return action;
  }
  for (Word monitor = 0; monitor < kMonitors; ++monitor) {
    if (state.entries[monitor] > 0) return {.kind = Action::Kind::Unlock, .subject = monitor};
  }
  return {};
}

void Stepper::complete(int thread, ThreadState& state, const Action& action, Word seen, bool stored) const {
  if (action.kind == Action::Kind::Lock) ++state.entries[action.subject];
  if (action.kind == Action::Kind::Unlock) --state.entries[action.subject];
  if (failed(state)) return;
  if (action.kind == Action::Kind::Read || action.kind == Action::Kind::Update) {
    const bool givesSuccess =
        action.update == Kind::CompareAndSet || action.update == Kind::WeakCompareAndSet;
    state.locals[code_[thread][state.next].statement->target] =
        givesSuccess ? static_cast<Word>(stored) : seen;
  }
  ++state.next;
}

std::string Stepper::outcome(const Threads& threads, const Memory& memory, End otherwise) const {
  End end = otherwise;
  for (int t = 0; t < threadCount(); ++t) end = std::min(end, static_cast<End>(threads[t].end));
  if (end != End::Normal) {
    return std::array{"assertion", "exception", "hang", "deadlock"}.at(static_cast<std::size_t>(end));
  }
  std::string text;
  for (int t = 0; t < threadCount() && program_.observesLocals; ++t) {
    for (int i = 0; i < kIntLocals; ++i) text += " " + std::to_string(threads[t].locals[i]);
  }
  for (int cell = 0; cell < kBoxCell && program_.observesMemory; ++cell)
    text += " " + std::to_string(memory[cell]);
  return text.substr(1);
}

}  // namespace oracle
