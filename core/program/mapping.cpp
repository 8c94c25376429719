#include "core/program/mapping.hpp"

#include <array>

#include "core/result/errors.hpp"

namespace jmm {
namespace {

Sequence access(Mode mode) { return {std::nullopt, mode, std::nullopt}; }
Sequence fence(FenceKind kind) { return {kind, Mode::Plain, std::nullopt}; }

struct Row {
  Operation operation;
  Sequence x86;  ///< An Update, a Lock and an Unlock are locked instructions.
  Sequence arm;
};

Mapping column(Sequence Row::*target) {
  using enum Operation;
  const Sequence bare;
  const std::array<Row, 16> table{{
      {PlainLoad, bare, bare},
      {AcquireLoad, bare, access(Mode::Acquire)},
      {PlainStore, bare, bare},
      {ReleaseStore, bare, {FenceKind::DmbIsh, Mode::Plain, std::nullopt}},
      {VolatileStore, {std::nullopt, Mode::Plain, FenceKind::LockedAdd}, access(Mode::Release)},
      {PlainUpdate, bare, access(Mode::Release)},
      {AcquireUpdate, bare, {std::nullopt, Mode::Release, FenceKind::DmbIshLd}},
      {ReleaseUpdate, bare, {FenceKind::DmbIsh, Mode::Release, std::nullopt}},
      {VolatileUpdate, bare, access(Mode::Volatile)},
      {FullFence, fence(FenceKind::LockedAdd), fence(FenceKind::DmbIsh)},
      {ReleaseFence, bare, fence(FenceKind::DmbIsh)},
      {AcquireFence, bare, fence(FenceKind::DmbIshLd)},
      {StoreStoreFence, bare, fence(FenceKind::DmbIshSt)},
      {MonitorEnter, bare, access(Mode::Acquire)},
      {MonitorExit, bare, access(Mode::Release)},
      {Operation::Freeze, bare, fence(FenceKind::DmbIshSt)},
  }};
  Mapping mapping;
  for (const Row& row : table) mapping[row.operation] = row.*target;
  return mapping;
}

Operation operationOf(const Update& update) {
  switch (update.mode) {
    case Mode::Volatile: return Operation::VolatileUpdate;
    case Mode::Acquire: return Operation::AcquireUpdate;
    case Mode::Release: return Operation::ReleaseUpdate;
    default: return Operation::PlainUpdate;
  }
}

Operation operationOf(const Fence& fence) {
  switch (fence.kind) {
    case FenceKind::Full: return Operation::FullFence;
    case FenceKind::Release: return Operation::ReleaseFence;
    case FenceKind::StoreStore: return Operation::StoreStoreFence;
    default: return Operation::AcquireFence;
  }
}

Code mapCode(const Code& code, const Mapping& mapping) {
  Code mapped;
  for (const Instruction& instruction : code) {
    const auto operation = operationOf(instruction.action);
    if (!operation) {
      mapped.push_back(instruction);
      continue;
    }
    const Sequence& sequence = mapping.at(*operation);
    const auto emit = [&](Action action) {
      mapped.push_back({std::move(action), instruction.span, operation});
    };
    if (sequence.before) emit(Fence{*sequence.before});
    std::visit(
        [&](auto action) {
          if constexpr (requires { action.mode; }) {
            action.mode = sequence.mode;
            emit(std::move(action));
          }
        },
        instruction.action);
    if (sequence.after) emit(Fence{*sequence.after});
  }
  return mapped;
}

std::string armSuffix(Mode mode) {
  return mode == Mode::Volatile ? "al" : mode == Mode::Acquire ? "a" : mode == Mode::Release ? "l" : "";
}

std::string updateMnemonic(const Update& update, Target target) {
  if (target == Target::X86) {
    if (!update.expected && update.op == Op::Copy) return "xchg";
    return !update.expected && update.op == Op::Add ? "lock xadd" : "lock cmpxchg";
  }
  static const std::map<Op, std::string> kStems{
      {Op::Copy, "swp"},   {Op::Add, "ldadd"},          {Op::And, "ldclr"},
      {Op::Or, "ldset"},   {Op::Xor, "ldeor"},          {Op::Min, "ldsmin"},
      {Op::Max, "ldsmax"}, {Op::MinUnsigned, "ldumin"}, {Op::MaxUnsigned, "ldumax"}};
  const auto stem = kStems.find(update.op);
  return (update.expected || stem == kStems.end() ? "cas" : stem->second) + armSuffix(update.mode);
}

}  // namespace

const Mapping& mappingFor(Target target) {
  static const Mapping kX86 = column(&Row::x86);
  static const Mapping kArm = column(&Row::arm);
  ensure(target != Target::Java, "only machines have a mapping");
  return target == Target::X86 ? kX86 : kArm;
}

std::optional<Operation> operationOf(const Action& action) {
  using Found = std::optional<Operation>;
  return std::visit(Overloaded{
                        [](const Load& load) -> Found {
                          return load.mode <= Mode::Opaque ? Operation::PlainLoad : Operation::AcquireLoad;
                        },
                        [](const Store& store) -> Found {
                          if (store.mode <= Mode::Opaque) return Operation::PlainStore;
                          return store.mode == Mode::Release ? Operation::ReleaseStore
                                                             : Operation::VolatileStore;
                        },
                        [](const Update& update) -> Found { return operationOf(update); },
                        [](const Fence& fence) -> Found { return operationOf(fence); },
                        [](const Lock&) -> Found { return Operation::MonitorEnter; },
                        [](const Unlock&) -> Found { return Operation::MonitorExit; },
                        [](const Freeze&) -> Found { return Operation::Freeze; },
                        [](const auto&) -> Found { return std::nullopt; },
                    },
                    action);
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

std::string mnemonic(const Action& action, Target target) {
  if (const auto* fence = std::get_if<Fence>(&action)) return std::string(nameOf(fence->kind));
  if (target == Target::Java) return "";
  const bool x86 = target == Target::X86;
  return std::visit(
      Overloaded{
          [&](const Load& load) -> std::string {
            if (x86) return "mov";
            if (load.mode == Mode::AcquirePc) return "ldapr";
            return "ld" + armSuffix(load.mode) + (load.exclusive ? "xr" : "r");
          },
          [&](const Store& store) -> std::string {
            return x86 ? "mov" : "st" + armSuffix(store.mode) + (store.exclusiveStatus ? "xr" : "r");
          },
          [&](const Update& update) { return updateMnemonic(update, target); },
          [&](const Lock& lock) { return x86 ? "lock cmpxchg" : "cas" + armSuffix(lock.mode); },
          [&](const Unlock& unlock) { return x86 ? "xchg" : "st" + armSuffix(unlock.mode) + "r"; },
          [](const auto&) { return std::string(); },
      },
      action);
}

std::string_view nameOf(FenceKind kind) {
  static constexpr std::array<std::string_view, index(FenceKind::Isb) + 1> kNames{
      "fullFence", "releaseFence", "acquireFence", "loadLoadFence", "storeStoreFence",
      "lock addl", "mfence",       "lfence",       "sfence",        "dmb sy",
      "dmb ld",    "dmb st",       "dmb ish",      "dmb ishld",     "dmb ishst",
      "dmb osh",   "dmb oshld",    "dmb oshst",    "dsb sy",        "dsb ld",
      "dsb st",    "dsb ish",      "dsb ishld",    "dsb ishst",     "dsb osh",
      "dsb oshld", "dsb oshst",    "isb"};
  return kNames.at(index(kind));
}

std::string_view nameOf(Mode mode) {
  static constexpr std::array<std::string_view, 6> kNames{"plain",   "opaque",   "acquire",
                                                          "release", "volatile", "acquire"};
  return kNames.at(index(mode));
}

std::string_view nameOf(Target target) {
  static constexpr std::array<std::string_view, 3> kNames{"java", "x86", "arm"};
  return kNames.at(index(target));
}

}  // namespace jmm
