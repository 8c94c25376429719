#include "checker/vm/verifier.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using classfile::Tag;

/// The types that an instruction pops, deepest first, and the one that it pushes. 'I' is any number of one
/// slot.
struct Signature {
  std::string takes;
  char gives = 'V';
};

/// For arithmetic, which the JVM numbers in groups of int, long, float and double.
Signature signatureOfArithmetic(Op op) {
  const char type = static_cast<int>(op) % 2 == 0 ? 'I' : 'J';
  if (op >= Op::INeg && op <= Op::DNeg) return {{type}, type};
  if (op >= Op::IShl && op <= Op::LUshr) return {{type, 'I'}, type};
  if (op < Op::Increment) return {{type, type}, type};
  if (op >= Op::LCmp) return {op == Op::FCmpL || op == Op::FCmpG ? "II" : "JJ", 'I'};
  const auto conversion = static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::I2L);
  return {{"IIIJJJIIIJJJIII"[conversion]}, "JIJIIJIJJIJIIII"[conversion]};
}

class Verifier {
 public:
  Verifier(const classfile::ClassFile& file, const classfile::Member& method, Code& code)
      : file_(file), method_(method), code_(code), locals_(code.source.maxLocals) {}

  void run() {
    constexpr std::size_t kMaxWork = std::size_t{1} << 26;
    code_.width = locals_ + code_.source.maxStack;
    const std::size_t area = (code_.width + code_.source.handlers.size()) * code_.instructions.size();
    if (code_.width > 0xFFFF || area > kMaxWork) throw Unsupported{"a method of this size"};
    code_.kinds.resize(code_.width * code_.instructions.size());
    if ((method_.access & classfile::kStatic) == 0) push('L');
    for (const std::string_view parameter : classfile::parametersOf(method_.descriptor)) push(parameter[0]);
    if (state_.size() > locals_) reject("its parameters do not fit its locals");
    state_.resize(locals_);
    flowTo(0, state_);
    while (!open_.empty()) {
      const std::size_t index = open_.back();
      open_.pop_back();
      visit(index);
    }
  }

 private:
  [[noreturn]] void reject(std::string_view why) const {
    file_.reject(fmt::format("in {}, {}", method_.name, why));
  }

  static SlotKind kindOf(char type) { return isReference(type) ? SlotKind::Reference : SlotKind::Number; }

  void push(char type) {
    if (type != 'V') state_.push_back(kindOf(type));
    if (isWide(type)) state_.push_back(SlotKind::Unusable);
  }

  void pop(char type) {
    if (state_.size() < locals_ + slotsOf(type)) reject("the stack runs empty");
    const std::size_t first = state_.size() - slotsOf(type);
    if (state_[first] != kindOf(type)) reject("an operand is of the wrong type");
    state_.resize(first);
  }

  void flowTo(std::size_t index, const std::vector<SlotKind>& state) {
    if (index >= code_.instructions.size()) reject("the code runs past its end");
    if (state.size() > code_.width) reject("the stack overflows");
    SlotKind* known = code_.kinds.data() + index * code_.width;
    bool changed = !std::exchange(code_.facts[index].reachable, true);
    if (changed) {
      code_.instructions[index].top = static_cast<std::uint16_t>(state.size());
      std::ranges::copy(state, known);
    }
    if (code_.instructions[index].top != state.size()) reject("two paths meet with different stacks");
    for (std::size_t slot = 0; slot < state.size(); ++slot) {
      if (known[slot] == state[slot] || known[slot] == SlotKind::Unusable) continue;
      known[slot] = SlotKind::Unusable;
      changed = true;
    }
    if (changed) open_.push_back(index);
  }

  [[nodiscard]] char typeOfConstant(const Instruction& one, std::uint8_t opcode) const {
    if (one.op == Op::Constant && one.operand == 0) return "VLIIIIIIIJJIIIJJII"[opcode];
    const Tag tag = file_.constant(one.operand).tag;
    if (tag == Tag::Dynamic) return file_.reference(one.operand).descriptor[0];
    return tag == Tag::Long || tag == Tag::Double ? 'J' : one.op == Op::Constant ? 'I' : 'L';
  }

  [[nodiscard]] Signature signatureOfMember(const Instruction& one) const {
    const Tag tag = file_.constant(one.operand).tag;
    const bool fits = one.op <= Op::PutField        ? tag == Tag::Field
                      : one.op == Op::InvokeDynamic ? tag == Tag::InvokeDynamic
                                                    : tag == Tag::Method || tag == Tag::InterfaceMethod;
    if (!fits) reject("an instruction names a constant of the wrong kind");
    const std::string_view descriptor = file_.reference(one.operand).descriptor;
    switch (one.op) {
      case Op::GetStatic: return {"", descriptor[0]};
      case Op::PutStatic: return {{descriptor[0]}};
      case Op::GetField: return {"L", descriptor[0]};
      case Op::PutField: return {{'L', descriptor[0]}};
      default: break;
    }
    Signature signature{one.op == Op::InvokeStatic || one.op == Op::InvokeDynamic ? "" : "L",
                        classfile::resultOf(descriptor)[0]};
    for (const std::string_view parameter : classfile::parametersOf(descriptor))
      signature.takes += parameter[0];
    return signature;
  }

