#pragma once

// A method's bytecode, decoded for the interpreter and checked so that it cannot leave its frame or make a
// reference out of a number. The classes of references are checked as the code runs.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "checker/vm/values.hpp"
#include "frontend/classfile/class_file.hpp"

namespace jmm::vm {

struct Class;
struct Field;
struct Method;

/// JVMS chapter 6 gives the numbers. Short forms are decoded to the general ones.
enum class Op : std::uint8_t {
  Nop = 0,
  Constant = 1,
  Ldc = 18,
  Load = 21,
  IntElement = 46,
  LongElement,
  FloatElement,
  DoubleElement,
  RefElement,
  ByteElement,
  CharElement,
  ShortElement,
  Store = 54,
  StoreWide = 55,
  SetIntElement = 79,
  SetLongElement,
  SetFloatElement,
  SetDoubleElement,
  SetRefElement,
  SetByteElement,
  SetCharElement,
  SetShortElement,
  Pop = 87,
  Pop2,
  Dup,
  DupX1,
  DupX2,
  Dup2,
  Dup2X1,
  Dup2X2,
  Swap,
  IAdd = 96,
  LAdd,
  FAdd,
  DAdd,
  ISub,
  LSub,
  FSub,
  DSub,
  IMul,
  LMul,
  FMul,
  DMul,
  IDiv,
  LDiv,
  FDiv,
  DDiv,
  IRem,
  LRem,
  FRem,
  DRem,
  INeg,
  LNeg,
  FNeg,
  DNeg,
  IShl,
  LShl,
  IShr,
  LShr,
  IUshr,
  LUshr,
  IAnd,
  LAnd,
  IOr,
  LOr,
  IXor,
  LXor,
  Increment,
  I2L = 133,
  I2F,
  I2D,
  L2I,
  L2F,
  L2D,
  F2I,
  F2L,
  F2D,
  D2I,
  D2L,
  D2F,
  I2B,
  I2C,
  I2S,
  LCmp = 148,
  FCmpL,
  FCmpG,
  DCmpL,
  DCmpG,
  IfEq = 153,
  IfNe,
  IfLt,
  IfGe,
  IfGt,
  IfLe,
  IfCmpEq,
  IfCmpNe,
  IfCmpLt,
  IfCmpGe,
  IfCmpGt,
  IfCmpLe,
  IfSame,
  IfNotSame,
  Goto,
  Jsr,
  Ret,
  Switch,
  ReturnValue = 172,
  Return = 177,
  GetStatic = 178,
  PutStatic,
  GetField,
  PutField,
  InvokeVirtual = 182,
  InvokeSpecial,
  InvokeStatic,
  InvokeInterface,
  InvokeDynamic,
  New = 187,
  NewPrimitiveArray,
  NewArray,
  ArrayLength,
  Throw,
  CheckCast,
  InstanceOf,
  MonitorEnter,
  MonitorExit,
  NewArrays = 197,
  IfNull,
  IfNotNull,
};

/// What a virtual call last ran on, and what that selected.
struct CallCache {
  const Class* receiver = nullptr;
  Method* target = nullptr;
};

struct Instruction {
  Op op = Op::Nop;
  bool linked = false;  ///< The union holds what `operand`, an index into the constant pool, names.
  /// The frame's slots in use before it runs: the locals, then the operand stack.
  std::uint16_t top = 0;
  /// A local, a pool index, or the distance to a branch's target.
  std::int32_t operand = 0;
  union {
    Slot constant = 0;
    Field* field;
    Method* method;
    Class* type;
  };
  CallCache cache;
};

struct Cases {
  std::vector<std::pair<std::int32_t, std::int32_t>> distances;  ///< Sorted by key.
  std::int32_t otherwise = 0;
};

enum class SlotKind : std::uint8_t { Unusable, Number, Reference };

struct Code {
  /// What the interpreter does not need of each instruction.
  struct Facts {
    std::uint16_t offset = 0;  ///< In the class file's bytecode.
    std::uint16_t pops = 0;
    std::uint8_t pushes = 0;
    std::uint8_t opcode = 0;
    bool reachable = false;
  };

  classfile::Code source;  ///< Its handlers count instructions, not bytes.
  std::vector<Instruction> instructions;
  std::vector<Facts> facts;
  std::vector<Cases> switches;
  std::size_t width = 0;  ///< The slots of a frame.
  std::vector<SlotKind> kinds;
  bool deadSlotsCleared = false;
  bool keepsFirstReference = false;  ///< Its first argument is a reference, and stays in its slot.

  [[nodiscard]] std::size_t indexOf(const Instruction* at) const { return at - instructions.data(); }
  /// What each slot holds before an instruction runs.
  [[nodiscard]] std::span<const SlotKind> kindsAt(std::size_t index) const {
    return std::span(kinds).subspan(index * width, instructions[index].top);
  }
  /// 0 if the class file does not say.
  [[nodiscard]] int lineAt(std::size_t index) const;
  /// Calls `each` with the instructions that can follow one that throws nothing.
  template <class Each>
  void forEachSuccessor(std::size_t index, Each each) const {
    const Instruction& at = instructions[index];
    if (at.op == Op::Switch) {
      for (const auto& one : switches[at.operand].distances) each(index + one.second);
      each(index + switches[at.operand].otherwise);
      return;
    }
    if (isBranch(at.op)) each(index + at.operand);
    if (at.op != Op::Goto && at.op != Op::Return && at.op != Op::ReturnValue && at.op != Op::Throw)
      each(index + 1);
  }

  static constexpr bool isBranch(Op op) { return (op >= Op::IfEq && op <= Op::Goto) || op >= Op::IfNull; }
};

constexpr bool isInvoke(Op op) { return op >= Op::InvokeVirtual && op <= Op::InvokeDynamic; }
constexpr bool isElementLoad(Op op) { return op >= Op::IntElement && op <= Op::ShortElement; }
constexpr bool isElementStore(Op op) { return op >= Op::SetIntElement && op <= Op::SetShortElement; }
constexpr bool isShuffle(Op op) { return op >= Op::Pop && op <= Op::Swap; }

/// For an instruction that rearranges the stack: the slots that it pops, and for each that it pushes, the
/// digit that says which of those it is, counting from the deepest.
struct Shuffle {
  std::size_t pops;
  std::string_view pushes;
};
Shuffle shuffleOf(Op op);

std::uint16_t slotsOfParameters(std::string_view descriptor);

/// Throws InputError if the code is malformed, and Unsupported for subroutines.
Code decode(const classfile::ClassFile& file, const classfile::Member& method);

/// Makes unusable each local that the method will not read again, so that it tells no states apart.
void clearDeadSlots(Code& code);

}  // namespace jmm::vm
