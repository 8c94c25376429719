// The witness chooses which thread moves and when a store leaves its buffer; the machine computes every
// address and value itself. Where the program is free to choose, both ways are tried.

#include "replay.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "core/program/outcome_reader.hpp"

namespace oracle {
namespace {

using jmm::index;
using jmm::Value;
using Kind = jmm::Step::Kind;

/// The witness is not what the machine does.
struct Mismatch {
  std::string reason;
};

struct Core {
  std::size_t next = 0;
  std::deque<std::pair<std::size_t, Value>> buffer;
  bool fenced = false;  ///< It made a volatile store that has not reached memory.
  bool stopped = false;
  bool started = false;
  /// The thread that started it, and how many of that one's stores must have reached memory first.
  std::size_t parent = 0, inherited = 0;
  std::size_t flushed = 0;
  std::vector<std::pair<std::size_t, Value>> seenInRound;
};

class Machine {
 public:
  Machine(const jmm::Program& program, bool buffered, std::vector<bool>& choices)
      : program_(program),
        buffered_(buffered),
        choices_(choices),
        registers_(program.registerCount),
        cores_(program.threads.size() + 1) {
    for (const jmm::Cell& cell : program.cells) memory_.push_back(cell.initial);
    for (std::size_t t = 0; t < cores_.size(); ++t)
      cores_[t].started = isEpilogue(t) || program.threads[t].runsFromStart;
  }

  void follow(const jmm::Witness& witness) {
    for (std::size_t i = 0; i < witness.steps.size(); ++i) {
      const jmm::Step& step = witness.steps[i];
      if (step.kind < Kind::Read || step.kind > Kind::Unlock) continue;
      const std::size_t t = threadOf(witness, step.thread);
      if (step.kind == Kind::Write || step.kind == Kind::Unlock) {
        drain(t, step);
      } else if (perform(t, step)) {
        expect(++i < witness.steps.size() && witness.steps[i].kind == Kind::Write &&
                   witness.steps[i].bits == memory_[index(step.cell)],
               "an atomic update is not followed by its write");
      }
    }
  }

  jmm::Outcome finish() {
    for (std::size_t round = 0; round < cores_.size(); ++round) {
      for (std::size_t t = 0; !isEpilogue(t); ++t) advance(t, Until::Access);
    }
    std::optional<jmm::Stop> named;
    for (std::size_t t = 0; t < cores_.size() && !(isEpilogue(t) && named); ++t) {
      if (isEpilogue(t)) advance(t, Until::Access);
      expect(cores_[t].buffer.empty(), "a store never reaches memory");
      if (!cores_[t].started || cores_[t].next == codeOf(t).size()) continue;
      expectStuck(t);
      const jmm::Stop stop{static_cast<jmm::ThreadId>(t), static_cast<std::uint32_t>(cores_[t].next)};
      const std::optional<int> rank = jmm::rankOf(program_, stop);
      if (rank && (!named || rank < jmm::rankOf(program_, *named))) named = stop;
    }
    expect(!named || !std::holds_alternative<jmm::Cut>(jmm::instructionAt(program_, *named).action),
           "a thread is cut");
    const jmm::OutcomeReader reader(program_);
    jmm::RawOutcome raw{named, {}};
    for (const jmm::Register source : reader.registers()) raw.values.push_back(registers_[index(source)]);
    return reader.read(raw).value();
  }

 private:
  enum class Until : std::uint8_t { Access, Store };

  static void expect(bool holds, const std::string& otherwise) {
    if (!holds) throw Mismatch{otherwise};
  }

  /// Threads may share a name, but then they keep their order.
  [[nodiscard]] std::size_t threadOf(const jmm::Witness& witness, std::size_t place) const {
    const std::string& name = witness.threads.at(place);
    auto earlier = std::count(witness.threads.begin(), witness.threads.begin() + place, name);
    for (std::size_t t = 0; !isEpilogue(t); ++t) {
      if (program_.threads[t].name == name && earlier-- == 0) return t;
    }
    throw Mismatch{"no thread is named " + name};
  }

  [[nodiscard]] bool isEpilogue(std::size_t t) const { return t == program_.threads.size(); }
  [[nodiscard]] const jmm::Code& codeOf(std::size_t t) const {
    return isEpilogue(t) ? program_.epilogue : program_.threads[t].code;
  }

