// From the last pass to a Program: drops the computations that nothing uses, then numbers the registers,
// threads, objects and cells that are left.

#include <fmt/format.h>

#include "core/program/java_text.hpp"
#include "frontend/java/lowering/assertions.hpp"

namespace jmm::frontend {
namespace {

/// The parts of an instruction that hold numbers.
struct Uses {
  std::vector<Operand*> operands;
  Register* result = nullptr;
  Address* address = nullptr;
  bool isPure = false;
};

Uses usesOf(Action& action) {
  const auto optional = [](auto& value) { return value ? &*value : nullptr; };
  return std::visit(Overloaded{[](Compute& a) {
                                 return Uses{{&a.left, &a.right}, &a.result, nullptr, true};
                               },
                               [](Select& a) {
                                 return Uses{{&a.condition, &a.ifTrue, &a.ifFalse}, &a.result, nullptr, true};
                               },
                               [](Choose& a) {
                                 return Uses{{}, &a.result, nullptr, true};
                               },
                               [](Load& a) {
                                 return Uses{{}, &a.result, &a.address};
                               },
                               [](Store& a) {
                                 return Uses{{&a.value}, nullptr, &a.address};
                               },
                               [&](Update& a) {
                                 Uses uses{{&a.value}, optional(a.old), &a.address};
                                 if (a.expected) uses.operands.push_back(&*a.expected);
                                 return uses;
                               },
                               [](Lock& a) {
                                 return Uses{{}, nullptr, &a.address};
                               },
                               [](Unlock& a) {
                                 return Uses{{}, nullptr, &a.address};
                               },
                               [](Jump& a) { return Uses{{&a.condition}}; },
                               [](RoundEnd& a) {
                                 return Uses{{&a.sameLocals, &a.sameControl}};
                               },
                               [](auto& /*other*/) { return Uses{}; }},
                    action);
}

bool isObject(const Operand& operand) {
  const auto* number = std::get_if<Register>(&operand);
  return number != nullptr && (index(*number) & kObjectBit) != 0;
}

bool isDirect(const Address& address) {
  return isObject(address.object) && std::holds_alternative<Value>(address.offset);
}

class Assembler {
 public:
  explicit Assembler(Pass& pass)
      : pass_(pass), heap_(pass.heap), isLive_(pass.registers.size()), registers_(pass.registers.size()) {}

  Program run() {
    if (!pass_.keepsMain) pass_.threads.pop_front();
    for (const PrintPlan& print : pass_.prints) {
      keep(print.reached);
      keep(print.text);
    }
    for (const auto& column : pass_.columns) keep(column.second);
    if (pass_.question) isLive_[index(pass_.question->holds)] = true;
    for (const Condition& requirement : pass_.requirements) isLive_[index(requirement.holds)] = true;
    program_.assertions = listAssertions(pass_);
    for (const Assertion& assertion : program_.assertions) {
      for (const Register reached : assertion.reached) isLive_[index(reached)] = true;
    }
    // Only the epilogue reads the registers of others.
    prune(pass_.epilogue);
    for (ThreadPlan& plan : pass_.threads) prune(plan.code);
    while (!pending_.empty()) {
      const HeapCell& cell = heap_.cell(pending_.back());
      pending_.pop_back();
      if (cell.initial.kind == Term::Kind::Object) keep(cell.initial);
    }
    layOut();

    for (const ThreadPlan& plan : pass_.threads)
      threads_.emplace(plan.key, static_cast<ThreadId>(threads_.size()));
    for (ThreadPlan& plan : pass_.threads)
      program_.threads.push_back({plan.name, renumber(plan.code), plan.runsFromStart, plan.daemon});
    program_.epilogue = renumber(pass_.epilogue);
    describeObjects();
    for (const PrintPlan& print : pass_.prints)
      program_.prints.push_back({print.thread, number(print.reached.asRegister()), textOf(print.text)});
    for (const auto& [name, parts] : pass_.columns) program_.columns.push_back({name, textOf(parts)});
    program_.question = pass_.question;
    program_.requirements = pass_.requirements;
    if (program_.question) program_.question->holds = number(program_.question->holds);
    for (Condition& requirement : program_.requirements) requirement.holds = number(requirement.holds);
    for (Assertion& assertion : program_.assertions) {
      for (Register& reached : assertion.reached) reached = number(reached);
    }
    program_.sources = pass_.world.sources();
    program_.shrunk = pass_.shrunk;
    program_.notes = pass_.notes;
    return std::move(program_);
  }

