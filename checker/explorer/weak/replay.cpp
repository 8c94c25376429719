#include "checker/explorer/weak/replay.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace jmm::explorer {
namespace {

using vm::Ref;
using vm::Slot;
using Role = vm::Access::Role;

struct Action {
  enum class Kind : std::uint8_t { Access, Barrier, Fence, Freeze };

  Kind kind;
  Event event;
  Slot value = 0;
  Slot before = 0;
  vm::Fence fence = vm::Fence::Full;
  std::vector<vm::Cell> frozen;
};

/// Whether the thread's last action was the same read. Every model lets a spin see one write again.
bool repeatsRead(const std::vector<Action>& actions, const Event& read, Slot value) {
  const auto last = std::find_if(actions.rbegin(), actions.rend(),
                                 [&](const Action& one) { return one.event.thread == read.thread; });
  return last != actions.rend() && last->kind == Action::Kind::Access && !last->event.writes &&
         !read.access.isUpdate && last->event.context == read.context &&
         last->event.access.cell == read.access.cell && last->value == value &&
         (read.access.variable != vm::Access::kSignals || last->event.source == read.source);
}

/// The actions from `cycleFrom` on repeat for ever. A second round shows whether the first hides what it
/// read, and reads at the end whether coherence can put its values last.
void addRepetition(std::vector<Action>& actions, std::size_t cycleFrom) {
  const std::vector<Action> round(actions.begin() + std::ptrdiff_t(cycleFrom), actions.end());
  actions.insert(actions.end(), round.begin(), round.end());
  std::map<std::pair<vm::Cell, Slot>, Action> last;
  for (Action action : round) {
    const vm::Cell cell = action.event.access.cell;
    if (action.kind != Action::Kind::Access || action.event.access.variable == vm::Access::kSignals) continue;
    if (action.event.writes)
      std::erase_if(last, [&](const auto& entry) { return entry.first.first == cell; });
    if (!action.event.writes && !action.event.isCoherent()) continue;
    action.event.isFinal = true;
    action.event.writes = action.event.access.isUpdate = false;
    action.event.declared = vm::Mode::Volatile;
    last.emplace(std::pair(cell, action.value), action);
  }
  for (const auto& entry : last) actions.push_back(entry.second);
}

/// HotSpot stores a thread's state with barriers around it, so on hardware a look at the state may show all
/// that the thread has done. Java promises no such thing. If the event is such a look, adds that store.
void addStoreOfState(std::vector<Action>& actions, const vm::Runtime& vm, Event look, Slot value) {
  for (std::size_t i = 0; i < vm.threads.size(); ++i) {
    if (look.access.cell != vm.threads[i].control + vm::kSeenBlocked) continue;
    look.thread = static_cast<std::uint16_t>(i);
    look.writes = true;
    actions.push_back({Action::Kind::Access, look, value, value});
  }
}

struct Use {
  enum class Kind : std::uint8_t {
    Data,
    Monitor,
    /// A number that only the machine uses. Its values come back, as when a thread ends or a class has been
    /// initialised, so its writes are numbered: a later read must not pass for an earlier one.
    Signal,
  };

  Ref object = 0;
  char type = 'I';
  Kind kind = Kind::Signal;
  bool isWritten = false;
  std::set<std::size_t> threads;
  Slot initial = 0;
  std::set<Slot> values;  ///< All that it has held.
  CellId id{};
  Value tickets = 0;

  [[nodiscard]] bool isContended() const { return isWritten && threads.size() > 1; }
};

struct Writer {
  jmm::Code code;
  std::map<Ref, Register> references;  ///< The register that each object was last loaded into.
  Operand numbers = Value{0};          ///< Zero, by way of all numbers that were loaded.
  std::set<std::tuple<bool, bool, bool, jmm::Mode>> barriers;  ///< Those since its last access.
  CellId scratch{};
  std::vector<Address> held;  ///< Monitors that stand for those that no other thread uses.
};

class Builder {
 public:
  explicit Builder(std::vector<Action> actions) : actions_(std::move(actions)) {}

  Program build(std::size_t threads) {
    findUses();
    writers_.resize(threads + 1);
    for (std::size_t i = 0; i < actions_.size(); ++i) i += emit(i);
    Operand all = Value{1};
    jmm::Code tail;
    for (Writer& writer : writers_) {
      const Register reached = compute(writer.code, jmm::Op::Copy, Value{1}, Value{0});
      writer.code.push_back({Label{LabelId{0}}});
      all = compute(tail, jmm::Op::And, all, reached);
      if (&writer == &writers_.back()) break;
      program_.threads.push_back({fmt::format("t{}", program_.threads.size()), std::move(writer.code)});
    }
    program_.epilogue = std::move(writers_.back().code);
    program_.epilogue.insert(program_.epilogue.end(), tail.begin(), tail.end());
    program_.question = {std::get<Register>(all), "the path"};
    program_.sources.push_back(makeSource("path", ""));
    return std::move(program_);
  }