  [[nodiscard]] Value valueOf(const jmm::Operand& operand) const {
    const auto* source = std::get_if<jmm::Register>(&operand);
    return source != nullptr ? registers_[index(*source)] : std::get<Value>(operand);
  }
  [[nodiscard]] std::size_t cellOf(const jmm::Address& address) const {
    return valueOf(address.object) + valueOf(address.offset);
  }
  void set(jmm::Register target, Value value) { registers_[index(target)] = value; }

  bool choose() {
    if (chosen_ == choices_.size()) choices_.push_back(false);
    return choices_[chosen_++];
  }

  bool hasEnded(std::size_t t) {
    advance(t, Until::Access);
    const Core& core = cores_[t];
    const bool atEnd =
        core.next == codeOf(t).size() || std::holds_alternative<jmm::Fail>(codeOf(t)[core.next].action);
    return core.started && atEnd && core.buffer.empty();
  }

  /// Runs the thread's steps that no other thread can see, and says whether it can go on from there.
  bool advance(std::size_t t, Until until) {
    Core& core = cores_[t];
    if (std::find(advancing_.begin(), advancing_.end(), t) != advancing_.end()) return false;
    advancing_.push_back(t);
    for (std::size_t other = 0; !core.started && !isEpilogue(other); ++other) advance(other, Until::Access);
    const bool begun = core.started && cores_[core.parent].flushed >= core.inherited;
    while (begun && !core.fenced && !core.stopped && core.next < codeOf(t).size() &&
           (until == Until::Access || core.buffer.empty()) && stepUnseen(t)) {
      ++core.next;
    }
    advancing_.pop_back();
    return begun && !core.fenced && !core.stopped && core.next < codeOf(t).size();
  }

  bool stepUnseen(std::size_t t) {
    using namespace jmm;
    Core& core = cores_[t];
    const auto jumpTo = [&](LabelId target) {
      for (const Label* label = nullptr; label == nullptr || label->id != target;) {
        label = std::get_if<Label>(&codeOf(t).at(++core.next).action);
      }
    };
    return std::visit(
        Overloaded{
            [&](const Compute& c) {
              return set(c.result, evaluate(c.op, c.type, valueOf(c.left), valueOf(c.right))), true;
            },
            [&](const Select& s) {
              return set(s.result, valueOf(valueOf(s.condition) != 0 ? s.ifTrue : s.ifFalse)), true;
            },
            [&](const Choose& c) { return set(c.result, choose() ? 1 : 0), true; },
            [&](const Jump& jump) {
              if ((valueOf(jump.condition) == 0) == jump.ifZero) jumpTo(jump.target);
              return true;
            },
            [&](const Store& store) {
              core.buffer.emplace_back(cellOf(store.address), valueOf(store.value));
              core.fenced = !isEpilogue(t) && (!buffered_ || store.mode == Mode::Volatile);
              if (isEpilogue(t)) flush(core);
              return true;
            },
            [&](const Load& load) {
              return isEpilogue(t) && (set(load.result, memory_.at(cellOf(load.address))), true);
            },
            [&](const Update& update) { return isEpilogue(t) && (apply(update), true); },
            [&](const Lock&) { return isEpilogue(t); },
            [&](const Unlock& unlock) {
              if (isEpilogue(t)) return true;
              core.buffer.emplace_back(cellOf(unlock.address), 0);
              core.fenced = !buffered_ || unlock.volatileStore;
              return true;
            },
            [&](const Fence& fence) { return fence.kind != FenceKind::Full || core.buffer.empty(); },
            [&](const Join& join) { return hasEnded(index(join.thread)); },
            [&](const Start& start) {
              Core& child = cores_[index(start.thread)];
              std::tie(child.started, child.parent, child.inherited) =
                  std::tuple(true, t, core.flushed + core.buffer.size());
              return true;
            },
            [&](const RoundStart&) { return core.seenInRound.clear(), true; },
            [&](const RoundEnd& end) { return !(core.stopped = valueOf(end.sameControl) != 0 && choose()); },
            [&](const Fail&) { return false; },
            [&](const Cut&) { return false; },
            [&](const auto&) { return true; },
        },
        codeOf(t)[core.next].action);
  }

  void flush(Core& core) {
    memory_.at(core.buffer.front().first) = core.buffer.front().second;
    core.buffer.pop_front();
    ++core.flushed;
    if (core.buffer.empty()) core.fenced = false;
  }