 private:
  struct Kept {
    bool isReferenced = false;
    bool isShown = false;
    std::uint32_t reach = 0;  ///< Its cells up to here keep their offsets, for accesses through a register.
    std::set<HeapCellId> cells;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  void keep(Term term) {
    if (term.isRegister()) isLive_[term.id()] = true;
    if (term.kind == Term::Kind::Object) kept_[term.id()].isReferenced = true;
  }

  void keep(const Operand& operand) {
    if (const auto* number = std::get_if<Register>(&operand)) {
      keep(Term{isObject(operand) ? Term::Kind::Object : Term::Kind::Register,
                static_cast<Value>(index(*number) & ~kObjectBit)});
    }
  }

  /// Keeps a text, and the texts of the objects that it can show.
  void keep(const Parts& text) {
    std::vector<Part> parts(text.begin(), text.end());
    while (!parts.empty()) {
      const Part part = std::move(parts.back());
      parts.pop_back();
      keep(part.term);
      if (part.type != Type::Reference || !part.term.isDefined()) continue;
      for (const ObjectId id :
           part.term.isRegister() ? pass_.registers[part.term.id()].candidates : ObjectSet{part.term.id()}) {
        if (id == 0 || std::exchange(kept_[id].isShown, true)) continue;
        const Parts more = partsOf(id).value_or(Parts{});
        parts.insert(parts.end(), more.begin(), more.end());
      }
    }
  }

  [[nodiscard]] std::optional<Parts> partsOf(ObjectId id) const {
    const HeapObject& object = heap_.object(id);
    if (object.type->boxes)
      return Parts{{"", heap_.cell(object.first + kValueOffset).initial, *object.type->boxes}};
    const Field* first = object.size > kValueOffset ? heap_.cell(object.first + kValueOffset).field : nullptr;
    if (first != nullptr && first->owner->binaryName == "java.lang.Enum") {
      return heap_.object(heap_.cell(object.first + kValueOffset).initial.id()).text;
    }
    return object.text;
  }

  /// Jumps only go forward, so one sweep from the end finds every live register.
  void prune(Code& code) {
    Code kept;
    for (auto at = code.rbegin(); at != code.rend(); ++at) {
      const Uses uses = usesOf(at->action);
      if (uses.isPure && !isLive_[index(*uses.result)]) continue;
      if (const auto* jump = std::get_if<Jump>(&at->action);
          jump != nullptr && std::holds_alternative<Value>(jump->condition)) {
        const auto isLabel = [](const Instruction& next) {
          return std::holds_alternative<Label>(next.action);
        };
        const auto isTarget = [&](const Instruction& next) {
          return std::get<Label>(next.action).id == jump->target;
        };
        if (std::any_of(kept.rbegin(), std::find_if_not(kept.rbegin(), kept.rend(), isLabel), isTarget))
          continue;
      }
      for (const Operand* operand : uses.operands) keep(*operand);
      if (uses.address != nullptr) keep(*uses.address);
      kept.push_back(std::move(*at));
    }
    code.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
  }

  void keep(const Address& address) {
    if (!isDirect(address)) {
      keep(address.object);
      keep(address.offset);
    }
    for (const CellId candidate : address.candidates) {
      const auto id = static_cast<HeapCellId>(candidate);
      const ObjectId owner = heap_.cell(id).object;
      Kept& object = kept_[owner];
      if (object.cells.insert(id).second) pending_.push_back(id);
      if (isDirect(address)) continue;
      object.isReferenced = true;
      object.reach = std::max(object.reach, id - heap_.object(owner).first + 1);
    }
  }

