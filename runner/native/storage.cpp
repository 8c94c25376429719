#include "runner/native/storage.hpp"

#include <algorithm>
#include <numeric>

namespace jmm::runner {
namespace {

const Address* addressOf(const Action& action) {
  return std::visit(
      [](const auto& access) -> const Address* {
        if constexpr (requires { access.address; }) return &access.address;
        return nullptr;
      },
      action);
}

std::optional<Register> resultOf(const Action& action) {
  using Found = std::optional<Register>;
  return std::visit(Overloaded{
                        [](const Store& store) { return store.exclusiveStatus; },
                        [](const Update& update) { return update.old; },
                        [](const auto& other) -> Found {
                          if constexpr (requires { other.result; }) return other.result;
                          return std::nullopt;
                        },
                    },
                    action);
}

std::vector<Register> sourcesOf(const Action& action) {
  using Operands = std::vector<Operand>;
  Operands operands = std::visit(Overloaded{
                                     [](const Compute& compute) {
                                       return Operands{compute.left, compute.right};
                                     },
                                     [](const Select& select) {
                                       return Operands{select.condition, select.ifTrue, select.ifFalse};
                                     },
                                     [](const Store& store) { return Operands{store.value}; },
                                     [](const Update& update) {
                                       return Operands{update.value, update.expected.value_or(Value{0})};
                                     },
                                     [](const Jump& jump) { return Operands{jump.condition}; },
                                     [](const RoundEnd& end) {
                                       return Operands{end.sameLocals, end.sameControl};
                                     },
                                     [](const auto&) { return Operands{}; },
                                 },
                                 action);
  if (const Address* address = addressOf(action))
    operands.insert(operands.end(), {address->object, address->offset});
  std::vector<Register> sources;
  for (const Operand& operand : operands) {
    if (const auto* source = std::get_if<Register>(&operand)) sources.push_back(*source);
  }
  return sources;
}

/// A set of registers, as bits.
class Live {
 public:
  void add(Register value) {
    words_.resize(std::max(words_.size(), index(value) / 64 + 1));
    words_[index(value) / 64] |= bit(value);
  }
  void remove(Register value) {
    if (has(value)) words_[index(value) / 64] &= ~bit(value);
  }
  void merge(const Live& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    for (std::size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
  }
  [[nodiscard]] bool has(Register value) const {
    return index(value) / 64 < words_.size() && (words_[index(value) / 64] & bit(value)) != 0;
  }

 private:
  static std::uint64_t bit(Register value) { return std::uint64_t{1} << (index(value) % 64); }

  std::vector<std::uint64_t> words_;
};

std::vector<CellRange> merged(std::vector<CellRange> ranges) {
  std::sort(ranges.begin(), ranges.end(), [](CellRange a, CellRange b) { return a.first < b.first; });
  std::vector<CellRange> result;
  for (const CellRange range : ranges) {
    if (result.empty() || result.back().end < range.first) result.push_back(range);
    result.back().end = std::max(result.back().end, range.end);
  }
  return result;
}

class FramePlanner {
 public:
  /// `shown` holds the registers that are read once their thread has stopped for good.
  FramePlanner(const Program& program, const Code& code, const Live& shown) : code_(code), shown_(shown) {
    for (const Object& object : program.objects) {
      for (const Piece& piece : object.text.value_or(Text{})) {
        if (piece.source) spells_.emplace(*piece.source, object.first);
      }
    }
  }

