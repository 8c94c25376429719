// Turns a thread into a C++ function over the macros of embedded/native. No text of the user's goes
// into it: cells, registers and labels are numbers.

#include "runner/native/thread_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/program/mnemonic.hpp"
#include "core/result/errors.hpp"

namespace jmm::runner {
namespace {

std::string spell(Op op) {
  static constexpr std::array<std::string_view, index(Op::ToDouble) + 1> kNames{
      "Copy",        "Add",         "Sub",    "Mul",   "Div",    "Rem",     "And",
      "Or",          "Xor",         "Shl",    "Shr",   "Ushr",   "Min",     "Max",
      "MinUnsigned", "MaxUnsigned", "Eq",     "Ne",    "Lt",     "Le",      "LtUnsigned",
      "ToByte",      "ToShort",     "ToChar", "ToInt", "ToLong", "ToFloat", "ToDouble"};
  return fmt::format("Op::{}", kNames.at(index(op)));
}

std::string spell(Type type) {
  static constexpr std::array<std::string_view, index(Type::Reference) + 1> kNames{
      "Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double", "Reference"};
  return fmt::format("Type::{}", kNames.at(index(type)));
}

std::string computation(Op op, Type type, const std::string& left, const std::string& right) {
  return op == Op::Copy ? left : fmt::format("compute<{}, {}>({}, {})", spell(op), spell(type), left, right);
}

/// What follows an exclusive pair that stands in for an atomic instruction in this mode.
std::string_view tailOf(Mode mode) { return mode == Mode::Volatile ? "\"dmb ish\"" : "\"\""; }

/// The name of the LSE instruction without its ordering, or empty where there is none.
std::string stemOf(Update update) {
  update.mode = Mode::Plain;
  const std::string stem = mnemonic(update, Target::Arm);
  return stem == "cas" ? "" : stem;
}

class ThreadWriter {
 public:
  ThreadWriter(const Program& program, const Storage& storage, std::size_t thread)
      : program_(program),
        storage_(storage),
        code_(codeOf(program, thread)),
        frame_(storage.frames[thread]),
        arm_(program.target == Target::Arm),
        epilogue_(thread == program.threads.size()) {}

