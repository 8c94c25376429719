// X86_64 as herd7 reads it. Everything has 64 bits, since herd7 does not wrap narrower arithmetic, and of
// the conditional jumps only those are used that it takes as the hardware does.

#include <array>

#include "frontend/litmus/writer/thread_writer.hpp"

namespace jmm::litmus {
namespace {

/// rax is left to cmpxchg and to intermediate results.
constexpr std::array<std::string_view, 13> kRegisters{"rbx", "rcx", "rdx", "rsi", "rdi", "r8", "r9",
                                                      "r10", "r11", "r12", "r13", "r14", "r15"};

class X86Writer final : public ThreadWriter {
 public:
  using ThreadWriter::ThreadWriter;

 private:
  [[nodiscard]] std::size_t registerCount() const override { return kRegisters.size(); }
  [[nodiscard]] std::string nameOf(std::size_t number) const override {
    return std::string(kRegisters.at(number));
  }

  std::string source(Operand operand) {
    if (const auto* which = std::get_if<Register>(&operand)) return '%' + nameOf(numberOf(*which));
    const Value value = std::get<Value>(operand);
    return value == wrap(Type::Int, value) ? fmt::format("${}", value)
                                           : '%' + nameOf(preset(std::to_string(value)));
  }

  /// A register that holds the operand: its own, or rax.
  std::string held(Operand operand) {
    std::string text = source(operand);
    if (text[0] == '%') return text;
    line("movq {},%rax", text);
    return "%rax";
  }

  void move(Register target, Operand value) override {
    if (value != Operand(target)) line("movq {},{}", source(value), source(target));
  }

  void choose(Register target, Op op, Operand left, Operand right, Operand ifTrue, Operand ifFalse) {
    const std::string otherwise = freshLabel();
    const std::string done = freshLabel();
    branch(op, left, right, false, otherwise);
    move(target, ifTrue);
    jump(done);
    line("{}:", otherwise);
    move(target, ifFalse);
    line("{}:", done);
  }

  void compute(const Compute& it) override {
    if (isIntegerComparison(it)) return choose(it.result, it.op, it.left, it.right, Value{1}, Value{0});
    const bool logical = it.op == Op::And || it.op == Op::Or || it.op == Op::Xor;
    const bool adds =
        (it.op == Op::Add || it.op == Op::Sub) &&
        ProgramValues::neverWraps(it.op, it.type, layout().values.of(it.left), layout().values.of(it.right));
    if (isFloating(it.type) || (!logical && !adds)) return tabulate(it);
    const std::string_view name = adds ? "addq" : it.op == Op::And ? "and" : it.op == Op::Or ? "orq" : "xorq";
    if (it.op != Op::Sub && it.right != Operand(it.result)) {
      move(it.result, it.left);
      return line("{} {},{}", name, source(it.right), source(it.result));
    }
    line("movq {},%rax", source(it.right));
    if (it.op == Op::Sub) {
      line("xorq $-1,%rax");
      line("incq %rax");
    }
    line("{} {},%rax", name, source(it.left));
    line("movq %rax,{}", source(it.result));
  }

  void select(const Select& it) override {
    choose(it.result, Op::Ne, it.condition, Value{0}, it.ifTrue, it.ifFalse);
  }

  void access(const Action& action, const Address& /*address*/, CellId cell) override {
    const std::string& name = layout().names[index(cell)];
    if (const auto* load = std::get_if<Load>(&action))
      return line("movq ({}),{}", name, source(load->result));
    if (const auto* store = std::get_if<Store>(&action))
      return line("movq {},({})", source(store->value), name);
    const auto& update = std::get<Update>(action);
    if (update.expected) {
      const std::string value = '%' + nameOf(scratch('a'));
      line("movq {},{}", source(update.value), value);
      line("movq {},%rax", source(*update.expected));
      line("lock cmpxchgq ({}),{}", name, value);
    } else {
      line("movq {},%rax", source(update.value));
      line("xchgq ({}),%rax", name);
    }
    line("movq %rax,{}", source(update.old.value()));
  }

  /// A locked add to the stack orders what an mfence does, and a litmus test has no stack.
  void fence(FenceKind /*kind*/) override { line("mfence"); }
  void jump(const std::string& label) override { line("jmp {}", label); }

  void branch(Op op, Operand left, Operand right, bool outcome, const std::string& label) override {
    const std::string first = held(left);
    line("cmpq {},{}", source(right), first);
    if (op == Op::Eq || op == Op::Ne) return line("{} {}", (op == Op::Eq) == outcome ? "je" : "jne", label);
    if (op == Op::Le) return line("{} {}", outcome ? "jle" : "jgt", label);
    if (!outcome) return line("jge {}", label);
    const std::string otherwise = freshLabel();
    line("jge {}", otherwise);
    jump(label);
    line("{}:", otherwise);
  }

  void branchUnlessAt(const Address& address, CellId cell, const std::string& label) override {
    line("movq {},%rax", source(address.object));
    line("addq {},%rax", source(address.offset));
    line("cmpq ${},%rax", index(cell));
    line("jne {}", label);
  }
};

}  // namespace

std::unique_ptr<ThreadWriter> makeX86Writer(const Layout& layout, Allocation allocation, std::size_t thread) {
  return std::make_unique<X86Writer>(layout, std::move(allocation), thread);
}

}  // namespace jmm::litmus
