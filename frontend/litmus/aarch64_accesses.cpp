// AArch64's loads, stores and atomic instructions.

#include <algorithm>
#include <array>

#include "frontend/litmus/aarch64_operands.hpp"

namespace jmm::litmus {
namespace {

struct Transfer {
  std::string_view name;
  Mode mode = Mode::Plain;
  bool exclusive = false;
};

constexpr std::array<Transfer, 13> kTransfers{{
    {"ldr"},
    {"str"},
    {"ldar", Mode::Acquire},
    {"stlr", Mode::Release},
    {"ldapr", Mode::AcquirePc},
    {"ldxr", Mode::Plain, true},
    {"stxr", Mode::Plain, true},
    {"ldaxr", Mode::Acquire, true},
    {"stlxr", Mode::Release, true},
    {"ldur"},
    {"stur"},
    {"ldapur", Mode::AcquirePc},
    {"stlur", Mode::Release},
}};

constexpr std::array<std::pair<std::string_view, Op>, 8> kAtomicOperations{{
    {"add", Op::Add},
    {"clr", Op::And},
    {"eor", Op::Xor},
    {"set", Op::Or},
    {"smax", Op::Max},
    {"smin", Op::Min},
    {"umax", Op::MaxUnsigned},
    {"umin", Op::MinUnsigned},
}};

/// Removes the B or H of a narrow access and gives its size, or else 0.
int takeSize(std::string_view& name) { return takeSuffix(name, "b") ? 1 : takeSuffix(name, "h") ? 2 : 0; }

void setLoaded(Processor& out, MachineRegister target, Register loaded, int bytes, bool isSigned) {
  const Type from = typeOfSize(bytes);
  const Type to = typeOfSize(target.bytes);
  out.write(target, isSigned ? out.convert(loaded, from, to) : out.zeroExtend(loaded, from, to));
}

void load(ArmInstruction& instruction, const Transfer& transfer, int bytes, bool isSigned) {
  Processor& out = instruction.processor();
  const auto location = instruction.locationAt(1);
  const Register loaded = out.fresh();
  out.add(Load{loaded, rawAddress(location.pointer, bytes), transfer.mode, transfer.exclusive});
  instruction.finish(location);
  setLoaded(out, instruction.registerAt(0), loaded, bytes, isSigned);
}

void store(ArmInstruction& instruction, const Transfer& transfer, int bytes) {
  Processor& out = instruction.processor();
  const std::size_t source = transfer.exclusive ? 1 : 0;
  const Operand value = instruction.valueAt(source, typeOfSize(bytes));
  const auto location = instruction.locationAt(source + 1);
  const auto status = transfer.exclusive ? std::optional(out.fresh()) : std::nullopt;
  out.add(Store{rawAddress(location.pointer, bytes), value, transfer.mode, status});
  instruction.finish(location);
  if (status) out.write({instruction.registerAt(0).number, 4}, *status);
}

bool executeTransfer(ArmInstruction& instruction) {
  std::string_view name = instruction.name();
  const bool loads = name.starts_with("ld");
  int bytes = loads && name.ends_with("sw") && takeSuffix(name, "w") ? 4 : takeSize(name);
  const bool isSigned = loads && bytes != 0 && takeSuffix(name, "s");
  const auto* transfer =
      std::find_if(kTransfers.begin(), kTransfers.end(), [&](const Transfer& it) { return it.name == name; });
  if (transfer == kTransfers.end()) return false;
  if (bytes == 0) bytes = instruction.registerAt(!loads && transfer->exclusive ? 1 : 0).bytes;
  loads ? load(instruction, *transfer, bytes, isSigned) : store(instruction, *transfer, bytes);
  return true;
}

/// A plain pair is two accesses to neighbouring elements.
bool executePair(ArmInstruction& instruction) {
  const std::string_view name = instruction.name();
  const bool isSigned = name == "ldpsw";
  if (name != "ldp" && name != "stp" && !isSigned) return false;
  Processor& out = instruction.processor();
  const int bytes = isSigned ? 4 : instruction.registerAt(0).bytes;
  if (instruction.typeAt(0) != instruction.typeAt(1)) instruction.refuse();
  const auto location = instruction.locationAt(2);
  for (const std::size_t half : {0, 1}) {
    const Address address = rawAddress(
        out.compute(Op::Add, Type::Long, location.pointer, static_cast<Value>(half) * bytes), bytes);
    if (name == "stp") {
      out.add(Store{address, instruction.valueAt(half, typeOfSize(bytes))});
    } else {
      const Register loaded = out.fresh();
      out.add(Load{loaded, address});
      setLoaded(out, instruction.registerAt(half), loaded, bytes, isSigned);
    }
  }
  instruction.finish(location);
  return true;
}

bool executeAtomic(ArmInstruction& instruction) {
  std::string_view name = instruction.name();
  int bytes = takeSize(name);
  const bool releases = takeSuffix(name, "l");
  const bool acquires = takeSuffix(name, "a");
  const bool compares = name == "cas";
  const bool discards = !acquires && takePrefix(name, "st");
  Op op = Op::Copy;
  if (discards || takePrefix(name, "ld")) {
    const auto* known = std::find_if(kAtomicOperations.begin(), kAtomicOperations.end(),
                                     [&](const auto& it) { return it.first == name; });
    if (known == kAtomicOperations.end()) return false;
    op = known->second;
  } else if (!compares && name != "swp") {
    return false;
  }

  Processor& out = instruction.processor();
  instruction.takes(discards ? 2 : 3);
  if (bytes == 0) bytes = instruction.registerAt(0).bytes;
  const Type type = typeOfSize(bytes);
  Update update{std::nullopt,
                {},
                op,
                type,
                instruction.valueAt(compares ? 1 : 0, type),
                std::nullopt,
                acquires && releases ? Mode::Volatile
                : acquires           ? Mode::Acquire
                : releases           ? Mode::Release
                                     : Mode::Plain};
  if (compares) update.expected = instruction.valueAt(0, type);
  if (op == Op::And) update.value = out.compute(Op::Xor, std::max(type, Type::Int), update.value, Value{-1});
  const auto location = instruction.locationAt(instruction.size() - 1);
  if (location.writeBack) instruction.refuse();
  update.address = rawAddress(location.pointer, bytes);
  const MachineRegister target = instruction.registerAt(compares || discards ? 0 : 1);
  if (target.bytes < bytes) instruction.refuse();
  if (!discards && target.number != aarch64Instructions().zeroRegister) update.old = out.fresh();
  const auto old = update.old;
  out.add(std::move(update));
  if (old) setLoaded(out, target, *old, bytes, false);
  return true;
}

}  // namespace

bool executeAccess(ArmInstruction& instruction) {
  return executeTransfer(instruction) || executeAtomic(instruction) || executePair(instruction);
}

}  // namespace jmm::litmus