 private:
  void findUses() {
    for (const Action& action : actions_) {
      if (action.kind != Action::Kind::Access || (action.event.isFinal && action.event.writes)) continue;
      const vm::Access& access = action.event.access;
      const auto [place, isNew] = uses_.try_emplace(access.cell, Use{access.object, access.type});
      Use& use = place->second;
      if (isNew) use.values.insert(use.initial = action.before);
      if (action.event.isMonitor) {
        use.kind = Use::Kind::Monitor;
      } else if (access.variable != vm::Access::kSignals || vm::isReference(access.type)) {
        use.kind = Use::Kind::Data;
      }
      use.isWritten |= action.event.writes;
      use.threads.insert(action.event.isFinal ? vm::kMaxProgramThreads + 1 : action.event.thread);
      if (action.event.writes) use.values.insert(action.value);
    }
    program_.cells.emplace_back();
    for (auto& [cell, use] : uses_) {
      if (!use.isContended() && !vm::isReference(use.type)) continue;
      use.id = static_cast<CellId>(program_.cells.size());
      if (numbers_.try_emplace(use.object, static_cast<Value>(use.id)).second)
        program_.objects.push_back({use.id, "Object"});
      program_.cells.push_back({fmt::format("c{}", cell), typeOf(use)});
      if (use.kind != Use::Kind::Monitor) continue;
      program_.cells.back().role = jmm::Cell::Role::Monitor;
      program_.cells.push_back({fmt::format("turn{}", cell)});
    }
    for (const auto& [cell, use] : uses_) {
      const Value initial = use.id != CellId{} && use.kind == Use::Kind::Data ? valueOf(use, use.initial) : 0;
      program_.cells[index(use.id)].initial = initial;
    }
  }

  static Type typeOf(const Use& use) {
    return vm::isReference(use.type) ? Type::Reference : vm::isWide(use.type) ? Type::Long : Type::Int;
  }

  Value valueOf(const Use& use, Slot value) {
    if (!vm::isReference(use.type) || value == 0) return value;
    const auto [place, isNew] = numbers_.try_emplace(static_cast<Ref>(value), std::ssize(program_.cells));
    if (isNew) {
      program_.objects.push_back({static_cast<CellId>(place->second), "Object"});
      program_.cells.push_back({"object"});
    }
    return place->second;
  }

  Register fresh() { return static_cast<Register>(program_.registerCount++); }
  Register compute(jmm::Code& code, jmm::Op op, Operand left, Operand right, Type type = Type::Int) {
    const Register result = fresh();
    code.push_back({Compute{result, op, type, left, right}});
    return result;
  }

  void expect(Writer& writer, Register loaded, Value value, Type type) {
    writer.code.push_back({Jump{LabelId{0}, compute(writer.code, jmm::Op::Ne, loaded, value, type)}});
  }

  Operand operandOf(Writer& writer, const Use& use, Slot value) {
    const auto held =
        vm::isReference(use.type) ? writer.references.find(static_cast<Ref>(value)) : writer.references.end();
    return held != writer.references.end() ? Operand(held->second) : Operand(valueOf(use, value));
  }

  Address addressOf(Writer& writer, const Use& use, bool isElement) {
    const auto held = writer.references.find(use.object);
    const Value first = numbers_.at(use.object);
    Operand offset = static_cast<Value>(use.id) - first;
    if (isElement && std::holds_alternative<Register>(writer.numbers))
      offset = compute(writer.code, jmm::Op::Add, writer.numbers, offset);
    return {held != writer.references.end() ? Operand(held->second) : Operand(first), offset, {use.id}};
  }

  /// Critical sections take turns as they did on the path, which a notification may have relied on.
  void emitMonitor(Writer& writer, Use& use, bool enters) {
    if (!enters && use.tickets == 0 && use.initial != 0) {
      use.initial = 0;
      writer.code.insert(writer.code.begin(), {Lock{{static_cast<Value>(use.id), Value{0}, {use.id}}}});
    }
    const auto turn = static_cast<CellId>(index(use.id) + 1);
    const Address ticket{static_cast<Value>(turn), Value{0}, {turn}};
    if (enters) {
      const Register seen = fresh();
      writer.code.push_back({Lock{addressOf(writer, use, false)}});
      writer.code.push_back({Load{seen, ticket}});
      expect(writer, seen, use.tickets, Type::Int);
    } else {
      writer.code.push_back({Store{ticket, ++use.tickets}});
      writer.code.push_back({Unlock{addressOf(writer, use, false)}});
    }
  }

