#include "frontend/litmus/writer/flattening.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/program/mapping.hpp"
#include "frontend/litmus/emitter.hpp"
#include "frontend/litmus/syntax.hpp"
#include "frontend/litmus/writer/allocation.hpp"

namespace jmm::litmus {
namespace {

Address addressOf(CellId cell) { return {static_cast<Value>(cell), Value{0}, {cell}}; }

/// The variables by which threads are started and joined.
struct Flags {
  std::map<ThreadId, CellId> started;
  std::map<ThreadId, CellId> finished;
};

Flags addFlags(Program& program) {
  Flags flags;
  const auto add = [&](std::map<ThreadId, CellId>& into, ThreadId thread, const char* suffix) {
    if (into.emplace(thread, static_cast<CellId>(program.cells.size())).second) {
      program.cells.push_back({program.threads[index(thread)].name + suffix});
    }
  };
  for (std::size_t i = 0; i < program.threads.size(); ++i) {
    if (!program.threads[i].runsFromStart) add(flags.started, static_cast<ThreadId>(i), "_started");
    for (const Instruction& instruction : program.threads[i].code) {
      if (const auto* join = std::get_if<Join>(&instruction.action))
        add(flags.finished, join->thread, "_ended");
    }
  }
  return flags;
}

class Flattener {
 public:
  Flattener(Program& program, ThreadId thread, const Flags& flags)
      : flags_(flags),
        thread_(thread),
        target_(program.target),
        cells_(program.cells),
        code_(program.threads[index(thread)].code),
        original_(std::exchange(program.threads[index(thread)].code, {})),
        out_(program, program.threads[index(thread)].code) {
    for (const Instruction& instruction : original_) {
      if (const auto* label = std::get_if<Label>(&instruction.action))
        nextLabel_ = std::max(nextLabel_, index(label->id) + 1);
    }
    result_.status = out_.fresh();
  }

  ThreadStatus run() {
    finished_ = freshLabel();
    stopped_ = freshLabel();
    if (const auto flag = flags_.started.find(thread_); flag != flags_.started.end()) {
      result_.startFlag = flag->second;
      stopUnless(acquire(flag->second), Status::NotStarted);
    }
    for (const Instruction& instruction : original_) {
      out_.moveTo(instruction.span);
      std::visit([this](const auto& action) { translate(action); }, instruction.action);
    }
    out_.add(Label{finished_});
    if (const auto flag = flags_.finished.find(thread_); flag != flags_.finished.end()) release(flag->second);
    out_.add(Label{stopped_});
    return result_;
  }

 private:
  struct Round {
    Register changed{};
    std::set<CellId> cells;  ///< Those of the objects that it made.
    std::size_t start = 0;
  };

  LabelId freshLabel() { return static_cast<LabelId>(nextLabel_++); }

  /// Adds an access that is no instruction of the program, as the mapping has it.
  template <class Access>
  void addAs(Operation operation, Access access) {
    const Sequence& sequence = mappingFor(target_).at(operation);
    access.mode = sequence.mode;
    if constexpr (requires { access.tested; }) access.tested = sequence.tested;
    for (const FenceKind kind : sequence.before) out_.add(Fence{kind});
    add(access);
    for (const FenceKind kind : sequence.after) out_.add(Fence{kind});
  }

  void add(const Store& store) { out_.add(store); }
  void add(const Load& load) {
    out_.add(load);
    if (load.tested) branchInPlace(load.result);
  }

  /// herd7 has no twi, and does not let a branch on a stwcx. depend on its load. This orders the same.
  void branchInPlace(Register tested) {
    const LabelId next = freshLabel();
    out_.add(Jump{next, tested});
    out_.add(Label{next});
  }

  Register acquire(CellId flag) {
    const Register seen = out_.fresh();
    addAs(kAwait, Load{seen, addressOf(flag)});
    return seen;
  }

  void release(CellId flag) { addAs(kSignal, Store{addressOf(flag), Value{1}}); }

  void stop(Status status) {
    result_.mayWait |= status == Status::Waiting;
    result_.mayFail |= status == Status::Failed;
    out_.add(Compute{result_.status, Op::Copy, Type::Int, static_cast<Value>(status), Value{0}});
    out_.add(Jump{status == Status::Failed ? finished_ : stopped_});
  }

  void stopUnless(Operand condition, Status status) {
    const LabelId onward = freshLabel();
    out_.add(Jump{onward, condition});
    stop(status);
    out_.add(Label{onward});
  }

  template <class Kept>
  void translate(const Kept& action) {
    out_.add(action);
  }

  /// Tells the open rounds that they are not idle, if `changed` and the address is of older data.
  void noteChange(const Address& address, Operand changed) {
    for (auto& [id, round] : rounds_) {
      const bool matters = std::any_of(
          address.candidates.begin(), address.candidates.end(), [&, &own = round.cells](CellId cell) {
            return cells_[index(cell)].role == Cell::Role::Data && !own.contains(cell);
          });
      if (matters) out_.add(Compute{round.changed, Op::Or, Type::Int, round.changed, changed});
    }
  }

  void translate(const Allocate& allocate) {
    for (auto& [id, round] : rounds_) {
      for (std::size_t i = 0; i < allocate.count; ++i)
        round.cells.insert(static_cast<CellId>(index(allocate.first) + i));
    }
  }

  void translate(const RoundStart& start) { rounds_[start.id] = {out_.fresh(), {}, out_.size()}; }

