// x86 in herd's two spellings: X86 puts the destination first, and X86_64 last, as AT&T does.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "frontend/litmus/processor.hpp"

namespace jmm::litmus {
namespace {

/// In the order of herd7's states, each by its names for 8, 4, 2 and 1 bytes.
constexpr std::array<std::array<std::string_view, 4>, 16> kRegisters{{
    {"rax", "eax", "ax", "al"},
    {"rbx", "ebx", "bx", "bl"},
    {"rcx", "ecx", "cx", "cl"},
    {"rdx", "edx", "dx", "dl"},
    {"rsi", "esi", "si", "sil"},
    {"rdi", "edi", "di", "dil"},
    {"rbp", "ebp", "bp", "bpl"},
    {"rsp", "esp", "sp", "spl"},
    {"r8", "r8d", "r8w", "r8b"},
    {"r9", "r9d", "r9w", "r9b"},
    {"r10", "r10d", "r10w", "r10b"},
    {"r11", "r11d", "r11w", "r11b"},
    {"r12", "r12d", "r12w", "r12b"},
    {"r13", "r13d", "r13w", "r13b"},
    {"r14", "r14d", "r14w", "r14b"},
    {"r15", "r15d", "r15w", "r15b"},
}};
constexpr std::size_t kRegisters32 = 8;

std::optional<MachineRegister> findRegister64(std::string_view name) {
  if (name.starts_with('%')) name.remove_prefix(1);
  for (std::size_t number = 0; number < kRegisters.size(); ++number) {
    for (std::size_t size = 0; size < 4; ++size) {
      if (kRegisters[number][size] == name) return MachineRegister{number, 8 >> size};
    }
  }
  return std::nullopt;
}

std::optional<MachineRegister> findRegister32(std::string_view name) {
  const auto found = findRegister64(name);
  return found && found->bytes == 4 && found->number < kRegisters32 ? found : std::nullopt;
}

std::string nameRegister64(std::size_t number) { return std::string(kRegisters.at(number)[0]); }

std::string nameRegister32(std::size_t number) {
  std::string name(kRegisters.at(number)[1]);
  for (char& c : name) c = static_cast<char>(c - 'a' + 'A');
  return name;
}

bool isBranch(const Statement& statement) { return statement.name.starts_with('j'); }

struct Mnemonic {
  std::string_view name;
  std::size_t arguments;
  Op op;
};

constexpr std::array<Mnemonic, 15> kMnemonics{{
    {"mov", 2, Op::Copy},
    {"xchg", 2, Op::Copy},
    {"cmpxchg", 2, Op::Copy},
    {"xadd", 2, Op::Add},
    {"add", 2, Op::Add},
    {"sub", 2, Op::Sub},
    {"and", 2, Op::And},
    {"or", 2, Op::Or},
    {"xor", 2, Op::Xor},
    {"inc", 1, Op::Add},
    {"dec", 1, Op::Sub},
    {"cmp", 2, Op::Sub},
    {"test", 2, Op::And},
    {"shl", 2, Op::Shl},
    {"shr", 2, Op::Ushr},
}};

class X86Instruction {
 public:
  X86Instruction(const Statement& statement, Processor& processor)
      : statement_(statement), out_(processor), wide_(processor.architecture() == Architecture::X86_64) {}

  void execute() {
    const std::string& name = statement_.name;
    if (const Mnemonic* mnemonic = findMnemonic()) return executeOperation(*mnemonic);
    if (statement_.locked) refuse();
    if (name == "nop" || name == "nopl" || name == "nopw" || name == "pause" || name == "endbr64") return;
    if (statement_.arguments.empty()) {
      if (name == "mfence") return out_.add(Fence{FenceKind::Mfence});
      if (name == "lfence") return out_.add(Fence{FenceKind::Lfence});
      if (name == "sfence") return out_.add(Fence{FenceKind::Sfence});
    }
    if (isBranch(statement_) && statement_.arguments.size() == 1) {
      if (name == "jmp") return out_.branchAlways(statement_.arguments[0]);
      return out_.branch(statement_.arguments[0], condition(std::string_view(name).substr(1)));
    }
    unsupported(statement_.span, fmt::format("this '{}' instruction", name));
  }

 private:
  /// A register, a place in memory, or else a number.
  struct Place {
    std::optional<MachineRegister> machineRegister;
    std::optional<Operand> pointer;
    Value number = 0;
  };

