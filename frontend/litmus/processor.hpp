#pragma once

// One thread of a litmus test, executed symbolically: the machine's registers hold Operands, and control
// flow becomes forward jumps, with each loop unrolled into rounds.

#include <map>
#include <string>
#include <vector>

#include "frontend/litmus/emitter.hpp"
#include "frontend/litmus/variables.hpp"

namespace jmm::litmus {

struct MachineRegister {
  std::size_t number = 0;
  int bytes = 8;
};

/// Condition flags. Less is the signed comparison: negative differs from overflow. POWER has Greater in
/// place of a carry.
enum class Flag : std::uint8_t { Zero, Negative, Carry, Less, Greater = Carry };

/// An access whose Address still holds a byte address; see pointers.hpp.
Address rawAddress(Operand pointer, int bytes);

class Processor;

/// What differs between the architectures.
struct InstructionSet {
  std::size_t registerCount;
  /// Reads as 0 and ignores writes, if there is such a register.
  std::optional<std::size_t> zeroRegister;
  /// `name` is in lower case.
  std::optional<MachineRegister> (*findRegister)(std::string_view name);
  /// As herd7 prints it in a state.
  std::string (*nameRegister)(std::size_t number);
  bool (*isBranch)(const Statement& statement);
  void (*execute)(const Statement& statement, Processor& processor);
};

const InstructionSet& instructionSetOf(Architecture architecture);
const InstructionSet& aarch64Instructions();
const InstructionSet& riscvInstructions();
const InstructionSet& powerInstructions();
const InstructionSet& x86Instructions(Architecture architecture);

class Processor : public Emitter {
 public:
  Processor(const Syntax& syntax, std::size_t thread, Variables& variables, Program& program,
            const Bounds& bounds);

  /// Sets the initial registers and translates the thread.
  void run();

  /// A register of the machine, or one that the test names itself, such as %x0.
  std::optional<MachineRegister> findRegister(std::string_view name);
  /// An Int, or a Long for 8 bytes.
  Operand read(MachineRegister source);
  /// Takes what `read` gives. Writing 4 bytes clears the upper half.
  void write(MachineRegister target, Operand value);
  /// The same for 8 bytes whose lower half is at hand as an Int.
  void writeBoth(MachineRegister target, Operand whole, Operand half);
  Operand flag(Flag which) { return readSlot(index(which)); }
  void setFlag(Flag which, Operand truth) { writeSlot(index(which), truth); }
  /// Sets all flags for `result = left op right`. After a Sub, Carry is the borrow.
  void setFlags(Op op, Type type, Operand left, Operand right, Operand result);

  /// `label` is the argument that names the target.
  void branch(const Argument& label, Operand condition, bool ifZero = false);
  void branchAlways(const Argument& label) { jump(edgesTo(label), Value{1}, false); }
  void leave() { jump(arrivals_.back(), Value{1}, false); }
  LabelId freshLabel() { return static_cast<LabelId>(labelCount_++); }

  Variables& variables() { return variables_; }
  [[nodiscard]] Architecture architecture() const { return syntax_.architecture; }

 private:
  /// The flags, then each register as a Long and as an Int.
  using State = std::vector<Operand>;

  /// A Jump whose Label is still to come.
  struct Edge {
    std::size_t jump;
    State state;
  };

  struct Loop {
    std::size_t head;
    std::vector<Edge> repeats;
    /// The slots that the round sets before it reads them or branches: their old values are dead.
    std::vector<bool> overwritten;
    std::vector<bool> read;
    bool straight = true;
    bool stores = false;
    bool testsConstant = false;
    bool testsLoaded = false;
  };

  void setInitialRegisters();
  void findLoops();
  std::size_t targetOf(const Argument& label) const;
  std::vector<Edge>& edgesTo(const Argument& label);
  Operand readSlot(std::size_t slot);
  void writeSlot(std::size_t slot, Operand value);

  void translate(std::size_t from, std::size_t to);
  void unroll(std::size_t head, std::size_t end);
  Operand compareWith(const State& start, const Loop& loop);
  void jump(std::vector<Edge>& edges, Operand condition, bool ifZero);
  void arrive(std::vector<Edge>& edges);
  void insertCopies();

  const Syntax& syntax_;
  const InstructionSet& instructions_;
  std::size_t thread_;
  const std::vector<Statement>& statements_;
  Variables& variables_;
  Code& code_;
  const Bounds& bounds_;

  std::vector<std::string> symbolicRegisters_;
  std::map<std::string_view, std::size_t> labels_;
  std::map<std::size_t, std::size_t> loopEnds_;  ///< From a loop's first statement to past its last.
  std::vector<std::vector<Edge>> arrivals_;      ///< By statement; the last is the thread's end.
  std::vector<Loop> loops_;                      ///< Those that are open, outermost first.
  /// Where paths join, each brings its values in copies that go just before its Jump.
  std::vector<std::pair<std::size_t, Compute>> copies_;
  State state_;
  std::size_t current_ = 0;
  std::size_t steps_ = 0;
  std::uint32_t labelCount_ = 0;
  bool reachable_ = true;
};

}  // namespace jmm::litmus