  /// A monitor has instructions of its own, which order other accesses than a CAS and a release store do.
  void emitOwnMonitor(Writer& writer, bool enters) {
    if (enters || writer.held.empty()) {
      const auto id = static_cast<CellId>(program_.cells.size());
      program_.cells.push_back({fmt::format("own{}", index(id))});
      program_.cells.back().role = jmm::Cell::Role::Monitor;
      writer.held.push_back({static_cast<Value>(id), Value{0}, {id}});
      writer.code.push_back({Lock{writer.held.back()}});
    }
    if (enters) return;
    writer.code.push_back({Unlock{writer.held.back()}});
    writer.held.pop_back();
  }

  /// An access that no other thread looks at still orders its neighbours on a machine.
  std::size_t emitBarrier(Writer& writer, const vm::Access& access, vm::Mode declared, bool writes) {
    const bool isMonitor = access.cell == access.object + vm::kMonitor;
    const bool updates = access.isUpdate || (writes && access.role == Role::Waits);
    const bool isSignal = access.variable == vm::Access::kSignals && !updates;
    const jmm::Mode mode =
        isSignal ? writes ? jmm::Mode::Release : jmm::Mode::Acquire : static_cast<jmm::Mode>(declared);
    if ((mode <= jmm::Mode::Opaque && !updates) || (isMonitor && !writes) || (access.isUpdate && writes))
      return 0;
    if (!writer.barriers.emplace(isMonitor, updates, writes, mode).second) return 0;
    if (isMonitor) {
      emitOwnMonitor(writer, updates);
      return 0;
    }
    if (writer.scratch == CellId{}) {
      writer.scratch = static_cast<CellId>(program_.cells.size());
      program_.cells.push_back({"scratch"});
    }
    const Address address{static_cast<Value>(writer.scratch), Value{0}, {writer.scratch}};
    if (updates) {
      writer.code.push_back(
          {Update{fresh(), address, jmm::Op::Copy, Type::Int, Value{0}, std::nullopt, mode}});
    } else if (writes) {
      writer.code.push_back({Store{address, Value{0}, mode}});
    } else {
      writer.code.push_back({Load{fresh(), address, mode}});
    }
    return 0;
  }

  /// Returns how many of the following actions it has taken too.
  std::size_t emitAccess(Writer& writer, std::size_t place) {
    const Action& action = actions_[place];
    const vm::Access& access = action.event.access;
    Use& use = uses_.at(access.cell);
    const bool isOwn = !action.event.writes && !use.isContended() && !writer.references.contains(use.object);
    if (use.id == CellId{} || isOwn)
      return emitBarrier(writer, access, action.event.declared, action.event.writes);
    writer.barriers.clear();
    if (use.kind == Use::Kind::Monitor) {
      if (action.event.writes) emitMonitor(writer, use, action.value != 0);
      return 0;
    }
    const bool isSignal = access.variable == vm::Access::kSignals;
    const jmm::Mode mode = isSignal ? action.event.writes ? jmm::Mode::Release : jmm::Mode::Acquire
                                    : static_cast<jmm::Mode>(action.event.declared);
    const bool isNumbered = use.kind == Use::Kind::Signal;
    const Address address = addressOf(writer, use, action.event.isElement);
    if (action.event.writes) {
      writer.code.push_back(
          {Store{address, isNumbered ? Operand(++use.tickets) : operandOf(writer, use, action.value), mode}});
      return 0;
    }
    // A write that no observer saw, in one of the JDK's single steps.
    if (!use.values.contains(action.value) && !vm::isWide(use.type))
      return emitBarrier(writer, access, action.event.declared, false);
    const Action* next = place + 1 < actions_.size() ? &actions_[place + 1] : nullptr;
    const bool updates = !isSignal && next != nullptr && next->kind == Action::Kind::Access &&
                         next->event.writes && next->event.thread == action.event.thread &&
                         next->event.access.cell == access.cell &&
                         (next->event.access.isUpdate || next->event.access.role == Role::Waits);
    const Register loaded = fresh();
    const Value seen = isNumbered ? use.tickets : valueOf(use, action.value);
    if (updates) {
      writer.code.push_back({Update{loaded, address, jmm::Op::Copy, typeOf(use),
                                    operandOf(writer, use, next->value), seen, mode}});
    } else if (access.isUpdate) {
      // It failed, which on some machines is a barrier all the same.
      writer.code.push_back(
          {Update{loaded, address, jmm::Op::Copy, typeOf(use), seen, Value{seen == 0 ? 1 : 0}, mode}});
    } else {
      writer.code.push_back({Load{loaded, address, mode == jmm::Mode::Release ? jmm::Mode::Plain : mode}});
    }
    expect(writer, loaded, seen, typeOf(use));
    if (vm::isReference(use.type)) {
      if (seen != 0) writer.references[static_cast<Ref>(action.value)] = loaded;
    } else if (!isSignal) {
      writer.numbers = compute(writer.code, jmm::Op::Or, writer.numbers,
                               compute(writer.code, jmm::Op::Xor, loaded, loaded));
    }
    return updates ? 1 : 0;
  }

