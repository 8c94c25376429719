// A Java program as a litmus test: its variables, its columns of code and its final condition.

#include <fmt/ranges.h>

#include <algorithm>

#include "core/program/mapping.hpp"
#include "frontend/litmus/litmus.hpp"
#include "frontend/litmus/syntax.hpp"
#include "frontend/litmus/writer/flattening.hpp"
#include "frontend/litmus/writer/formula.hpp"
#include "frontend/litmus/writer/thread_writer.hpp"

namespace jmm::litmus {
namespace {

bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isDigit(char c) { return c >= '0' && c <= '9'; }

std::string plainWord(std::string_view text) {
  std::string word;
  for (const char c : text) word += isLetter(c) || isDigit(c) ? c : '_';
  return word;
}

/// Text for a comment. herd7 looks for quotes and for comments inside one.
std::string harmless(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c < ' ' || c > '~' || c == '"' || c == '*' || c == '{'; },
      '_');
  return text;
}

/// A longer name might be a mnemonic, a register, or a word of the C that litmus7 writes, so it gets a
/// prefix.
std::vector<std::string> nameCells(const Program& program) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Cell& cell : program.cells) {
    std::string name = plainWord(cell.name.starts_with("this.") ? cell.name.substr(5) : cell.name);
    if (name.ends_with("_value")) name.erase(name.rfind('_'));
    if (name.size() != 1 || std::string_view("acdefghmnopqtuvwxyz").find(name[0]) == std::string_view::npos)
      name.insert(0, "v_");
    while (!taken.insert(name).second) name += fmt::format("_{}", names.size());
    names.push_back(std::move(name));
  }
  return names;
}

/// Whether a thread can make or meet a value that needs more than 32 bits.
bool usesWideValues(const Program& program) {
  const auto isLarge = [](const Operand& operand) {
    const auto* value = std::get_if<Value>(&operand);
    return value != nullptr && *value != wrap(Type::Int, *value);
  };
  const auto isWideInstruction = [&](const Instruction& instruction) {
    const auto operands = operandsOf(instruction.action);
    const auto* compute = std::get_if<Compute>(&instruction.action);
    const auto* update = std::get_if<Update>(&instruction.action);
    return std::any_of(operands.begin(), operands.end(), isLarge) ||
           (update != nullptr && isWide(update->type)) ||
           (compute != nullptr && compute->op != Op::Copy && !isComparison(compute->op) &&
            (isWide(compute->type) || compute->op == Op::ToLong || compute->op == Op::ToDouble));
  };
  return std::any_of(program.cells.begin(), program.cells.end(),
                     [&](const Cell& cell) { return isLarge(cell.initial); }) ||
         std::any_of(program.threads.begin(), program.threads.end(), [&](const Thread& thread) {
           return std::any_of(thread.code.begin(), thread.code.end(), isWideInstruction);
         });
}

auto* makerFor(Target target) {
  switch (target) {
    case Target::Arm: return makeArmWriter;
    case Target::RiscV: return makeRiscvWriter;
    case Target::Power: return makePowerWriter;
    default: return makeX86Writer;
  }
}

class TestWriter {
 public:
  TestWriter(Program program, const Deadline& deadline)
      : program_(std::move(program)),
        statuses_(flatten(program_)),
        values_(program_, deadline),
        layout_{program_, values_, nameCells(program_),
                program_.target == Target::X86 || usesWideValues(program_)} {
    for (std::size_t i = 0; i < program_.threads.size(); ++i) {
      owners_[statuses_[i].status] = i;
      for (const Instruction& instruction : program_.threads[i].code) {
        if (const auto result = resultOf(instruction.action)) owners_[*result] = i;
      }
    }
    readEpilogue(deadline);
    writeThreads();
  }

  [[nodiscard]] std::string text(const std::string& name) const {
    const auto namer = [this](Place place) { return nameOf(place); };
    const auto architecture =
        std::find_if(kArchitectures.rbegin(), kArchitectures.rend(),
                     [&](const ArchitectureFacts& one) { return one.target == program_.target; });
    std::string text =
        fmt::format("{} {}\n{}{}{}", architecture->name, plainWord(name), legend(), initialState(), code());
    if (!shown_.empty()) text += fmt::format("locations [{};]\n", fmt::join(namesOf(shown_), "; "));
    if (filter_ != Formula()) text += fmt::format("filter ({})\n", printFormula(filter_, namer));
    return text +
           fmt::format("{} ({})\n", program_.question ? "exists" : "forall", printFormula(condition_, namer));
  }

 private:
  void readEpilogue(const Deadline& deadline) {
    std::set<Register> computed;
    for (const auto& [which, thread] : owners_) computed.insert(which);
    const Epilogue epilogue(program_, values_, std::move(computed), deadline);
    for (const Column& column : program_.columns) {
      std::set<Place>& sources = columns_.emplace_back();
      for (const Piece& piece : column.text) {
        if (piece.source) sources.merge(epilogue.sourcesOf(*piece.source));
      }
      shown_.insert(sources.begin(), sources.end());
    }
    std::vector<Register> conditions;
    for (const Condition& requirement : program_.requirements) conditions.push_back(requirement.holds);
    condition_ = epilogue.formulaOf(program_.question ? std::vector{program_.question->holds} : conditions);
    for (const ThreadStatus& thread : statuses_) {
      const auto isNot = [&](Status status) {
        return equals(thread.status, static_cast<Value>(status), true);
      };
      if (thread.mayFail) condition_ = both(condition_, isNot(Status::Failed));
      if (thread.mayFail) shown_.insert(thread.status);
      if (thread.mayWait) filter_ = both(filter_, isNot(Status::Waiting));
      if (thread.startFlag)
        filter_ = both(filter_, either(isNot(Status::NotStarted), equals(*thread.startFlag, 0)));
    }
    places_ = shown_;
    collectPlaces(condition_, places_);
    collectPlaces(filter_, places_);
  }