  [[noreturn]] void refuse() const {
    unsupported(statement_.span,
                fmt::format("this form of '{}{}'", statement_.locked ? "lock " : "", statement_.name));
  }

  /// Also takes the size from a suffix.
  const Mnemonic* findMnemonic() {
    const std::string_view name = statement_.name;
    for (const Mnemonic& mnemonic : kMnemonics) {
      if (name == mnemonic.name) return &mnemonic;
      if (name.size() != mnemonic.name.size() + 1 || !name.starts_with(mnemonic.name)) continue;
      if (const std::size_t size = std::string_view("bwlq").find(name.back());
          size != std::string_view::npos) {
        bytes_ = 1 << size;
        return &mnemonic;
      }
    }
    return nullptr;
  }

  Operand condition(std::string_view code) {
    if (code.starts_with('n') && !code.starts_with("nn")) return out_.negation(condition(code.substr(1)));
    const auto orZero = [&](Flag flag) {
      return out_.compute(Op::Or, Type::Int, out_.flag(flag), out_.flag(Flag::Zero));
    };
    if (code == "e" || code == "z") return out_.flag(Flag::Zero);
    if (code == "s") return out_.flag(Flag::Negative);
    if (code == "b" || code == "c") return out_.flag(Flag::Carry);
    if (code == "l" || code == "lt") return out_.flag(Flag::Less);
    if (code == "le") return orZero(Flag::Less);
    if (code == "be") return orZero(Flag::Carry);
    if (code == "g" || code == "gt") return condition("nle");
    if (code == "ge") return condition("nl");
    if (code == "a") return condition("nbe");
    if (code == "ae") return condition("nb");
    refuse();
  }

  /// A register's value, or a variable's address.
  Operand addressPart(const Argument& argument) {
    if (argument.size() != 1 || argument[0].kind != Part::Kind::Word) refuse();
    const Part& part = argument[0];
    if (const auto base = out_.findRegister(part.word)) return out_.read({base->number, 8});
    if (part.word.starts_with('%')) unsupported(part.span, fmt::format("the register '{}'", part.word));
    return Variables::addressOf(out_.variables().find(part.word, part.span));
  }

  /// EAX, $1, [x], (%rax) or 8(%rax,%rbx,4).
  Place placeOf(const Argument& argument) {
    const Part& last = argument.back();
    if (argument.size() == 1 && last.kind == Part::Kind::Number)
      return {std::nullopt, std::nullopt, last.number};
    if (argument.size() == 1 && last.kind == Part::Kind::Word) {
      if (const auto found = out_.findRegister(last.word)) return {found};
      unsupported(last.span, fmt::format("'{}' as a register", last.word));
    }
    const bool displaced = argument.size() == 2 && argument[0].kind == Part::Kind::Number;
    if ((argument.size() != 1 && !displaced) || last.inner.empty() || last.inner.size() > 3) refuse();
    Operand pointer = addressPart(last.inner[0]);
    if (displaced) pointer = out_.compute(Op::Add, Type::Long, pointer, argument[0].number);
    if (last.inner.size() > 1) {
      if (last.inner.size() == 3 && last.inner[2][0].kind != Part::Kind::Number) refuse();
      const Value scale = last.inner.size() == 3 ? last.inner[2][0].number : 1;
      pointer = out_.compute(Op::Add, Type::Long, pointer,
                             out_.compute(Op::Mul, Type::Long, addressPart(last.inner[1]), scale));
    }
    return {std::nullopt, pointer};
  }

  [[nodiscard]] Type type() const { return typeOfSize(bytes_); }
  /// Arithmetic on fewer than 4 bytes is done on an Int and cut down.
  [[nodiscard]] Type workingType() const { return std::max(type(), Type::Int); }

  Operand compute(Op op, Operand left, Operand right) {
    if (op == Op::Ushr) left = out_.zeroExtend(left, type(), workingType());
    return out_.convert(out_.compute(op, workingType(), left, right), workingType(), type());
  }

  Operand get(const Place& place) {
    if (place.machineRegister) {
      return out_.convert(out_.read({place.machineRegister->number, std::max(bytes_, 4)}), workingType(),
                          type());
    }
    if (!place.pointer) return wrap(type(), place.number);
    const Register loaded = out_.fresh();
    out_.add(Load{loaded, rawAddress(*place.pointer, bytes_)});
    return loaded;
  }