  [[nodiscard]] Signature signatureOf(const Instruction& one, std::uint8_t opcode) const {
    const Op op = one.op;
    const auto element = [&](Op first) { return "IJIJLIII"[opcode - static_cast<int>(first)]; };
    if (isElementLoad(op)) return {"LI", element(Op::IntElement)};
    if (isElementStore(op)) return {{'L', 'I', element(Op::SetIntElement)}};
    if (op >= Op::IAdd && op <= Op::DCmpG) return signatureOfArithmetic(op);
    if (op >= Op::IfEq && op <= Op::IfNotSame) return {op <= Op::IfLe ? "I" : op < Op::IfSame ? "II" : "LL"};
    if (op >= Op::GetStatic && op <= Op::InvokeDynamic) return signatureOfMember(one);
    const char result = classfile::resultOf(method_.descriptor)[0];
    if ((op == Op::Return && result != 'V') || (op == Op::ReturnValue && result == 'V'))
      reject("a return is wrong");
    switch (op) {
      case Op::Constant:
      case Op::Ldc: return {"", typeOfConstant(one, opcode)};
      case Op::Switch: return {"I"};
      case Op::ReturnValue: return {{result}};
      case Op::New: return {"", 'L'};
      case Op::NewPrimitiveArray:
      case Op::NewArray: return {"I", 'L'};
      case Op::NewArrays: return {std::string(one.constant, 'I'), 'L'};
      case Op::ArrayLength:
      case Op::InstanceOf: return {"L", 'I'};
      case Op::CheckCast: return {"L", 'L'};
      case Op::Nop:
      case Op::Goto:
      case Op::Return: return {};
      default: return {"L"};
    }
  }

  /// Returns the slots that it pops.
  std::size_t moveLocal(const Instruction& one, std::uint8_t opcode) {
    const int form = opcode - static_cast<int>(one.op == Op::Load ? Op::Load : Op::Store);
    const char type = one.op == Op::Increment ? 'I' : "IJIJL"[form < 5 ? form : (form - 5) / 4];
    const auto local = static_cast<std::size_t>(one.operand);
    if (local + slotsOf(type) > locals_) reject("a local is out of range");
    if (one.op == Op::Store || one.op == Op::StoreWide) {
      pop(type);
      state_[local] = kindOf(type);
      if (isWide(type)) state_[local + 1] = SlotKind::Unusable;
      return slotsOf(type);
    }
    if (state_[local] != kindOf(type)) reject("a local is of the wrong type");
    if (one.op == Op::Load) push(type);
    return 0;
  }

  std::size_t apply(const Instruction& one, std::uint8_t opcode) {
    if (one.op == Op::Load || one.op == Op::Store || one.op == Op::StoreWide || one.op == Op::Increment) {
      return moveLocal(one, opcode);
    }
    if (isShuffle(one.op)) {
      const Shuffle shuffle = shuffleOf(one.op);
      if (state_.size() < locals_ + shuffle.pops) reject("the stack runs empty");
      const std::size_t first = state_.size() - shuffle.pops;
      for (const char digit : shuffle.pushes) state_.push_back(state_[first + digit - '0']);
      state_.erase(state_.begin() + std::ptrdiff_t(first),
                   state_.begin() + std::ptrdiff_t(first + shuffle.pops));
      return shuffle.pops;
    }
    const Signature signature = signatureOf(one, opcode);
    std::for_each(signature.takes.rbegin(), signature.takes.rend(), [&](char type) { pop(type); });
    const std::size_t pops = one.top - state_.size();
    push(signature.gives);
    return pops;
  }

  void visit(std::size_t index) {
    const auto before = code_.kindsAt(index);
    for (const classfile::Handler& handler : code_.source.handlers) {
      if (index < handler.start || index >= handler.end) continue;
      state_.assign(before.begin(), before.begin() + static_cast<std::ptrdiff_t>(locals_));
      push('L');
      flowTo(handler.target, state_);
    }
    state_.assign(before.begin(), before.end());
    Code::Facts& facts = code_.facts[index];
    facts.pops = static_cast<std::uint16_t>(apply(code_.instructions[index], facts.opcode));
    facts.pushes = static_cast<std::uint8_t>(state_.size() + facts.pops - before.size());
    code_.forEachSuccessor(index, [&](std::size_t next) { flowTo(next, state_); });
  }

  const classfile::ClassFile& file_;
  const classfile::Member& method_;
  Code& code_;
  std::size_t locals_;
  std::vector<SlotKind> state_;
  std::vector<std::size_t> open_;
};

}  // namespace

void verify(const classfile::ClassFile& file, const classfile::Member& method, Code& code) {
  Verifier(file, method, code).run();
}

}  // namespace jmm::vm