  std::string write() {
    std::map<LabelId, std::size_t> lastEnd;
    for (std::size_t place = 0; place < code_.size(); ++place) {
      if (const auto* end = std::get_if<RoundEnd>(&code_[place].action)) lastEnd[end->id] = place;
    }
    int sourceLine = 0;
    for (place_ = 0; place_ < code_.size(); ++place_) {
      const Instruction& instruction = code_[place_];
      if (instruction.span.line != 0 && instruction.span.line != sourceLine) {
        line("// line {}", sourceLine = instruction.span.line);
      }
      if (canStopBefore(instruction.action) && !epilogue_) {
        resumeAt(accessState());
        line("BEFORE_ACCESS({});", accessState());
      }
      std::visit([&](const auto& action) { write(action); }, instruction.action);
      std::erase_if(open_, [&](LabelId round) { return lastEnd[round] <= place_; });
    }
    std::string text = "    long countdown = turn.firstInterrupt, patience = turn.patience;\n";
    text += "    Value reserved = 0, old = 0, guess = 0;\n";
    for (const Register local : frame_.locals) text += fmt::format("    Value r{} = 0;\n", index(local));
    if (!cases_.empty()) text += fmt::format("    if (state != 0) switch (state) {{\n{}    }}\n", cases_);
    return text + body_ + "    return kDone;\n";
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    body_ += "    " + fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  void label(std::string_view kind, std::size_t number) { body_ += fmt::format("  {}{}:;\n", kind, number); }

  [[nodiscard]] std::size_t accessState() const { return 2 * place_ + 1; }
  [[nodiscard]] std::size_t roundState() const { return 2 * place_ + 2; }

  void resumeAt(std::size_t state) {
    cases_ += fmt::format("      case {0}: goto at{0};\n", state);
    label("at", state);
  }

  [[nodiscard]] std::string name(const Operand& operand) const {
    if (const auto* value = std::get_if<Value>(&operand)) return writeLiteral(*value);
    const Register source = std::get<Register>(operand);
    if (frame_.locals.contains(source)) return fmt::format("r{}", index(source));
    if (frame_.words.contains(source)) return fmt::format("frame[{}]", frame_.words.at(source));
    ensure(epilogue_ || !storage_.owners.contains(source), "a thread reads another's register");
    return writeLastValue(storage_, source);
  }

  [[nodiscard]] std::string number(const Address& address) const {
    if (address.offset == Operand{Value{0}}) return name(address.object);
    return fmt::format("{} + {}", name(address.object), name(address.offset));
  }

  /// The two arguments of an access macro that say where it goes.
  [[nodiscard]] std::string where(const Address& address) const {
    return fmt::format("{}, at.cell({})", storage_.bitsAt(address), number(address));
  }

  [[nodiscard]] std::string quoted(const Action& action) const {
    const std::string instruction = mnemonic(action, program_.target);
    return fmt::format("\"{}{}\"", instruction == "ldapr" ? ".arch_extension rcpc\\n\\t" : "", instruction);
  }

  /// `value`, with a dependency on each register among `sources` that no compiler can remove.
  [[nodiscard]] std::string tied(std::string value, std::initializer_list<Operand> sources) const {
    for (const Operand& source : sources) {
      if (arm_ && !epilogue_ && std::holds_alternative<Register>(source))
        value = fmt::format("tie({}, {})", value, name(source));
    }
    return value;
  }

  [[nodiscard]] std::string compareAndSwap(const Address& address, Mode mode, const std::string& expected,
                                           const std::string& value) const {
    const Update swap{std::nullopt, {}, Op::Copy, Type::Long, Value{0}, Value{0}, mode};
    return fmt::format("COMPARE_AND_SWAP({}, {}{}, {}, ({}))", quoted(swap),
                       arm_ ? fmt::format("{}, ", tailOf(mode)) : "", where(address), expected, value);
  }

  void write(const Compute& compute) {
    const std::string value = computation(compute.op, compute.type, name(compute.left), name(compute.right));
    line("{} = {};", name(compute.result),
         compute.op == Op::Copy ? value : tied(value, {compute.left, compute.right}));
  }

  void write(const Select& select) {
    const std::string value =
        fmt::format("pick({}, {}, {})", name(select.condition), name(select.ifTrue), name(select.ifFalse));
    line("{} = {};", name(select.result),
         select.pick ? value : tied(value, {select.condition, select.ifTrue, select.ifFalse}));
  }

  void write(const Choose& choose) {
    line("{} = {};", name(choose.result), choose.spurious ? "0" : "turn.random.below(2)");
  }

  void write(const Load& load) {
    if (load.exclusive) line("reserved = hide({});", number(load.address));
    line("{} = LOAD({}, {});", name(load.result), quoted(load), where(load.address));
  }

  void write(const Store& store) {
    notePublication(store.address, store.value, "true");
    if (!store.exclusiveStatus) {
      line("STORE({}, {}, {});", quoted(store), where(store.address), name(store.value));
      return;
    }
    // A chip may let a store-exclusive succeed on another's reservation, or on a neighbouring cell's.
    line("old = 1;");
    line("if (reserved == hide({})) {{", number(store.address));
    line("  old = STORE_EXCLUSIVE({}, {}, {});", quoted(store), where(store.address), name(store.value));
    line("}}");
    line("reserved = 0;");
    line("turn.unlucky |= hide(old) != 0;");
    line("{} = old;", name(*store.exclusiveStatus));
  }

  /// Whether one instruction does what `update` asks, at the width of its cell.
  [[nodiscard]] bool hasInstruction(const Update& update) const {
    if (update.op == Op::Copy) return true;
    if (isFloating(update.type)) return false;
    if (update.op == Op::Add)
      return update.type == (storage_.bitsAt(update.address) == 32 ? Type::Int : Type::Long);
    return arm_ && !stemOf(update).empty();
  }

  void write(const Update& update) {
    const std::string value = name(update.value);
    const auto next = [&](const std::string& before) {
      return update.op == Op::Copy ? value
                                   : tied(computation(update.op, update.type, before, value), {update.value});
    };
    if (update.expected) {
      const std::string expected = name(*update.expected);
      line("old = {};", compareAndSwap(update.address, update.mode, expected, next(expected)));
      notePublication(update.address, update.value, fmt::format("hide(old) == hide({})", expected));
    } else if (!hasInstruction(update)) {
      line("old = LOAD({}, {});", quoted(Load{}), where(update.address));
      line("do {{");
      line("  guess = old;");
      line("  old = {};", compareAndSwap(update.address, update.mode, "guess", next("guess")));
      line("}} while (hide(old) != hide(guess));");
    } else if (arm_) {
      line("{}({}, STEP_{}, {}, {}, {}{});", update.old ? "old = UPDATE" : "UPDATE_AND_DISCARD",
           quoted(update), stemOf(update), tailOf(update.mode), where(update.address),
           update.op == Op::And ? "~" : "", value);
    } else {
      line("old = UPDATE({}, {}, {});", quoted(update), where(update.address), value);
    }
    if (!update.expected) notePublication(update.address, update.value, "true");
    if (update.old) line("{} = old;", name(*update.old));
  }

  void write(const Fence& fence) {
    if (epilogue_) return;
    if (fence.kind == FenceKind::LockedAdd) {
      line("LOCKED_ADD();");
    } else {
      line("FENCE({});", quoted(fence));
    }
  }

  void write(const Lock& lock) {
    if (epilogue_) return;
    label("retry", place_);
    line("old = {};", compareAndSwap(lock.address, lock.mode, "0", "1"));
    line("if (hide(old) != 0) WAIT({}, retry{});", accessState(), place_);
  }

  void write(const Unlock& unlock) {
    if (epilogue_) return;
    // Only the harnesses of format 1 have a mode on x86.
    if (!arm_ && unlock.mode != Mode::Plain) return line("UPDATE(\"xchg\", {}, 0);", where(unlock.address));
    line("STORE({}, {}, 0);", quoted(unlock), where(unlock.address));
  }

  void write(const Start& start) {
    for (const LabelId round : open_) line("frame[{}] = 1;", frame_.rounds.at(round).committed);
    line("STORE({}, 64, {}, 0);", quoted(Store{{}, Value{0}, Mode::Release}),
         writeFrame(storage_, index(start.thread)));
  }

  void write(const Join& join) {
    label("retry", place_);
    line("if (LOAD({}, 64, {}) > kDone) WAIT({}, retry{});", quoted(Load{{}, {}, Mode::Acquire}),
         writeFrame(storage_, index(join.thread)), accessState(), place_);
  }

  void write(const Label& place) { label("label", index(place.id)); }

  void write(const Jump& jump) {
    if (const auto* constant = std::get_if<Value>(&jump.condition)) {
      if ((*constant == 0) == jump.ifZero) line("goto label{};", index(jump.target));
    } else {
      line("{}({}, label{});", jump.ifZero ? "JUMP_UNLESS" : "JUMP_IF", name(jump.condition),
           index(jump.target));
    }
  }

  void write(const RoundStart& start) {
    const auto round = frame_.rounds.find(start.id);
    if (round == frame_.rounds.end()) return;
    open_.push_back(start.id);
    for (const auto& [source, word] : round->second.saved) line("frame[{}] = {};", word, name(source));
    if (round->second.committed != 0) line("frame[{}] = 0;", round->second.committed);
    label("round", index(start.id));
  }

  /// A round that left its locals as they were is run again, even if it changed memory: that is what the
  /// loop really does next. Only its objects must be free to serve again.
  void write(const RoundEnd& end) {
    const RoundPlan& round = frame_.rounds.at(end.id);
    const bool overruns = canOverrun(code_, place_);
    if (end.sameLocals == Operand{Value{0}} && !overruns) return;
    const auto goOn = [&](const std::string& condition) {
      line("if ({}) goto onward{};", condition, place_);
    };
    if (round.committed != 0) goOn(fmt::format("frame[{}] != 0", round.committed));
    if (overruns) {
      goOn(fmt::format("(hide({}) | hide({})) == 0", name(end.sameLocals), name(end.sameControl)));
      line("if (hide({}) == 0) frame[{}] = {};", name(end.sameLocals), frame_.overrun, roundState());
    } else {
      goOn(fmt::format("hide({}) == 0", name(end.sameLocals)));
    }
    line("if (--patience < 0) return {};", roundState());
    resumeAt(roundState());
    line("if (turn.repeated < {0}) turn.repeated = {0};", roundState());
    for (const auto& [source, word] : round.saved) line("{} = frame[{}];", name(source), word);
    renew(round);
    line("goto round{};", index(end.id));
    label("onward", place_);
  }

  /// Gives the round's objects their default values again, which no thread may see late.
  void renew(const RoundPlan& round) {
    bool stored = false;
    for (const CellRange range : round.fresh) {
      for (Value cell = range.first; cell < range.end; ++cell) {
        if (!storage_.accessed.contains(static_cast<CellId>(cell))) continue;
        const auto place = static_cast<std::size_t>(cell);
        line("STORE({}, {}, at.cell({}), {});", quoted(Store{}), storage_.bits[place], cell,
             writeLiteral(program_.cells[place].initial));
        stored = true;
      }
    }
    if (stored) line("FULL_FENCE();");
  }

  /// Marks each open round in which a store, if `happens`, hands one of its objects to an older one.
  void notePublication(const Address& address, const Operand& value, const std::string& happens) {
    for (const LabelId id : open_) {
      const RoundPlan& round = frame_.rounds.at(id);
      const bool publishes =
          std::any_of(address.candidates.begin(), address.candidates.end(), [&](CellId candidate) {
            const Cell& cell = program_.cells[index(candidate)];
            return cell.role == Cell::Role::Data && cell.type == Type::Reference && !round.isFresh(candidate);
          });
      if (!publishes || round.fresh.empty()) continue;
      std::vector<std::string> tests;
      for (const CellRange range : round.fresh)
        tests.push_back(fmt::format("within({}, {}, {})", name(value), range.first, range.end));
      line("if ({} && ({})) frame[{}] = 1;", happens, fmt::join(tests, " || "), round.committed);
    }
  }

  void write(const Fail& /*fail*/) { line("return kFailed - {};", place_); }
  void write(const Cut& /*cut*/) { line("return kCut;"); }
  void write(const Allocate& /*allocate*/) {}
  static void write(const Freeze& /*freeze*/) { ensure(false, "a program was not mapped"); }

  const Program& program_;
  const Storage& storage_;
  const Code& code_;
  const Frame& frame_;
  bool arm_;
  bool epilogue_;
  std::size_t place_ = 0;
  std::vector<LabelId> open_;  ///< The rounds around `place_` that have an end.
  std::string cases_;
  std::string body_;
};

}  // namespace

std::string writeThread(const Program& program, const Storage& storage, std::size_t thread) {
  return ThreadWriter(program, storage, thread).write();
}

std::string writeFrame(const Storage& storage, std::size_t thread) {
  return fmt::format("at.frame({}, {})", storage.frames.at(thread).offset, storage.frames.at(thread).size);
}

std::string writeLastValue(const Storage& storage, Register source) {
  const auto owner = storage.owners.find(source);
  if (owner == storage.owners.end()) return "0";
  return fmt::format("{}[{}]", writeFrame(storage, owner->second),
                     storage.frames[owner->second].words.at(source));
}

std::string writeLiteral(Value value) {
  // The most negative number has no literal, and a sum of two small ones must not overflow an int.
  if (value == std::numeric_limits<Value>::min()) return fmt::format("({} - 1)", value + 1);
  return value >= 0 && value < (1 << 30) ? std::to_string(value) : fmt::format("Value{{{}}}", value);
}

}  // namespace jmm::runner