  Frame plan() {
    Live live;
    Live kept = shown_;
    std::map<LabelId, Live> atLabel;
    std::map<LabelId, std::size_t> jumpsLeft;
    std::map<LabelId, std::size_t> lastEnd;
    for (const Instruction& instruction : code_) {
      if (const auto* jump = std::get_if<Jump>(&instruction.action)) ++jumpsLeft[jump->target];
    }
    // Every jump goes forward, and a repeat puts back what was live at its round's start, so one
    // backward pass finds what is live.
    for (std::size_t place = code_.size(); place-- > 0;) {
      const Action& action = code_[place].action;
      if (std::holds_alternative<Fail>(action) || std::holds_alternative<Cut>(action)) live = {};
      if (const auto* label = std::get_if<Label>(&action)) atLabel[label->id] = live;
      if (const auto* jump = std::get_if<Jump>(&action)) {
        const auto* constant = std::get_if<Value>(&jump->condition);
        if (constant != nullptr && (*constant == 0) == jump->ifZero) live = {};
        live.merge(atLabel.at(jump->target));
        if (--jumpsLeft[jump->target] == 0) atLabel.erase(jump->target);
      }
      if (const auto* end = std::get_if<RoundEnd>(&action)) {
        lastEnd.emplace(end->id, place);
        if (frame_.overrun == 0 && canOverrun(code_, place)) frame_.overrun = frame_.size++;
      }
      if (const auto* start = std::get_if<RoundStart>(&action);
          start != nullptr && lastEnd.contains(start->id)) {
        frame_.rounds[start->id] = planRound(place, lastEnd[start->id], live);
        kept.merge(live);
      }
      if (const auto result = resultOf(action)) live.remove(*result);
      for (const Register source : sourcesOf(action)) live.add(source);
      if (canStopBefore(action)) kept.merge(live);
    }
    for (const Instruction& instruction : code_) {
      const auto result = resultOf(instruction.action);
      if (!result || frame_.words.contains(*result)) continue;
      if (kept.has(*result)) {
        frame_.words[*result] = frame_.size++;
      } else {
        frame_.locals.insert(*result);
      }
    }
    return std::move(frame_);
  }

 private:
  RoundPlan planRound(std::size_t start, std::size_t end, const Live& live) {
    RoundPlan round;
    std::set<Register> written;
    bool starts = false;
    for (std::size_t place = start; place < end; ++place) {
      const Action& action = code_[place].action;
      if (const auto result = resultOf(action)) written.insert(*result);
      starts |= std::holds_alternative<Start>(action);
      if (const auto* allocate = std::get_if<Allocate>(&action)) {
        const auto first = static_cast<Value>(allocate->first);
        round.fresh.push_back({first, first + allocate->count});
      }
    }
    for (const Register value : written) {
      if (live.has(value) || shown_.has(value)) round.saved.emplace_back(value, frame_.size++);
      // A string or a box is new in the round that gives it its text.
      const auto [from, to] = spells_.equal_range(value);
      for (auto object = from; object != to; ++object) {
        round.fresh.push_back({static_cast<Value>(object->second), static_cast<Value>(object->second) + 1});
      }
    }
    round.fresh = merged(std::move(round.fresh));
    if (starts || !round.fresh.empty()) round.committed = frame_.size++;
    return round;
  }