  [[nodiscard]] std::string nameOf(HeapCellId id) const {
    const HeapCell& cell = heap_.cell(id);
    const HeapObject& object = heap_.object(cell.object);
    const std::uint32_t offset = id - object.first;
    const std::string type = object.type->shownName();
    std::string holder = object.name.empty() ? type : object.name;
    if (offset < kHeaderCells) {
      if (object.isStatics) return "the initialisation of " + type;
      return offset == kMonitorOffset ? holder : "the wait set of " + holder;
    }
    if (cell.field == nullptr) {
      if (offset == kValueOffset) return holder + (object.type->boxes ? ".value" : ".length");
      if (object.name.empty()) holder.resize(holder.size() - 2);
      return fmt::format("{}[{}]", holder, offset - kElementsOffset);
    }
    const Class* owner = cell.field->owner;
    const auto& home = pass_.script.homeClasses;
    if (owner->isTop() ||
        (object.fromSetUp && std::find(home.begin(), home.end(), object.type) != home.end()))
      return cell.field->name;
    if (owner->isLibrary && cell.field->name == "value" && !object.name.empty()) return holder;
    return (owner->isLibrary ? holder : owner->shownName()) + "." + cell.field->name;
  }

  void layOut() {
    program_.cells.push_back({"null"});
    for (auto& [id, object] : kept_) {
      const HeapCellId first = heap_.object(id).first;
      std::set<HeapCellId> cells = object.cells;
      for (std::uint32_t offset = 0; offset < object.reach; ++offset) cells.insert(first + offset);
      if (cells.empty() && object.isReferenced) cells.insert(first);
      object.first = static_cast<std::uint32_t>(program_.cells.size());
      object.count = static_cast<std::uint32_t>(cells.size());
      for (const HeapCellId at : cells) {
        const HeapCell& cell = heap_.cell(at);
        const Field* field = cell.field;
        cells_[at] = static_cast<CellId>(program_.cells.size());
        const bool isUsers = field != nullptr && field->span.file != nullptr && !field->span.file->builtIn;
        program_.cells.push_back({nameOf(at), cell.type, 0, cell.role,
                                  cell.isFixed || (field != nullptr && field->isFinal && !field->isStatic),
                                  isUsers ? field->span : Span{}});
      }
    }
    for (const auto& entry : kept_) {
      for (const HeapCellId at : entry.second.cells) {
        const Term initial = heap_.cell(at).initial;
        if (initial.isFixed()) program_.cells[index(cells_[at])].initial = valueOf(initial);
      }
    }
  }

  [[nodiscard]] Value valueOf(Term term) const {
    return term.kind == Term::Kind::Object ? kept_.at(term.id()).first : term.value;
  }

  Register number(Register old) {
    std::optional<Register>& known = registers_[index(old)];
    if (!known) known = static_cast<Register>(program_.registerCount++);
    return *known;
  }

  void renumber(Operand& operand) {
    if (const auto* old = std::get_if<Register>(&operand)) {
      operand = isObject(operand) ? Operand{valueOf(Term::object(index(*old) & ~kObjectBit))}
                                  : Operand{number(*old)};
    }
  }

  void renumber(Address& address) {
    for (CellId& cell : address.candidates) cell = cells_.at(static_cast<HeapCellId>(cell));
    std::sort(address.candidates.begin(), address.candidates.end());
    if (isDirect(address)) {
      address.object = static_cast<Value>(address.candidates[0]);
      address.offset = Value{0};
    }
    renumber(address.object);
    renumber(address.offset);
  }

