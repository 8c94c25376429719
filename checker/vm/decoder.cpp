// From the bytes of a Code attribute to instructions of one size.

#include <algorithm>
#include <array>

#include "checker/vm/code.hpp"
#include "checker/vm/verifier.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

using classfile::Tag;

// Opcodes that Op has no name for.
enum Opcode : std::uint8_t {
  kIntMinusOne = 2,
  kLongZero = 9,
  kFloatZero = 11,
  kDoubleZero = 14,
  kBytePush = 16,
  kShortPush,
  kLdc,
  kLdcWide,
  kLdcLong,
  kLoad,
  kShortLoad = 26,
  kStore = 54,
  kShortStore = 59,
  kTableSwitch = 170,
  kLookupSwitch,
  kWide = 196,
  kGotoWide = 200,
  kJsrWide,
};

class Decoder {
 public:
  Decoder(const classfile::ClassFile& file, Code& code)
      : file_(file), code_(code), bytes_(code.source.bytecode) {}

  void run() {
    places_.assign(bytes_.size() + 1, -1);
    while (at_ < bytes_.size()) {
      start_ = at_;
      places_[at_] = static_cast<std::int32_t>(code_.instructions.size());
      auto opcode = static_cast<std::uint8_t>(read(1));
      const bool wide = opcode == kWide;
      if (wide) opcode = static_cast<std::uint8_t>(read(1));
      code_.instructions.push_back(next(opcode, wide ? 2 : 1));
      code_.facts.push_back({static_cast<std::uint16_t>(start_), 0, 0, opcode});
    }
    places_.back() = static_cast<std::int32_t>(code_.instructions.size());
    resolveTargets();
  }

 private:
  std::uint32_t read(std::size_t width) {
    if (width > bytes_.size() - at_) file_.reject("a method ends within an instruction");
    std::uint32_t value = 0;
    for (; width > 0; --width) value = value << 8 | static_cast<std::uint8_t>(bytes_[at_++]);
    return value;
  }
  std::int32_t readSigned(std::size_t width) {
    const auto spare = static_cast<int>(32 - 8 * width);
    return static_cast<std::int32_t>(read(width) << spare) >> spare;
  }
  std::int32_t readTarget(std::size_t width) {
    const std::int64_t target = static_cast<std::int64_t>(start_) + readSigned(width);
    if (target < 0 || target >= std::ssize(bytes_)) file_.reject("a branch leaves its method");
    return static_cast<std::int32_t>(target);
  }

  static Instruction make(Op op, std::int32_t operand = 0, Slot constant = 0) {
    Instruction made{op, false, 0, operand};
    made.constant = constant;
    return made;
  }

  Instruction constant(std::uint8_t opcode) {
    if (opcode < kLongZero)
      return make(Op::Constant, 0, opcode < kIntMinusOne ? 0 : opcode - kIntMinusOne - 1);
    if (opcode < kFloatZero) return make(Op::Constant, 0, opcode - kLongZero);
    if (opcode < kDoubleZero) return make(Op::Constant, 0, bitsOf(static_cast<float>(opcode - kFloatZero)));
    if (opcode < kBytePush) return make(Op::Constant, 0, bitsOf(static_cast<double>(opcode - kDoubleZero)));
    if (opcode < kLdc) return make(Op::Constant, 0, readSigned(opcode == kBytePush ? 1 : 2));
    const auto index = static_cast<std::int32_t>(read(opcode == kLdc ? 1 : 2));
    const classfile::Constant& entry = file_.constant(index);
    const bool isNumber = entry.tag >= Tag::Integer && entry.tag <= Tag::Double;
    return make(isNumber ? Op::Constant : Op::Ldc, index, entry.bits);
  }

  Instruction cases(bool isTable) {
    at_ = std::min((at_ + 3) / 4 * 4, bytes_.size());
    Cases made{{}, readTarget(4)};
    const std::int64_t first = isTable ? readSigned(4) : 1;
    for (std::int64_t key = first, last = readSigned(4); key <= last; ++key) {
      const std::int32_t match = isTable ? static_cast<std::int32_t>(key) : readSigned(4);
      made.distances.emplace_back(match, readTarget(4));
    }
    std::ranges::sort(made.distances);
    code_.switches.push_back(std::move(made));
    return make(Op::Switch, static_cast<std::int32_t>(code_.switches.size() - 1));
  }