  const Code& code_;
  const Live& shown_;
  std::multimap<Register, CellId> spells_;
  Frame frame_;
};

void planCells(const Program& program, Storage& storage) {
  // Cells that one access may touch must be equally wide, so they are joined into classes.
  std::vector<std::size_t> parents(program.cells.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t cell) {
    while (parents[cell] != cell) cell = parents[cell] = parents[parents[cell]];
    return cell;
  };
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    for (const Instruction& instruction : codeOf(program, thread)) {
      const Address* address = addressOf(instruction.action);
      if (address == nullptr) continue;
      for (const CellId cell : address->candidates) {
        storage.accessed.insert(cell);
        parents.at(root(index(cell))) = root(index(address->candidates.front()));
      }
    }
  }
  storage.bits.assign(program.cells.size(), 32);
  for (std::size_t cell = 0; cell < program.cells.size(); ++cell) {
    if (program.cells[cell].type != Type::Int) storage.bits[root(cell)] = 64;
  }
  for (std::size_t cell = 0; cell < program.cells.size(); ++cell)
    storage.bits[cell] = storage.bits[root(cell)];
}

/// Sizes a batch to stay near the caches, and gives each thread's frames an array of their own.
void planBatch(Storage& storage) {
  constexpr std::size_t kBytes = std::size_t{1} << 20;
  constexpr std::size_t kLineWords = 16;
  std::size_t words =
      storage.accessed.empty()
          ? 0
          : kLineWords * (index(*storage.accessed.rbegin()) - index(*storage.accessed.begin()) + 1);
  for (const Frame& frame : storage.frames) words += frame.size;
  storage.capacity = std::clamp<std::size_t>(4 * kBytes / (words * sizeof(Value)) / kLineWords * kLineWords,
                                             kLineWords, 8192);
  for (Frame& frame : storage.frames) {
    frame.offset = storage.frameWords;
    storage.frameWords += frame.size * storage.capacity + kLineWords;
  }
}

}  // namespace

bool RoundPlan::isFresh(CellId cell) const {
  const auto number = static_cast<Value>(cell);
  return std::any_of(fresh.begin(), fresh.end(),
                     [&](CellRange range) { return range.first <= number && number < range.end; });
}

int Storage::bitsAt(const Address& address) const {
  return address.candidates.empty() ? 64 : bits.at(index(address.candidates.front()));
}

const Code& codeOf(const Program& program, std::size_t thread) {
  return thread == program.threads.size() ? program.epilogue : program.threads.at(thread).code;
}

bool canStopBefore(const Action& action) {
  // A stop would lose the reservation that a store-exclusive needs.
  if (const auto* store = std::get_if<Store>(&action)) return !store->exclusiveStatus;
  return addressOf(action) != nullptr || std::holds_alternative<Join>(action);
}

bool canEndAt(const Action& action) {
  return std::holds_alternative<Fail>(action) || std::holds_alternative<RoundEnd>(action) ||
         std::holds_alternative<Lock>(action) || std::holds_alternative<Join>(action);
}

bool canOverrun(const Code& code, std::size_t place) {
  const auto& end = std::get<RoundEnd>(code[place].action);
  if (end.sameControl == end.sameLocals || end.sameControl == Operand{Value{0}}) return false;
  const auto next = std::find_if(code.begin() + static_cast<std::ptrdiff_t>(place) + 1, code.end(),
                                 [](const Instruction& instruction) {
                                   return !std::holds_alternative<Label>(instruction.action) &&
                                          !std::holds_alternative<Compute>(instruction.action);
                                 });
  return next != code.end() && std::holds_alternative<Cut>(next->action);
}

Storage planStorage(const Program& program, const OutcomeReader& reader) {
  Storage storage;
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    for (const Instruction& instruction : codeOf(program, thread)) {
      if (const auto result = resultOf(instruction.action)) storage.owners.emplace(*result, thread);
    }
  }
  Live shown;
  for (const Register observed : reader.registers()) shown.add(observed);
  for (const Instruction& instruction : program.epilogue) {
    for (const Register source : sourcesOf(instruction.action)) {
      const auto owner = storage.owners.find(source);
      if (owner != storage.owners.end() && owner->second != program.threads.size()) shown.add(source);
    }
  }
  for (std::size_t thread = 0; thread <= program.threads.size(); ++thread) {
    storage.frames.push_back(FramePlanner(program, codeOf(program, thread), shown).plan());
  }
  for (const Thread& thread : program.threads) {
    for (const Instruction& instruction : thread.code) {
      if (const auto* start = std::get_if<Start>(&instruction.action))
        storage.frames.at(index(start->thread)).linked = true;
      if (const auto* join = std::get_if<Join>(&instruction.action))
        storage.frames.at(index(join->thread)).linked = true;
    }
  }
  planCells(program, storage);
  planBatch(storage);
  return storage;
}

}  // namespace jmm::runner
