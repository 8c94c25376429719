#include "checker/vm/tallies.hpp"

#include <utility>

namespace jmm::vm {
namespace {

/// The store that takes the loaded value, if nothing but sums lie in between.
const Instruction* storeOf(const Code& code, const Instruction& load) {
  std::size_t slot = load.top - code.facts[code.indexOf(&load)].pops;
  for (const Instruction* at = &load + 1;; ++at) {
    const std::size_t first = at->top - code.facts[code.indexOf(at)].pops;
    const bool sums = (at->op >= Op::IAdd && at->op <= Op::DSub) || at->op == Op::I2L;
    if (sums) {
      slot = std::min(slot, first);
    } else if (first <= slot) {
      return at->op == Op::PutField || at->op == Op::PutStatic ? at : nullptr;
    } else if (at->op != Op::Load && at->op != Op::Constant && at->op != Op::GetField &&
               at->op != Op::GetStatic) {
      return nullptr;
    }
  }
}

}  // namespace

void Tallies::noteLoad(Field& field, const Method& method, const Instruction& load) {
  const Instruction* store = isReference(field.type()) ? nullptr : storeOf(*method.code, load);
  Field* target = nullptr;
  if (store != nullptr) {
    const classfile::Reference named = method.holder->file->reference(store->operand);
    if (named.owner == method.holder->name) target = method.holder->findField(named.name, named.descriptor);
    if (named.owner == field.holder->name) target = field.holder->findField(named.name, named.descriptor);
  }
  if (target == nullptr || target->isUsed) return noteUse(field);
  feeders_.emplace(target, &field);
  // Only a field that is added to itself is taken for a tally, and the machine reads none of those behind the
  // scenes.
  if (target == &field) hasChanged_ |= added_.insert(target).second;
  if (target != &field && !added_.contains(target)) noteUse(field);
}

void Tallies::use(const Field& field) {
  field.isUsed = true;

  hasChanged_ |= field.isTally;
  for (auto [at, end] = feeders_.equal_range(&field); at != end; ++at) noteUse(*at->second);
}

void Tallies::learn(Classes& classes) {
  if (!std::exchange(hasChanged_, false)) return;
  for (Field* field : added_) field->isTally = !field->isUsed;
  for (std::size_t id = 0; id < classes.size(); ++id) {
    Class& type = classes.at(id);
    type.tallyOffsets.clear();
    for (const Field* field : type.layout) {
      if (field->isTally) type.tallyOffsets.push_back(field->offset);
    }
  }
}

}  // namespace jmm::vm