  std::size_t emit(std::size_t place) {
    static constexpr std::array kFences{FenceKind::Full, FenceKind::Acquire, FenceKind::Release,
                                        FenceKind::LoadLoad, FenceKind::StoreStore};
    const Action& action = actions_[place];
    // The last writer is the epilogue, which reads the final values.
    Writer& writer = action.event.isFinal ? writers_.back() : writers_[action.event.thread];
    if (action.event.isFinal &&
        (action.kind != Action::Kind::Access || action.event.writes || action.event.isMonitor))
      return 0;
    if (action.kind == Action::Kind::Access) return emitAccess(writer, place);
    if (action.kind == Action::Kind::Barrier)
      return emitBarrier(writer, action.event.access, action.event.access.mode, action.event.writes);
    if (action.kind == Action::Kind::Fence) {
      writer.code.push_back({jmm::Fence{kFences.at(index(action.fence))}});
      return 0;
    }
    Freeze freeze;
    for (const vm::Cell cell : action.frozen) {
      const auto use = uses_.find(cell);
      if (use == uses_.end() || use->second.id == CellId{}) continue;
      freeze.cells.push_back(use->second.id);
      program_.cells[index(use->second.id)].isFinal = true;
    }
    // On Arm it is a barrier even if no one reads these fields.
    if (!freeze.cells.empty() ||
        (!writer.code.empty() && !std::holds_alternative<Freeze>(writer.code.back().action))) {
      writer.code.push_back({std::move(freeze)});
    }
    return 0;
  }

  std::vector<Action> actions_;
  std::map<vm::Cell, Use> uses_;
  std::map<Ref, Value> numbers_;
  std::vector<Writer> writers_;
  Program program_;
};

}  // namespace

std::optional<Program> programOf(Walk& walk, const Schedule& schedule) {
  const vm::Runtime& vm = walk.runtime();
  std::vector<Action> actions;
  std::optional<std::size_t> cycleFrom;
  const auto add = [&](Action::Kind kind) -> Action& {
    return actions.emplace_back(Action{kind,
                                       {.thread = static_cast<std::uint16_t>(vm.turn.thread->index),
                                        .isFinal = vm.heap[vm.world + vm::kHalted] != 0}});
  };
  const Walk::Watch watch(
      walk, {[&](const Event& event, Slot value) {
               if (event.access.object == 0 || event.access.object == vm.world) return;
               if (walk.isOnHardware()) addStoreOfState(actions, vm, event, value);
               if (!event.writes && !cycleFrom && repeatsRead(actions, event, value)) return;
               actions.push_back({Action::Kind::Access, event, value, vm.heap[event.access.cell]});
             },
             [&](vm::Fence kind) { add(Action::Kind::Fence).fence = kind; },
             [&](Ref object, const vm::Class& holder) {
               Action& action = add(Action::Kind::Freeze);
               for (const vm::Field& field : holder.fields) {
                 if (field.is(classfile::kFinal) && !field.is(classfile::kStatic))
                   action.frozen.push_back(object + field.offset);
               }
             },
             nullptr,
             [&](const vm::Access& access, bool writes) {
               Event& event = add(Action::Kind::Barrier).event;
               event.access = access;
               event.writes = writes;
             }});
  walk.rewind();
  for (std::size_t step = 1; step <= schedule.choices.size(); ++step) {
    if (step == schedule.cycleFrom) cycleFrom = actions.size();
    walk.step(schedule.choices[step - 1], schedule.isRestless);
    if (walk.owes()) return std::nullopt;
  }
  addRepetition(actions, cycleFrom.value_or(actions.size()));
  return Builder(std::move(actions)).build(vm.threads.size());
}

}  // namespace jmm::explorer
