#include "report/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/program/mapping.hpp"
#include "core/program/mnemonic.hpp"
#include "report/layout.hpp"

namespace jmm::report {
namespace {

constexpr std::size_t kVariableWidth = 32;

/// The orderings that a compiler must keep, with _ for the access itself.
std::string_view barriersOf(const Action& action, Operation operation) {
  switch (operation) {
    case Operation::PlainLoad:
    case Operation::PlainStore:
    case Operation::PlainUpdate: return "none";
    case Operation::AcquireLoad:
    case Operation::VolatileLoad:
    case Operation::AcquireUpdate:
    case Operation::MonitorEnter: return "_ LoadLoad LoadStore";
    case Operation::ReleaseStore:
    case Operation::ReleaseUpdate:
    case Operation::MonitorExit: return "LoadStore StoreStore _";
    case Operation::VolatileStore: return "LoadStore StoreStore _ StoreLoad";
    case Operation::VolatileAddOrSwap:
    case Operation::VolatileUpdate: return "LoadStore StoreStore _ LoadLoad LoadStore StoreLoad";
    case Operation::FullFence: return "LoadLoad LoadStore StoreStore StoreLoad";
    case Operation::ReleaseFence: return "LoadStore StoreStore";
    case Operation::AcquireFence:
      return std::get<Fence>(action).kind == FenceKind::LoadLoad ? "LoadLoad" : "LoadLoad LoadStore";
    case Operation::StoreStoreFence:
    case Operation::Freeze: break;
  }
  return "StoreStore";
}

std::string instructionsOf(const Program& program, const Instruction& instruction, Target target) {
  const Type type = std::visit(
      [&](const auto& access) {
        if constexpr (requires { access.address; })
          return program.cells.at(index(access.address.candidates.at(0))).type;
        return Type::Int;
      },
      instruction.action);
  std::vector<std::string> names;
  for (const Instruction& one : mapInstruction(instruction, mappingFor(target)))
    names.push_back(mnemonic(one.action, target, type));
  return names.empty() ? "none" : fmt::to_string(fmt::join(names, "; "));
}

/// The names of the cells that a user knows; empty for the library's bookkeeping.
std::string variablesOf(const Program& program, const std::vector<CellId>& cells) {
  std::vector<std::string_view> names;
  for (const CellId id : cells) {
    const Cell& cell = program.cells.at(index(id));
    if (cell.role != Cell::Role::Internal &&
        std::find(names.begin(), names.end(), cell.name) == names.end()) {
      names.emplace_back(cell.name);
    }
  }
  return clipped(printable(fmt::to_string(fmt::join(names, " or "))), kVariableWidth);
}

/// What it does and in which mode; nothing if it is of no concern to a user.
std::vector<std::string> describeAccess(const Program& program, const Action& action) {
  using Cells = std::vector<std::string>;
  const auto access = [&](std::string_view verb, const std::vector<CellId>& cells, std::string_view mode) {
    const std::string variables = variablesOf(program, cells);
    return variables.empty() ? Cells() : Cells{fmt::format("{} {}", verb, variables), std::string(mode)};
  };
  return std::visit(
      Overloaded{
          [&](const Load& it) { return access("read", it.address.candidates, nameOf(it.mode)); },
          [&](const Store& it) { return access("write", it.address.candidates, nameOf(it.mode)); },
          [&](const Update& it) {
            return access(it.expected ? "CAS" : "update", it.address.candidates, nameOf(it.mode));
          },
          [&](const Lock& it) { return access("lock", it.address.candidates, "monitor"); },
          [&](const Unlock& it) { return access("unlock", it.address.candidates, "monitor"); },
          [&](const Freeze& it) { return access("freeze", it.cells, "final"); },
          [&](const Fence& it) {
            return Cells{std::string(nameOf(it.kind)), "fence"};
          },
          [](const auto&) { return Cells(); },
      },
      action);
}

struct SourceLine {
  Span span;
  std::vector<std::pair<int, std::vector<std::string>>> accesses;  ///< Each with its column.
};

}  // namespace

std::string listInstructions(const Program& program, const std::vector<Target>& targets) {
  const SourceFile* home = program.sources.at(0).get();
  // Inlining and unrolling repeat a line's accesses, which are listed once.
  std::map<std::pair<std::string, int>, SourceLine> sourceLines;
  for (const Thread& thread : program.threads) {
    for (const Instruction& instruction : thread.code) {
      const Span& span = instruction.span;
      std::vector<std::string> cells = describeAccess(program, instruction.action);
      if (cells.empty() || span.file == nullptr) continue;
      const Operation operation = operationOf(instruction.action).value();
      cells[0].insert(0, "  ");
      for (const Target target : targets) cells.push_back(instructionsOf(program, instruction, target));
      cells.emplace_back(barriersOf(instruction.action, operation));
      SourceLine& line = sourceLines[{span.file == home ? "" : span.file->path, span.line}];
      line.span = span;
      const std::pair entry(span.column, std::move(cells));
      if (std::find(line.accesses.begin(), line.accesses.end(), entry) == line.accesses.end())
        line.accesses.push_back(entry);
    }
  }
  if (sourceLines.empty()) return "No thread touches shared memory.\n";

  std::vector<std::vector<std::string>> lines{{"  access", "mode"}};
  for (const Target target : targets) lines[0].emplace_back(factsOf(target).title);
  lines[0].emplace_back("barriers (_ is the access)");
  for (const auto& [key, line] : sourceLines) {
    lines.emplace_back();
    lines.push_back({clipped(
        printable(fmt::format("{}: {}", describeLine(line.span, home), sourceAt(line.span))), kPageWidth)});
    for (const auto& [column, cells] : line.accesses) lines.push_back(cells);
  }
  return alignColumns(lines, "");
}

}  // namespace jmm::report
