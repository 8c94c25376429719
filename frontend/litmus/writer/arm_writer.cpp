// AArch64 as herd7 reads it. Where an instruction would weaken a dependency of the program to a pick or a
// control dependency, or lose it, a register that is EORed with itself brings it back.

#include "core/program/mnemonic.hpp"
#include "frontend/litmus/writer/thread_writer.hpp"

namespace jmm::litmus {
namespace {

std::string upperCase(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

std::string_view conditionOf(Op op, bool outcome) {
  if (op == Op::Lt) return outcome ? "LT" : "GE";
  if (op == Op::Le) return outcome ? "LE" : "GT";
  return (op == Op::Eq) == outcome ? "EQ" : "NE";
}

std::string_view mnemonicOf(Op op) {
  switch (op) {
    case Op::Add: return "ADD";
    case Op::Sub: return "SUB";
    case Op::Mul: return "MUL";
    case Op::And: return "AND";
    case Op::Or: return "ORR";
    case Op::Xor: return "EOR";
    case Op::Shl: return "LSL";
    case Op::Shr: return "ASR";
    case Op::Ushr: return "LSR";
    default: return "";
  }
}

class ArmWriter final : public ThreadWriter {
 public:
  using ThreadWriter::ThreadWriter;

 private:
  [[nodiscard]] std::size_t registerCount() const override { return 29; }
  [[nodiscard]] std::string nameOf(std::size_t number) const override { return fmt::format("X{}", number); }
  [[nodiscard]] std::string data(std::size_t number) const {
    return fmt::format("{}{}", layout().wide ? 'X' : 'W', number);
  }

  /// A register that holds the operand; for a small constant, the scratch register of `purpose`.
  std::string held(Operand operand, char purpose) {
    if (const auto* source = std::get_if<Register>(&operand)) return data(numberOf(*source));
    const Value value = std::get<Value>(operand);
    if (value < 0 || value > 0xFFFF) return data(preset(std::to_string(value)));
    line("MOV {},#{}", data(scratch(purpose)), value);
    return data(scratch(purpose));
  }

  std::string heldOrImmediate(Operand operand, char purpose) {
    const auto* value = std::get_if<Value>(&operand);
    return value != nullptr && *value >= 0 && *value < 4096 ? fmt::format("#{}", *value)
                                                            : held(operand, purpose);
  }

  void compare(Operand left, Operand right) {
    const std::string first = held(left, 'a');
    line("CMP {},{}", first, heldOrImmediate(right, 'b'));
  }

  /// Sets the scratch register 'z' to 0, computed from those of `operands` that are registers, if any are.
  bool zeroFrom(std::initializer_list<Operand> operands) {
    bool any = false;
    for (const Operand& operand : operands) {
      if (!std::holds_alternative<Register>(operand)) continue;
      const std::string zero = data(scratch('z'));
      any ? line("AND {0},{0},{1}", zero, held(operand, 'a'))
          : line("EOR {0},{1},{1}", zero, held(operand, 'a'));
      any = true;
    }
    return any;
  }

  /// Calls `write`, and then makes its result depend on `operands`.
  template <class Writing>
  void depending(Register result, std::initializer_list<Operand> operands, const Writing& write) {
    const bool depends = zeroFrom(operands);
    write();
    if (depends) line("ADD {0},{0},{1}", data(numberOf(result)), data(scratch('z')));
  }

  void move(Register target, Operand value) override {
    if (value != Operand(target)) line("MOV {},{}", data(numberOf(target)), heldOrImmediate(value, 'a'));
  }

  void compute(const Compute& it) override {
    const std::string target = data(numberOf(it.result));
    const bool exact =
        !layout().wide ||
        ProgramValues::neverWraps(it.op, it.type, layout().values.of(it.left), layout().values.of(it.right));
    const bool shifts = it.op == Op::Shl || it.op == Op::Shr || it.op == Op::Ushr;
    if (isIntegerComparison(it)) {
      return depending(it.result, {it.left, it.right}, [&] {
        compare(it.left, it.right);
        line("CSET {},{}", target, conditionOf(it.op, true));
      });
    }
    if (it.op == Op::ToInt && it.type == Type::Long && std::holds_alternative<Register>(it.left)) {
      return line("SXTW {},W{}", target, numberOf(std::get<Register>(it.left)));
    }
    if (mnemonicOf(it.op).empty() || isFloating(it.type) || (shifts && !exact)) {
      return depending(it.result, {it.left, it.right}, [&] { tabulate(it); });
    }
    const std::string left = held(it.left, 'a');
    line("{} {},{},{}", mnemonicOf(it.op), target, left,
         it.op == Op::Add || it.op == Op::Sub ? heldOrImmediate(it.right, 'b') : held(it.right, 'b'));
    if (!exact && it.op <= Op::Mul) line("SXTW {},W{}", target, numberOf(it.result));
  }

  void select(const Select& it) override {
    depending(it.result, {it.condition, it.ifTrue, it.ifFalse}, [&] {
      compare(it.condition, Value{0});
      const std::string ifTrue = held(it.ifTrue, 'a');
      line("CSEL {},{},{},NE", data(numberOf(it.result)), ifTrue, held(it.ifFalse, 'b'));
    });
  }

  void access(const Action& action, const Address& address, CellId cell) override {
    std::string base = nameOf(preset(layout().names[index(cell)]));
    if (zeroFrom({address.object, address.offset})) {
      const std::string sum = nameOf(scratch('p'));
      line("ADD {},{},W{},SXTW", sum, base, scratch('z'));
      base = sum;
    }
    const std::string name = upperCase(mnemonic(action, Target::Arm));
    if (const auto* load = std::get_if<Load>(&action))
      return line("{} {},[{}]", name, data(numberOf(load->result)), base);
    if (const auto* store = std::get_if<Store>(&action))
      return line("{} {},[{}]", name, held(store->value, 'a'), base);
    const auto& update = std::get<Update>(action);
    refuseOverflow(update, cell);
    const std::string value = held(update.value, 'a');
    if (!update.expected) return line("{} {},{},[{}]", name, value, data(numberOf(update.old.value())), base);
    const std::string old = data(numberOf(update.old.value()));
    line("MOV {},{}", old, heldOrImmediate(*update.expected, 'b'));
    line("{} {},{},[{}]", name, old, value, base);
  }

  void fence(FenceKind kind) override { line("{}", upperCase(std::string(jmm::nameOf(kind)))); }
  void jump(const std::string& label) override { line("B {}", label); }

  void branch(Op op, Operand left, Operand right, bool outcome, const std::string& label) override {
    if ((op == Op::Eq || op == Op::Ne) && right == Operand(Value{0})) {
      return line("{} {},{}", conditionOf(op, outcome) == "EQ" ? "CBZ" : "CBNZ", held(left, 'a'), label);
    }
    compare(left, right);
    line("B.{} {}", conditionOf(op, outcome), label);
  }

  void branchUnlessAt(const Address& address, CellId cell, const std::string& label) override {
    const std::string sum = data(scratch('z'));
    const std::string object = held(address.object, 'a');
    line("ADD {},{},{}", sum, object, heldOrImmediate(address.offset, 'b'));
    line("CMP {},{}", sum, heldOrImmediate(static_cast<Value>(cell), 'b'));
    line("B.NE {}", label);
  }
};

}  // namespace

std::unique_ptr<ThreadWriter> makeArmWriter(const Layout& layout, Allocation allocation, std::size_t thread) {
  return std::make_unique<ArmWriter>(layout, std::move(allocation), thread);
}

}  // namespace jmm::litmus
