#pragma once

// Programs built by hand, for what no front end writes on demand.

#include "core/program/test.hpp"

namespace jmm::runner {

class Builder {
 public:
  explicit Builder(Target target = Target::Java) {
    program.target = target;
    program.cells.emplace_back();
  }

  Address cell(Value initial = 0, Type type = Type::Int, Cell::Role role = Cell::Role::Data) {
    program.cells.push_back({"cell", type, initial, role});
    const auto number = program.cells.size() - 1;
    return {static_cast<Value>(number), Value{0}, {static_cast<CellId>(number)}};
  }
  Address monitor() { return cell(0, Type::Int, Cell::Role::Monitor); }
  Register fresh() { return static_cast<Register>(program.registerCount++); }
  LabelId label() { return static_cast<LabelId>(labels_++); }

  /// Opens a thread; each instruction's line is its place in that thread, from 1.
  Thread& thread(const std::string& name) {
    code_ = &program.threads.emplace_back(Thread{name}).code;
    return program.threads.back();
  }
  void epilogue() { code_ = &program.epilogue; }
  void add(Action action) {
    code_->push_back({std::move(action), {nullptr, static_cast<int>(code_->size()) + 1}});
  }

  Register load(const Address& address, Mode mode = Mode::Plain) {
    const Register result = fresh();
    add(Load{result, address, mode});
    return result;
  }
  Register compute(Op op, Operand left, Operand right, Type type = Type::Int) {
    const Register result = fresh();
    add(Compute{result, op, type, left, right});
    return result;
  }
  Register update(const Address& address, Op op, Type type, Operand value,
                  std::optional<Operand> expected = {}, Mode mode = Mode::Volatile) {
    const Register old = fresh();
    add(Update{old, address, op, type, value, expected, mode});
    return old;
  }
  /// A loop of one round; `body` gets the label that leaves it.
  template <class Body>
  void loop(Body body, Operand sameLocals = Value{1}) {
    const LabelId round = label();
    const LabelId exit = label();
    add(RoundStart{round});
    body(exit);
    add(RoundEnd{round, sameLocals, Value{1}});
    add(Cut{"loop"});
    add(Label{exit});
  }
  void show(const std::string& name, Register value, Type type = Type::Int) {
    program.columns.push_back({name, {{"", value, type}}});
  }

  Program program;

 private:
  Code* code_ = nullptr;
  std::uint32_t labels_ = 0;
};

inline Test testOf(const Program& program) {
  return {Test::Kind::Threads, "built", makeSource("built.mj", ""), program.target,
          [program](const Bounds&) { return program; }};
}

inline Program storeBuffering(Mode mode) {
  Builder b;
  const Address x = b.cell();
  const Address y = b.cell();
  b.thread("a");
  b.add(Store{x, Value{1}, mode});
  b.show("r1", b.load(y, mode));
  b.thread("b");
  b.add(Store{y, Value{1}, mode});
  b.show("r2", b.load(x, mode));
  return b.program;
}

}  // namespace jmm::runner