  /// An idle round is a try that failed.
  void translate(const RoundEnd& end) {
    const Round round = std::move(rounds_.at(end.id));
    rounds_.erase(end.id);
    const bool mayChange = std::any_of(
        code_.begin() + round.start, code_.end(),
        [&](const Instruction& instruction) { return resultOf(instruction.action) == round.changed; });
    const Operand advanced = out_.negation(end.sameLocals);
    stopUnless(mayChange ? out_.compute(Op::Or, Type::Int, advanced, round.changed) : advanced,
               Status::Waiting);
  }

  void translate(const Load& load) { add(load); }

  void translate(const Store& store) {
    out_.add(store);
    noteChange(store.address, Value{1});
  }

  void translate(const Cut& /*cut*/) { stop(Status::Waiting); }
  void translate(const Fail& /*fail*/) { stop(Status::Failed); }
  void translate(const Start& start) {
    release(flags_.started.at(start.thread));
    noteChange(addressOf(flags_.started.at(start.thread)), Value{1});
  }
  void translate(const Join& join) { stopUnless(acquire(flags_.finished.at(join.thread)), Status::Waiting); }

  void translate(const Choose& choose) {
    if (!choose.spurious) unsupported(out_.span(), "writing a free choice as a litmus test");
    out_.add(Compute{choose.result, Op::Copy, Type::Int, Value{0}, Value{0}});
  }

  void translate(const Lock& lock) {
    const Register old = out_.fresh();
    // Where it succeeds a swap does what the CAS does, and herd7 has a third as many cases to try.
    add(Update{old, lock.address, Op::Copy, Type::Int, Value{1}, std::nullopt, lock.mode, lock.exclusive});
    stopUnless(out_.negation(old), Status::Waiting);
  }

  void translate(const Unlock& unlock) { out_.add(Store{unlock.address, Value{0}, unlock.mode}); }

  /// What an Update with this old value stores, in the one form of its type.
  Operand storedBy(const Update& update, Register old) {
    if (update.op == Op::Copy) return update.value;
    const Type working = std::max(update.type, Type::Int);
    const Operand value = out_.compute(update.op, working, old, update.value);
    if (update.type == Type::Char) return out_.compute(Op::ToChar, working, value);
    return update.type == Type::Byte || update.type == Type::Short ? out_.convert(value, working, update.type)
                                                                   : value;
  }

  /// An exclusive one is tried once. `update.old` must be a register that nothing else sets.
  void add(const Update& update) {
    if (!update.exclusive) return out_.add(update);
    const Register old = update.old.value();
    const LabelId done = freshLabel();
    out_.add(Load{old, update.address, readingHalf(update.mode), true});
    if (update.expected) {
      out_.add(Jump{done, out_.compute(Op::Ne, Type::Long, old, *update.expected)});
    } else {
      branchInPlace(old);
    }
    const Register failed = out_.fresh();
    out_.add(Store{update.address, storedBy(update, old), writingHalf(update.mode), failed});
    stopUnless(out_.negation(failed), Status::Waiting);
    out_.add(Label{done});
  }

  /// herd's x86 has no xadd, so arithmetic there is one round of a CAS loop.
  void translate(const Update& update) {
    const bool hasInstruction =
        update.exclusive ||
        (target_ != Target::X86 && (update.type == Type::Int || update.type == Type::Long) &&
         (update.op == Op::Add || update.op == Op::Or || update.op == Op::Xor));
    if (update.op == Op::Copy) {
      // The result may go to the register that an operand came from.
      Update exchange = update;
      exchange.old = out_.fresh();
      add(exchange);
      Operand changed = out_.compute(Op::Ne, Type::Long, *exchange.old, update.value);
      if (update.expected)
        changed = out_.compute(Op::And, Type::Int, changed,
                               out_.compute(Op::Eq, Type::Long, *exchange.old, *update.expected));
      noteChange(update.address, changed);
      if (update.old) out_.add(Compute{*update.old, Op::Copy, update.type, *exchange.old, Value{0}});
      return;
    }
    noteChange(update.address, Value{1});
    const Type working = std::max(update.type, Type::Int);
    Update own = update;
    const Register old = own.old.emplace(out_.fresh());
    if (hasInstruction) {
      add(own);
    } else {
      const Register guess = out_.fresh();
      out_.add(Load{guess, update.address});
      add(Update{old, update.address, Op::Copy, update.type, storedBy(update, guess), guess, update.mode});
      stopUnless(out_.compute(Op::Eq, isWide(working) ? Type::Long : Type::Int, old, guess), Status::Waiting);
    }
    if (update.old) out_.add(Compute{*update.old, Op::Copy, working, old, Value{0}});
  }

  const Flags& flags_;
  ThreadId thread_;
  Target target_;
  const std::vector<Cell>& cells_;
  const Code& code_;
  Code original_;
  Emitter out_;
  ThreadStatus result_;
  std::map<LabelId, Round> rounds_;
  std::size_t nextLabel_ = 0;
  LabelId finished_{};
  LabelId stopped_{};
};

}  // namespace

std::vector<ThreadStatus> flatten(Program& program) {
  const Flags flags = addFlags(program);
  std::vector<ThreadStatus> statuses;
  statuses.reserve(program.threads.size());
  for (std::size_t i = 0; i < program.threads.size(); ++i)
    statuses.push_back(Flattener(program, static_cast<ThreadId>(i), flags).run());
  return statuses;
}

}  // namespace jmm::litmus