  Instruction next(std::uint8_t opcode, std::size_t width) {
    const auto op = static_cast<Op>(opcode);
    const auto index = [&](std::size_t bytes) { return static_cast<std::int32_t>(read(bytes)); };
    if (op == Op::Nop) return {};
    if (opcode < kLoad) return constant(opcode);
    if (opcode < kShortLoad) return make(Op::Load, index(width));
    if (op < Op::IntElement) return make(Op::Load, (opcode - kShortLoad) % 4);
    if (opcode >= kStore && op < Op::SetIntElement) {
      const int type = opcode < kShortStore ? opcode - kStore : (opcode - kShortStore) / 4;
      return make(type % 2 == 1 ? Op::StoreWide : Op::Store,
                  opcode < kShortStore ? index(width) : (opcode - kShortStore) % 4);
    }
    if (op == Op::Jsr || op == Op::Ret || opcode == kJsrWide) {
      throw Unsupported{"a subroutine (jsr), which only compilers before Java 6 emit,"};
    }
    if (opcode > kJsrWide || opcode == kWide) file_.reject("an instruction is of no known kind");
    if (opcode == kGotoWide) return make(Op::Goto, readTarget(4));
    if (Code::isBranch(op)) return make(op, readTarget(2));
    if (opcode == kTableSwitch || opcode == kLookupSwitch) return cases(opcode == kTableSwitch);
    if (op >= Op::ReturnValue && op < Op::Return) return make(Op::ReturnValue);
    if (op == Op::NewPrimitiveArray) return make(op, index(1));
    Instruction made = make(op);
    if (op == Op::Increment) {
      made.operand = index(width);
      made.constant = readSigned(width);
    } else if ((op >= Op::GetStatic && op <= Op::NewArray) || op == Op::CheckCast || op == Op::InstanceOf ||
               op == Op::NewArrays) {
      made.operand = index(2);
      made.constant = read(op == Op::NewArrays                                    ? 1
                           : op == Op::InvokeInterface || op == Op::InvokeDynamic ? 2
                                                                                  : 0);
    }
    return made;
  }

  [[nodiscard]] std::int32_t placeOf(std::size_t offset) const {
    if (offset >= places_.size() || places_[offset] < 0) file_.reject("a jump lands within an instruction");
    return places_[offset];
  }

  void resolveTargets() {
    for (std::int32_t i = 0; i < std::ssize(code_.instructions); ++i) {
      Instruction& one = code_.instructions[i];
      if (Code::isBranch(one.op)) one.operand = placeOf(one.operand) - i;
      if (one.op != Op::Switch) continue;
      Cases& table = code_.switches[one.operand];
      table.otherwise = placeOf(table.otherwise) - i;
      for (auto& entry : table.distances) entry.second = placeOf(entry.second) - i;
    }
    for (classfile::Handler& handler : code_.source.handlers) {
      for (std::uint16_t* offset : {&handler.start, &handler.end, &handler.target}) {
        *offset = static_cast<std::uint16_t>(placeOf(*offset));
      }
    }
  }

  const classfile::ClassFile& file_;
  Code& code_;
  std::string_view bytes_;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
  std::vector<std::int32_t> places_;  ///< By offset: the instruction that starts there.
};

}  // namespace

Shuffle shuffleOf(Op op) {
  static constexpr std::array<Shuffle, 9> kShuffles{{{1, ""},
                                                     {2, ""},
                                                     {1, "00"},
                                                     {2, "101"},
                                                     {3, "2012"},
                                                     {2, "0101"},
                                                     {3, "12012"},
                                                     {4, "230123"},
                                                     {2, "10"}}};
  return kShuffles.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::Pop));
}

std::uint16_t slotsOfParameters(std::string_view descriptor) {
  int slots = 0;
  for (std::size_t at = 1; descriptor[at] != ')'; ++at) {
    slots += slotsOf(descriptor[at]);
    while (descriptor[at] == '[') ++at;
    if (descriptor[at] == 'L') at = descriptor.find(';', at);
  }
  return static_cast<std::uint16_t>(slots);
}

int Code::lineAt(std::size_t index) const {
  const auto after =
      std::ranges::upper_bound(source.lines, facts[index].offset, {}, &classfile::LineStart::offset);
  return after == source.lines.begin() ? 0 : std::prev(after)->line;
}

Code decode(const classfile::ClassFile& file, const classfile::Member& method) {
  auto source = file.code(method);
  if (!source) file.reject("a method has no code");
  Code code{std::move(*source)};
  Decoder(file, code).run();
  verify(file, method, code);
  const auto replacesFirst = [](const Instruction& one) {
    return (one.op == Op::Store || one.op == Op::StoreWide) && one.operand == 0;
  };
  code.keepsFirstReference = code.source.maxLocals > 0 && code.kinds[0] == SlotKind::Reference &&
                             std::ranges::none_of(code.instructions, replacesFirst);
  return code;
}

}  // namespace jmm::vm