  /// What a register holds after `value` is written to it: writing 1 or 2 bytes keeps the others.
  Operand whole(std::size_t number, Operand value) {
    const Operand extended = out_.zeroExtend(value, type(), Type::Long);
    if (bytes_ >= 4) return extended;
    return out_.compute(Op::Or, Type::Long, extended,
                        out_.compute(Op::And, Type::Long, out_.read({number, 8}), ~lowBytes(-1, bytes_)));
  }

  void set(const Place& place, Operand value) {
    if (place.pointer) return out_.add(Store{rawAddress(*place.pointer, bytes_), value});
    if (!place.machineRegister) refuse();
    const std::size_t number = place.machineRegister->number;
    bytes_ >= 4 ? out_.write({number, bytes_}, value) : out_.write({number, 8}, whole(number, value));
  }

  Register update(const Place& place, Op op, Operand value, std::optional<Operand> expected = std::nullopt) {
    const Register old = out_.fresh();
    out_.add(
        Update{old, rawAddress(place.pointer.value(), bytes_), op, type(), value, expected, Mode::Plain});
    return old;
  }

  void executeOperation(const Mnemonic& mnemonic) {
    const std::string_view name = mnemonic.name;
    if (statement_.arguments.size() != mnemonic.arguments) refuse();
    Place target = placeOf(wide_ ? statement_.arguments.back() : statement_.arguments.front());
    Place source{std::nullopt, std::nullopt, 1};
    if (mnemonic.arguments == 2)
      source = placeOf(wide_ ? statement_.arguments.front() : statement_.arguments.back());
    // herd writes the place in memory of these two on either side.
    if ((name == "xchg" || name == "cmpxchg") && source.pointer) std::swap(target, source);
    const auto sizing = target.machineRegister ? target.machineRegister : source.machineRegister;
    if (bytes_ == 0) bytes_ = sizing ? sizing->bytes : 4;
    const bool compares = name == "cmp" || name == "test";
    const bool shifts = name.starts_with("sh");
    if ((target.pointer && source.pointer) || (!wide_ && bytes_ == 8)) refuse();
    if (statement_.locked && (!target.pointer || name == "mov" || compares || shifts)) refuse();

    const Operand value = get(source);
    if (name == "mov") return set(target, value);
    if (name == "cmpxchg") return compareAndExchange(target, value);
    const bool atomic = statement_.locked || (name == "xchg" && target.pointer);
    const Operand old = !atomic                  ? get(target)
                        : mnemonic.op == Op::Sub ? update(target, Op::Add, compute(Op::Sub, Value{0}, value))
                                                 : update(target, mnemonic.op, value);
    const Operand result = name == "xchg" ? value : compute(mnemonic.op, old, value);
    if (name[0] == 'x' && name != "xor") set(source, old);
    if (!atomic && !compares) set(target, result);
    if (name == "xchg") return;
    const Operand carry = mnemonic.arguments == 1 ? out_.flag(Flag::Carry) : Value{0};
    out_.setFlags(mnemonic.op, workingType(), old, value, result);
    if (mnemonic.arguments == 1) out_.setFlag(Flag::Carry, carry);
  }

  void compareAndExchange(const Place& target, Operand value) {
    const Place accumulator{MachineRegister{0, bytes_}};
    const Operand expected = get(accumulator);
    const Operand old = statement_.locked ? update(target, Op::Copy, value, expected) : get(target);
    out_.setFlags(Op::Sub, workingType(), expected, old, compute(Op::Sub, expected, old));
    const Operand equal = out_.flag(Flag::Zero);
    if (!statement_.locked && target.pointer) {
      const LabelId skip = out_.freshLabel();
      out_.add(Jump{skip, equal, true});
      set(target, value);
      out_.add(Label{skip});
    } else if (!statement_.locked) {
      set(target, out_.select(equal, value, old));
    }
    const Operand before = out_.read({0, 8});
    out_.write({0, 8}, out_.select(equal, before, whole(0, old)));
  }

  const Statement& statement_;
  Processor& out_;
  bool wide_;
  int bytes_ = 0;
};

void execute(const Statement& statement, Processor& processor) {
  X86Instruction(statement, processor).execute();
}

}  // namespace

const InstructionSet& x86Instructions(Architecture architecture) {
  static constexpr InstructionSet kNarrow{kRegisters32,   std::nullopt, findRegister32,
                                          nameRegister32, isBranch,     execute};
  static constexpr InstructionSet kWide{kRegisters.size(), std::nullopt, findRegister64,
                                        nameRegister64,    isBranch,     execute};
  return architecture == Architecture::X86 ? kNarrow : kWide;
}

}  // namespace jmm::litmus
