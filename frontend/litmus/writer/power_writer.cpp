// POWER as herd7 reads it, which has comparisons and reservations for 32 bits only.

#include "frontend/litmus/writer/plain_writer.hpp"

namespace jmm::litmus {
namespace {

/// A bit that tells the sign of a difference between small numbers.
constexpr Value kSignBit = Value{1} << 30;

class PowerWriter final : public PlainWriter {
 public:
  using PlainWriter::PlainWriter;

 private:
  /// r0 stands for 0 in an address.
  [[nodiscard]] std::size_t registerCount() const override { return 31; }
  [[nodiscard]] std::string nameOf(std::size_t number) const override {
    return fmt::format("r{}", number + 1);
  }

  [[nodiscard]] std::string_view mnemonicOf(Op op) const override {
    switch (op) {
      case Op::Add: return "add";
      case Op::Sub: return "sub";
      case Op::Mul: return "mullw";
      case Op::And: return "and";
      case Op::Or: return "or";
      case Op::Xor: return "xor";
      default: return "";
    }
  }

  [[nodiscard]] bool canCompare(const ValueSet& left, const ValueSet& right) const override {
    const auto isSmall = [](const ValueSet& values) {
      return values.empty() || (values.low() > -kSignBit / 2 && values.high() < kSignBit / 2);
    };
    return isSmall(left) && isSmall(right);
  }

  /// herd7 has no shift that gives the sign, so this divides.
  void less(const std::string& target, const std::string& left, const std::string& right) override {
    const std::string bit = held(kSignBit, 'a');
    line("sub {},{},{}", target, left, right);
    line("and {0},{0},{1}", target, bit);
    line("divw {0},{0},{1}", target, bit);
  }

  void branchOn(Op op, const std::string& left, const std::string& right, bool outcome,
                const std::string& label) override {
    line("cmpw {},{}", left, right);
    line("{} {}", op == Op::Eq ? (outcome ? "beq" : "bne") : (outcome ? "blt" : "bge"), label);
  }

  void jump(const std::string& label) override { line("b {}", label); }

  void access(const Action& action, const Address& address, CellId cell) override {
    if (layout().wide) refuse("a program with 64-bit values for POWER");
    const std::string base = nameOf(preset(layout().names[index(cell)]));
    const auto zero = zeroFrom(address.object, address.offset);
    const std::string indexed = fmt::format("{},{}", zero.value_or("r0"), base);
    const auto transfer = [&](std::string_view name, const std::string& value) {
      zero ? line("{}x {},{}", name, value, indexed) : line("{} {},0({})", name, value, base);
    };
    if (const auto* load = std::get_if<Load>(&action)) {
      const std::string target = held(load->result, 'a');
      return load->exclusive ? line("lwarx {},{}", target, indexed) : transfer("lwz", target);
    }
    const auto& store = std::get<Store>(action);
    const std::string value = held(store.value, 'a');
    if (!store.exclusiveStatus) return transfer("stw", value);
    const std::string status = held(*store.exclusiveStatus, 'b');
    const std::string done = freshLabel();
    line("stwcx. {},{}", value, indexed);
    line("li {},0", status);
    line("beq {}", done);
    line("li {},1", status);
    line("{}:", done);
  }
};

}  // namespace

std::unique_ptr<ThreadWriter> makePowerWriter(const Layout& layout, Allocation allocation,
                                              std::size_t thread) {
  return std::make_unique<PowerWriter>(layout, std::move(allocation), thread);
}

}  // namespace jmm::litmus