  void writeThreads() {
    std::vector<std::set<Register>> observed(program_.threads.size());
    for (const Place& place : places_) {
      if (const auto* which = std::get_if<Register>(&place)) observed[owners_.at(*which)].insert(*which);
    }
    for (std::size_t i = 0; i < program_.threads.size(); ++i) {
      Allocation allocation = allocate(program_.threads[i].code, observed[i]);
      for (const Instruction& instruction : allocation.code) {
        std::visit(
            [&](const auto& it) {
              if constexpr (requires { it.address; })
                places_.insert(it.address.candidates.begin(), it.address.candidates.end());
            },
            instruction.action);
      }
      writers_.push_back(makerFor(program_.target)(layout_, std::move(allocation), i));
      writers_.back()->write();
    }
  }

  [[nodiscard]] std::string nameOf(Place place) const {
    if (const auto* cell = std::get_if<CellId>(&place)) return layout_.names.at(index(*cell));
    return writers_[owners_.at(std::get<Register>(place))]->placeOf(std::get<Register>(place));
  }

  [[nodiscard]] std::vector<std::string> namesOf(const std::set<Place>& places) const {
    std::vector<std::string> names;
    names.reserve(places.size());
    for (const Place& place : places) names.push_back(nameOf(place));
    return names;
  }

  [[nodiscard]] std::string legend() const {
    std::string text = "(* Written by jmmcheck.\n";
    for (std::size_t i = 0; i < program_.threads.size(); ++i) {
      text += fmt::format("   P{} is the thread {}", i, harmless(program_.threads[i].name));
      if (statuses_[i].mayFail)
        text += fmt::format(", which failed if {} is {}", nameOf(statuses_[i].status), index(Status::Failed));
      text += '\n';
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (!columns_[i].empty())
        text += fmt::format("   {} is {}\n", fmt::join(namesOf(columns_[i]), " with "),
                            harmless(program_.columns[i].name));
    }
    if (filter_ != Formula())
      text +=
          "   Whatever may wait is tried a bounded number of times, and the filter keeps the executions\n"
          "   in which it succeeded. Hangs and deadlocks do not show.\n";
    for (const std::string& loop : program_.shrunk) text += fmt::format("   {}\n", harmless(loop));
    return text + "*)\n";
  }

  [[nodiscard]] std::string initialState() const {
    const std::string_view type = layout_.wide ? "int64_t" : "int";
    std::vector<std::vector<std::string>> lines(1 + writers_.size());
    for (std::size_t i = 0; i < writers_.size(); ++i) lines[1 + i] = writers_[i]->initials();
    for (const Place& place : places_) {
      if (const auto* cell = std::get_if<CellId>(&place)) {
        lines[0].push_back(
            fmt::format("{} {}={}", type, nameOf(place), program_.cells[index(*cell)].initial));
      } else if (layout_.wide) {
        lines[1 + owners_.at(std::get<Register>(place))].push_back(fmt::format("{} {}", type, nameOf(place)));
      }
    }
    std::string text = "{\n";
    for (const auto& items : lines) {
      if (!items.empty()) text += fmt::format("{};\n", fmt::join(items, "; "));
    }
    return text + "}\n";
  }

  [[nodiscard]] std::string code() const {
    std::size_t height = 1;
    for (const auto& writer : writers_) height = std::max(height, writer->lines().size());
    std::vector<std::string> rows(height + 1);
    for (std::size_t i = 0; i < writers_.size(); ++i) {
      std::vector<std::string> column = writers_[i]->lines();
      column.insert(column.begin(), fmt::format("P{}", i));
      column.resize(rows.size());
      std::size_t width = 0;
      for (const std::string& cell : column) width = std::max(width, cell.size());
      for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row] += fmt::format(" {:{}} {}", column[row], width, i + 1 < writers_.size() ? "|" : ";\n");
      }
    }
    return fmt::to_string(fmt::join(rows, ""));
  }

  Program program_;
  std::vector<ThreadStatus> statuses_;
  ProgramValues values_;
  Layout layout_;
  std::map<Register, std::size_t> owners_;  ///< The thread that sets each register.
  std::vector<std::set<Place>> columns_;
  std::set<Place> shown_;
  std::set<Place> places_;  ///< All that the test names.
  Formula condition_;
  Formula filter_;
  std::vector<std::unique_ptr<ThreadWriter>> writers_;
};

}  // namespace

std::string writeLitmus(const Program& program, const std::string& name, Target target,
                        const Deadline& deadline) {
  ensure(program.target == Target::Java && target != Target::Java, "Java is written for a machine");
  if (program.threads.empty())
    throw InputError(program.sources.at(0)->path, "a litmus test needs at least one thread");
  return TestWriter(mapProgram(program, target), deadline).text(name);
}

}  // namespace jmm::litmus