  void drain(std::size_t t, const jmm::Step& step) {
    advance(t, Until::Store);
    Core& core = cores_[t];
    expect(!core.buffer.empty() && core.buffer.front() == std::pair(index(step.cell), step.bits),
           "the write of " + step.variable + " = " + step.value + " is not the oldest in its buffer");
    flush(core);
  }

  bool apply(const jmm::Update& update) {
    Value& cell = memory_.at(cellOf(update.address));
    const Value old = cell;
    const bool stores = !update.expected || valueOf(*update.expected) == old;
    if (stores)
      cell = update.op == jmm::Op::Copy ? valueOf(update.value)
                                        : evaluate(update.op, update.type, old, valueOf(update.value));
    if (update.old) set(*update.old, old);
    return stores;
  }

  /// Carries out a read or a lock, and says whether it was an update that stored.
  bool perform(std::size_t t, const jmm::Step& step) {
    const std::string what = "the step on " + step.variable + " at line " + std::to_string(step.span.line);
    expect(advance(t, Until::Access), "its thread cannot come to " + what);
    Core& core = cores_[t];
    const jmm::Action& action = codeOf(t)[core.next++].action;
    const std::size_t cell = index(step.cell);
    Value seen = memory_.at(cell);
    for (const auto& [stored, value] : core.buffer) seen = stored == cell ? value : seen;
    expect(step.kind != Kind::Read || seen == step.bits, what + " reads " + std::to_string(seen));
    const auto is = [&](const auto* instruction, bool kindFits) {
      return instruction != nullptr && kindFits && cellOf(instruction->address) == cell;
    };
    if (const auto* load = std::get_if<jmm::Load>(&action); is(load, step.kind == Kind::Read)) {
      if (program_.cells[cell].role == jmm::Cell::Role::Data) core.seenInRound.emplace_back(cell, seen);
      set(load->result, seen);
      return false;
    }
    expect(core.buffer.empty(), what + " overtakes a store");
    if (const auto* update = std::get_if<jmm::Update>(&action); is(update, step.kind == Kind::Read))
      return apply(*update);
    const auto* lock = std::get_if<jmm::Lock>(&action);
    expect(is(lock, true), what + " is not its thread's next");
    expect(seen == 0, what + " takes a monitor that is held");
    memory_[cell] = 1;
    return false;
  }

  void expectStuck(std::size_t t) const {
    const jmm::Action& action = codeOf(t)[cores_[t].next].action;
    if (const auto* lock = std::get_if<jmm::Lock>(&action)) {
      expect(memory_[cellOf(lock->address)] != 0, "a thread waits for a free monitor");
    } else if (std::holds_alternative<jmm::RoundEnd>(action)) {
      for (const auto& [cell, value] : cores_[t].seenInRound)
        expect(memory_[cell] == value, "a spin keeps reading an old value");
    } else {
      expect(std::holds_alternative<jmm::Join>(action) || std::holds_alternative<jmm::Fail>(action) ||
                 std::holds_alternative<jmm::Cut>(action),
             "the witness ends before its threads do");
    }
  }

  const jmm::Program& program_;
  bool buffered_;
  std::vector<bool>& choices_;
  std::size_t chosen_ = 0;
  std::vector<Value> memory_, registers_;
  std::vector<Core> cores_;
  std::vector<std::size_t> advancing_;
};

}  // namespace

std::string replay(const jmm::Program& program, const jmm::Witness& witness) {
  std::set<std::string> reasons;
  for (std::vector<bool> choices;; choices.back() = true) {
    try {
      Machine machine(program, witness.model == "tso", choices);
      machine.follow(witness);
      const jmm::Outcome outcome = machine.finish();
      // In a bare class, the label of the pair stands before the text.
      if (outcome.end == witness.outcome.end && witness.outcome.text.ends_with(outcome.text)) return "";
      reasons.insert("the outcome is " + outcome.text);
    } catch (const Mismatch& mismatch) {
      reasons.insert(mismatch.reason);
    }
    while (!choices.empty() && choices.back()) choices.pop_back();
    if (choices.empty()) break;
  }
  std::string all;
  for (const std::string& reason : reasons) all += reason + "\n";
  return all;
}

}  // namespace oracle
