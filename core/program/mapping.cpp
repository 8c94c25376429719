#include "core/program/mapping.hpp"

#include "core/result/errors.hpp"

namespace jmm {
namespace {

using enum FenceKind;
using Fences = std::vector<FenceKind>;

Sequence access(Mode mode) { return {{}, mode}; }
Sequence fence(FenceKind kind) { return {{kind}}; }

/// A plain store and a plain load keep their order but for the store buffer. An Update and a Lock are locked
/// instructions.
Mapping x86Column() {
  Mapping mapping;
  for (std::size_t row = 0; row <= index(Operation::Freeze); ++row) mapping[static_cast<Operation>(row)] = {};
  mapping[Operation::VolatileStore].after = {LockedAdd};
  mapping[Operation::FullFence] = fence(LockedAdd);
  return mapping;
}

Mapping armColumn() {
  const Fences release{DmbIshSt, DmbIshLd};
  return {
      {Operation::PlainLoad, {}},
      {Operation::AcquireLoad, access(Mode::Acquire)},
      {Operation::VolatileLoad, access(Mode::Acquire)},
      {Operation::PlainStore, {}},
      {Operation::ReleaseStore, {release}},
      {Operation::VolatileStore, access(Mode::Release)},
      {Operation::PlainUpdate, access(Mode::Release)},
      {Operation::AcquireUpdate, {{}, Mode::Release, {DmbIshLd}}},
      {Operation::ReleaseUpdate, {release, Mode::Release}},
      {Operation::VolatileUpdate, access(Mode::Volatile)},
      {Operation::VolatileAddOrSwap, access(Mode::Volatile)},
      {Operation::FullFence, fence(DmbIsh)},
      {Operation::ReleaseFence, fence(DmbIsh)},
      {Operation::AcquireFence, fence(DmbIshLd)},
      {Operation::StoreStoreFence, fence(DmbIshSt)},
      {Operation::MonitorEnter, access(Mode::Acquire)},
      {Operation::MonitorExit, access(Mode::Release)},
      {Operation::Freeze, fence(DmbIshSt)},
  };
}

Sequence exclusive(Fences before, Mode mode, Fences after) {
  return {std::move(before), mode, std::move(after), true};
}

Mapping riscvColumn() {
  const Fences release{FenceRwW};
  const Fences acquire{FenceRRw};
  return {
      {Operation::PlainLoad, {}},
      {Operation::AcquireLoad, {.after = acquire}},
      {Operation::VolatileLoad, {.after = acquire}},
      {Operation::PlainStore, {}},
      {Operation::ReleaseStore, {release}},
      {Operation::VolatileStore, {release, Mode::Plain, {FenceWR}}},
      {Operation::PlainUpdate, exclusive({}, Mode::Release, {})},
      {Operation::AcquireUpdate, exclusive({}, Mode::Release, acquire)},
      {Operation::ReleaseUpdate, exclusive(release, Mode::Release, {})},
      {Operation::VolatileUpdate, exclusive(release, Mode::Volatile, acquire)},
      {Operation::VolatileAddOrSwap, {release, Mode::Volatile, acquire}},
      {Operation::FullFence, fence(FenceRwRw)},
      {Operation::ReleaseFence, {release}},
      {Operation::AcquireFence, {acquire}},
      {Operation::StoreStoreFence, fence(FenceWW)},
      {Operation::MonitorEnter, exclusive({}, Mode::Acquire, {})},
      {Operation::MonitorExit, {release}},
      {Operation::Freeze, fence(FenceWW)},
  };
}

Mapping powerColumn() {
  return {
      {Operation::PlainLoad, {}},
      {Operation::AcquireLoad, {.after = {Isync}, .tested = true}},
      {Operation::VolatileLoad, {.before = {Sync}, .after = {Isync}, .tested = true}},
      {Operation::PlainStore, {}},
      {Operation::ReleaseStore, fence(Lwsync)},
      {Operation::VolatileStore, fence(Lwsync)},
      {Operation::PlainUpdate, exclusive({}, Mode::Plain, {})},
      {Operation::AcquireUpdate, exclusive({}, Mode::Plain, {Isync})},
      {Operation::ReleaseUpdate, exclusive({Lwsync}, Mode::Plain, {})},
      {Operation::VolatileUpdate, exclusive({Sync}, Mode::Plain, {Isync})},
      {Operation::VolatileAddOrSwap, exclusive({Sync}, Mode::Plain, {Isync})},
      {Operation::FullFence, fence(Sync)},
      {Operation::ReleaseFence, fence(Lwsync)},
      {Operation::AcquireFence, fence(Lwsync)},
      {Operation::StoreStoreFence, fence(Lwsync)},
      {Operation::MonitorEnter, exclusive({}, Mode::Plain, {Isync})},
      {Operation::MonitorExit, fence(Lwsync)},
      {Operation::Freeze, fence(Lwsync)},
  };
}

Operation rowOf(const Load& load) {
  if (load.mode <= Mode::Opaque) return Operation::PlainLoad;
  return load.mode == Mode::Volatile ? Operation::VolatileLoad : Operation::AcquireLoad;
}

Operation rowOf(const Store& store) {
  if (store.mode <= Mode::Opaque) return Operation::PlainStore;
  return store.mode == Mode::Release ? Operation::ReleaseStore : Operation::VolatileStore;
}

Operation rowOf(const Update& update) {
  if (update.mode == Mode::Acquire) return Operation::AcquireUpdate;
  if (update.mode == Mode::Release) return Operation::ReleaseUpdate;
  if (update.mode != Mode::Volatile) return Operation::PlainUpdate;
  // Whatever else is computed, and any type without an instruction of its width, takes a loop around a CAS.
  const bool word = update.type == Type::Int || update.type == Type::Long || update.type == Type::Reference;
  const bool direct = word && !update.expected && (update.op == Op::Copy || update.op == Op::Add);
  return direct ? Operation::VolatileAddOrSwap : Operation::VolatileUpdate;
}

Operation rowOf(const Fence& barrier) {
  switch (barrier.kind) {
    case Full: return Operation::FullFence;
    case Release: return Operation::ReleaseFence;
    case StoreStore: return Operation::StoreStoreFence;
    default: return Operation::AcquireFence;
  }
}

Operation rowOf(const Lock& /*lock*/) { return Operation::MonitorEnter; }
Operation rowOf(const Unlock& unlock) {
  return unlock.volatileStore ? Operation::VolatileStore : Operation::MonitorExit;
}
Operation rowOf(const Freeze& /*freeze*/) { return Operation::Freeze; }

void appendMapped(const Instruction& instruction, const Mapping& mapping, Code& mapped) {
  const auto operation = operationOf(instruction.action);
  if (!operation) return mapped.push_back(instruction);
  const Sequence& sequence = mapping.at(*operation);
  for (const FenceKind kind : sequence.before) mapped.push_back({Fence{kind}, instruction.span, operation});
  std::visit(
      [&](auto action) {
        if constexpr (requires { action.mode; }) {
          action.mode = sequence.mode;
          if constexpr (requires { action.exclusive; }) action.exclusive = sequence.exclusive;
          if constexpr (requires { action.tested; }) action.tested = sequence.tested;
          mapped.push_back({std::move(action), instruction.span, operation, instruction.modification});
        }
      },
      instruction.action);
  for (const FenceKind kind : sequence.after) mapped.push_back({Fence{kind}, instruction.span, operation});
}

Code mapCode(const Code& code, const Mapping& mapping) {
  Code mapped;
  for (const Instruction& instruction : code) appendMapped(instruction, mapping, mapped);
  return mapped;
}

}  // namespace

const Mapping& mappingFor(Target target) {
  static const std::map<Target, Mapping> kColumns{{Target::X86, x86Column()},
                                                  {Target::Arm, armColumn()},
                                                  {Target::RiscV, riscvColumn()},
                                                  {Target::Power, powerColumn()}};
  ensure(target != Target::Java, "only machines have a mapping");
  return kColumns.at(target);
}

std::optional<Operation> operationOf(const Action& action) {
  return std::visit(
      [](const auto& one) -> std::optional<Operation> {
        if constexpr (requires { rowOf(one); }) return rowOf(one);
        return std::nullopt;
      },
      action);
}

Code mapInstruction(const Instruction& instruction, const Mapping& mapping) {
  return mapCode({instruction}, mapping);
}

Program mapProgram(const Program& program, Target target) {
  return program.target == target ? program : mapProgram(program, target, mappingFor(target));
}

Program mapProgram(const Program& program, Target target, const Mapping& mapping) {
  if (program.target == target) return program;
  ensure(program.target == Target::Java, "only Java is mapped");
  Program mapped = program;
  mapped.target = target;
  for (Thread& thread : mapped.threads) thread.code = mapCode(thread.code, mapping);
  mapped.epilogue = mapCode(mapped.epilogue, mapping);
  return mapped;
}

}  // namespace jmm
