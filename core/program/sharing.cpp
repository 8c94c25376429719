#include "core/program/sharing.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace jmm {
namespace {

const Address* addressOf(const Action& action) {
  if (const auto* load = std::get_if<Load>(&action)) return &load->address;
  if (const auto* store = std::get_if<Store>(&action)) return &store->address;
  if (const auto* update = std::get_if<Update>(&action)) return &update->address;
  return nullptr;
}

template <class Visit>
void forEachAccess(const Program& program, const Visit& visit) {
  for (const Thread& thread : program.threads) {
    for (const Instruction& instruction : thread.code) {
      const Address* address = addressOf(instruction.action);
      if (address == nullptr) continue;
      for (const CellId cell : address->candidates) visit(thread, instruction, cell);
    }
  }
}

}  // namespace

Sharing sharingIn(const Program& program) {
  Sharing sharing;
  sharing.sources = program.sources;
  std::map<CellId, std::set<const Thread*>> users;
  std::set<CellId> written;
  forEachAccess(program, [&](const Thread& thread, const Instruction& instruction, CellId cell) {
    users[cell].insert(&thread);
    if (!std::holds_alternative<Load>(instruction.action)) written.insert(cell);
  });
  forEachAccess(program, [&](const Thread&, const Instruction& instruction, CellId id) {
    const Cell& cell = program.cells[index(id)];
    if (cell.role != Cell::Role::Data || users[id].size() < 2 || !written.contains(id)) return;
    const SharedAccess access{instruction.span, cell.declaration};
    if (std::ranges::find(sharing.accesses, access) == sharing.accesses.end())
      sharing.accesses.push_back(access);
  });
  return sharing;
}

}  // namespace jmm
