// RISC-V as herd7 reads it.

#include "core/program/mnemonic.hpp"
#include "frontend/litmus/writer/plain_writer.hpp"

namespace jmm::litmus {
namespace {

/// The registers before it have a meaning to litmus7's C compiler.
constexpr std::size_t kFirstRegister = 5;

class RiscvWriter final : public PlainWriter {
 public:
  using PlainWriter::PlainWriter;

 private:
  [[nodiscard]] std::size_t registerCount() const override { return 32 - kFirstRegister; }
  [[nodiscard]] std::string nameOf(std::size_t number) const override {
    return fmt::format("x{}", kFirstRegister + number);
  }

  [[nodiscard]] std::string_view mnemonicOf(Op op) const override {
    switch (op) {
      case Op::Add: return "add";
      case Op::Sub: return "sub";
      case Op::And: return "and";
      case Op::Or: return "or";
      case Op::Xor: return "xor";
      default: return "";
    }
  }

  [[nodiscard]] bool canCompare(const ValueSet& /*left*/, const ValueSet& /*right*/) const override {
    return true;
  }

  void less(const std::string& target, const std::string& left, const std::string& right) override {
    line("slt {},{},{}", target, left, right);
  }

  void branchOn(Op op, const std::string& left, const std::string& right, bool outcome,
                const std::string& label) override {
    line("{} {},{},{}", op == Op::Eq ? (outcome ? "beq" : "bne") : (outcome ? "blt" : "bge"), left, right,
         label);
  }

  void jump(const std::string& label) override { line("j {}", label); }

  void access(const Action& action, const Address& address, CellId cell) override {
    std::string base = nameOf(preset(layout().names[index(cell)]));
    if (const auto zero = zeroFrom(address.object, address.offset)) {
      line("add {0},{1},{0}", *zero, base);
      base = *zero;
    }
    const std::string name = mnemonic(action, Target::RiscV, layout().wide ? Type::Long : Type::Int);
    if (const auto* load = std::get_if<Load>(&action))
      return line("{} {},0({})", name, held(load->result, 'a'), base);
    if (const auto* store = std::get_if<Store>(&action)) {
      const std::string value = held(store->value, 'a');
      if (!store->exclusiveStatus) return line("{} {},0({})", name, value, base);
      return line("{} {},{},0({})", name, held(*store->exclusiveStatus, 'b'), value, base);
    }
    const auto& update = std::get<Update>(action);
    refuseOverflow(update, cell);
    const std::string value = held(update.value, 'a');
    line("{} {},{},({})", name, held(update.old.value(), 'b'), value, base);
  }
};

}  // namespace

std::unique_ptr<ThreadWriter> makeRiscvWriter(const Layout& layout, Allocation allocation,
                                              std::size_t thread) {
  return std::make_unique<RiscvWriter>(layout, std::move(allocation), thread);
}

}  // namespace jmm::litmus