  /// Returns whether the instruction is still needed.
  bool renumber(Action& action, const std::set<LabelId>& targets, int& rounds) {
    const Uses uses = usesOf(action);
    for (Operand* operand : uses.operands) renumber(*operand);
    if (uses.address != nullptr) renumber(*uses.address);
    if (uses.result != nullptr) *uses.result = number(*uses.result);
    const auto thread = [&](ThreadId key) { return threads_.at(static_cast<ObjectId>(key)); };
    if (auto* start = std::get_if<Start>(&action)) start->thread = thread(start->thread);
    if (auto* join = std::get_if<Join>(&action)) join->thread = thread(join->thread);
    if (auto* freeze = std::get_if<Freeze>(&action)) {
      std::erase_if(freeze->cells,
                    [&](CellId cell) { return !cells_.contains(static_cast<HeapCellId>(cell)); });
      for (CellId& cell : freeze->cells) cell = cells_.at(static_cast<HeapCellId>(cell));
    }
    rounds += std::holds_alternative<RoundStart>(action) ? 1
              : std::holds_alternative<RoundEnd>(action) ? -1
                                                         : 0;
    if (auto* allocate = std::get_if<Allocate>(&action)) {
      const auto object = kept_.find(heap_.cell(static_cast<HeapCellId>(allocate->first)).object);
      if (rounds == 0 || object == kept_.end() || object->second.cells.empty()) return false;
      *allocate = {static_cast<CellId>(object->second.first), object->second.count};
    }
    const auto* label = std::get_if<Label>(&action);
    return label == nullptr || targets.contains(label->id);
  }

  Code renumber(Code& code) {
    std::set<LabelId> targets;
    for (const Instruction& instruction : code) {
      if (const auto* jump = std::get_if<Jump>(&instruction.action)) targets.insert(jump->target);
    }
    Code result;
    int rounds = 0;
    for (Instruction& instruction : code) {
      if (renumber(instruction.action, targets, rounds)) result.push_back(std::move(instruction));
    }
    return result;
  }

  Text textOf(const Parts& parts) {
    Text text(1);
    for (const Part& part : parts) {
      text.back().literal += part.literal;
      if (part.term.isRegister()) {
        text.back() = {std::move(text.back().literal), number(part.term.asRegister()), part.type,
                       part.format};
        text.emplace_back();
      } else if (part.term.isUnknown()) {
        throw NotSupported(pass_.script.span,
                           "printing the length of a string whose text depends on the execution");
      } else if (part.term.kind == Term::Kind::Constant) {
        text.back().literal += formatValue(part.format, part.type, part.term.value);
      } else if (part.term.isDefined() && !partsOf(part.term.id())) {
        text.back().literal += formatText(
            part.format,
            fmt::format("{}@{:x}", heap_.object(part.term.id()).type->binaryName, valueOf(part.term)));
      } else if (part.term.isDefined()) {
        // A piece needs a register, and the first thread's first instruction is sure to run.
        const auto held = static_cast<Register>(program_.registerCount++);
        Code& code = program_.threads[0].code;
        code.insert(code.begin(), {Compute{held, Op::Copy, Type::Reference, valueOf(part.term), Value{0}},
                                   pass_.script.span});
        text.back() = {std::move(text.back().literal), held, Type::Reference, part.format};
        text.emplace_back();
      }
    }
    if (text.size() > 1 && text.back().literal.empty()) text.pop_back();
    return text;
  }

  void describeObjects() {
    for (const auto& [id, object] : kept_) {
      if (!object.isReferenced) continue;
      const std::optional<Parts> parts = partsOf(id);
      const auto isPlain = [](const Part& part) {
        return !part.term.isRegister() && part.term.kind != Term::Kind::Object;
      };
      std::optional<Text> text;
      if (parts && (object.isShown || std::all_of(parts->begin(), parts->end(), isPlain)))
        text = textOf(*parts);
      program_.objects.push_back(
          {static_cast<CellId>(object.first), heap_.object(id).type->binaryName, std::move(text)});
    }
  }

  Pass& pass_;
  const Heap& heap_;
  Program program_;
  std::vector<bool> isLive_;
  std::vector<std::optional<Register>> registers_;
  std::map<ObjectId, Kept> kept_;
  std::vector<HeapCellId> pending_;
  std::map<HeapCellId, CellId> cells_;
  std::map<ObjectId, ThreadId> threads_;
};

}  // namespace

Program assemble(Pass& pass) { return Assembler(pass).run(); }

}  // namespace jmm::frontend
