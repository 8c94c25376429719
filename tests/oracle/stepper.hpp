#pragma once

// What one thread does next, whatever memory it runs on. Each oracle supplies the values read.

#include <array>
#include <set>
#include <stdexcept>

#include "ast.hpp"

namespace oracle {

/// The program is too large for an oracle, and says nothing about the checker.
struct TooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using Word = std::int16_t;

// Memory is the fields, the array, `box`, and then f and g of each object.
constexpr int kBoxCell = kFields + kElements;
constexpr int kMaxObjects = 8;
constexpr int kCells = kBoxCell + 1 + 2 * kMaxObjects;
constexpr bool isFinalCell(int cell) { return cell > kBoxCell && (cell - kBoxCell) % 2 == 1; }

/// In the order in which one names an execution's end before another.
enum class End : std::uint8_t { Assertion, Exception, Hang, Deadlock, Normal };

struct ThreadState {
  Word next = 0;
  Word end = static_cast<Word>(End::Normal);  ///< Otherwise it has failed, and only releases monitors.
  std::array<Word, kIntLocals + 1> locals{};
  std::array<Word, kMonitors> entries{};  ///< How often it has entered each monitor.
};

struct Action {
  enum class Kind : std::uint8_t { Done, Read, Write, Update, Fence, Lock, Unlock, Join };

  Kind kind = Kind::Done;
  Mode mode = Mode::Plain;
  Fence fence = Fence::Full;
  Word subject = 0;  ///< The cell, monitor or thread.
  Word value = 0;    ///< Of a write, or the operand of an update.
  Word expected = 0;
  Word line = 0;
  Statement::Kind update = Statement::Kind::GetAndSet;

  /// Whether an update that finds `old` stores something, and what.
  [[nodiscard]] bool succeeds(Word old) const {
    return update <= Statement::Kind::GetAndSet || old == expected;
  }
  [[nodiscard]] Word stored(Word old) const {
    return update == Statement::Kind::GetAndAdd ? old + value : value;
  }
};

/// What a model allows: each normal outcome as its values with spaces between, and each other end by name.
using Outcomes = std::set<std::string>;

class Stepper {
 public:
  /// The program must outlive it.
  explicit Stepper(const Program& program);

  [[nodiscard]] int threadCount() const { return static_cast<int>(code_.size()); }
  [[nodiscard]] int objectCount() const { return objects_; }

  /// Runs the thread's local steps and gives the action that it has come to.
  Action advance(int thread, ThreadState& state) const;
  /// Moves past that action. A read or an update found `seen`, and an update `stored` or not.
  void complete(int thread, ThreadState& state, const Action& action, Word seen = 0,
                bool stored = false) const;

  using Threads = std::array<ThreadState, kMaxThreads>;
  using Memory = std::array<Word, kCells>;
  /// The outcome of an execution in which the threads that have not failed come to `otherwise`.
  [[nodiscard]] std::string outcome(const Threads& threads, const Memory& memory, End otherwise) const;

 private:
  struct Instruction {
    enum class Kind : std::uint8_t { Simple, Lock, Unlock, JumpUnless, Jump, StoreFinal, StorePlain };
    Kind kind;
    const Statement* statement;
    int number = 0;  ///< Where a jump goes, or the object that a constructor makes.
  };

  void compile(const Block& block, std::vector<Instruction>& code);
  [[nodiscard]] Mode modeOf(const Statement& statement) const;

  const Program& program_;
  std::vector<std::vector<Instruction>> code_;
  int objects_ = 0;
};

}  // namespace oracle
