#include "core/program/mnemonic.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

namespace jmm {
namespace {

/// A Lock, as the compare-and-swap that it is.
Update asUpdate(const Lock& lock) {
  return {std::nullopt, {}, Op::Copy, Type::Long, Value{1}, Value{0}, lock.mode, lock.exclusive};
}

/// Picks by the width of a type. A reference has 32 bits, as it does in HotSpot by default.
std::string_view byWidth(Type type, const std::array<std::string_view, 4>& names) {
  if (type == Type::Boolean || type == Type::Byte) return names[0];
  if (type == Type::Short || type == Type::Char) return names[1];
  return isWide(type) ? names[3] : names[2];
}

struct X86Names {
  static std::string of(const Load& /*load*/, Type /*type*/) { return "mov"; }
  static std::string of(const Store& /*store*/, Type /*type*/) { return "mov"; }
  static std::string of(const Update& update, Type /*type*/) {
    if (!update.expected && update.op == Op::Copy) return "xchg";
    return !update.expected && update.op == Op::Add ? "lock xadd" : "lock cmpxchg";
  }
};

struct ArmNames {
  static std::string suffix(Mode mode) {
    return mode == Mode::Volatile ? "al" : mode == Mode::Acquire ? "a" : mode == Mode::Release ? "l" : "";
  }
  static std::string of(const Load& load, Type /*type*/) {
    if (load.mode == Mode::AcquirePc) return "ldapr";
    return "ld" + suffix(load.mode) + (load.exclusive ? "xr" : "r");
  }
  static std::string of(const Store& store, Type /*type*/) {
    return "st" + suffix(store.mode) + (store.exclusiveStatus ? "xr" : "r");
  }
  static std::string of(const Update& update, Type /*type*/) {
    static const std::map<Op, std::string> kStems{
        {Op::Copy, "swp"},   {Op::Add, "ldadd"},          {Op::And, "ldclr"},
        {Op::Or, "ldset"},   {Op::Xor, "ldeor"},          {Op::Min, "ldsmin"},
        {Op::Max, "ldsmax"}, {Op::MinUnsigned, "ldumin"}, {Op::MaxUnsigned, "ldumax"}};
    const auto stem = kStems.find(update.op);
    return (update.expected || stem == kStems.end() ? "cas" : stem->second) + suffix(update.mode);
  }
};

struct RiscvNames {
  static std::string spell(std::string_view stem, bool atomic, Type type, Mode mode) {
    return fmt::format("{}{}{}{}", stem,
                       atomic ? byWidth(type, {".w", ".w", ".w", ".d"}) : byWidth(type, {"b", "h", "w", "d"}),
                       acquires(mode) ? ".aq" : "", releases(mode) ? ".rl" : "");
  }
  static std::string of(const Load& load, Type type) {
    return spell(load.exclusive ? "lr" : "l", load.exclusive, type, load.mode);
  }
  static std::string of(const Store& store, Type type) {
    return spell(store.exclusiveStatus ? "sc" : "s", store.exclusiveStatus.has_value(), type, store.mode);
  }
  static std::string of(const Update& update, Type type) {
    static const std::map<Op, std::string_view> kStems{
        {Op::Copy, "amoswap"}, {Op::Add, "amoadd"},          {Op::And, "amoand"},
        {Op::Or, "amoor"},     {Op::Xor, "amoxor"},          {Op::Min, "amomin"},
        {Op::Max, "amomax"},   {Op::MinUnsigned, "amominu"}, {Op::MaxUnsigned, "amomaxu"}};
    if (!update.exclusive) return spell(kStems.at(update.op), true, type, update.mode);
    return spell("lr", true, type, readingHalf(update.mode)) + "; " +
           spell("sc", true, type, writingHalf(update.mode));
  }
};

struct PowerNames {
  static std::string of(const Load& load, Type type) {
    if (load.exclusive) return std::string(byWidth(type, {"lbarx", "lharx", "lwarx", "ldarx"}));
    return fmt::format("{}{}", byWidth(type, {"lbz", "lhz", "lwz", "ld"}), load.tested ? "; twi" : "");
  }
  static std::string of(const Store& store, Type type) {
    return fmt::format("st{}{}", byWidth(type, {"b", "h", "w", "d"}), store.exclusiveStatus ? "cx." : "");
  }
  static std::string of(const Update& /*update*/, Type type) {
    return of(Load{.exclusive = true}, type) + "; " + of(Store{.exclusiveStatus = Register{}}, type);
  }
};

template <class Names>
std::string nameAccess(const Action& action, Type type) {
  return std::visit(Overloaded{
                        [](const Lock& lock) { return Names::of(asUpdate(lock), Type::Long); },
                        [](const Unlock& unlock) {
                          return Names::of(Store{{}, Value{0}, unlock.mode}, Type::Long);
                        },
                        [&](const auto& other) -> std::string {
                          if constexpr (requires { other.address; }) return Names::of(other, type);
                          return "";
                        },
                    },
                    action);
}

}  // namespace

std::string mnemonic(const Action& action, Target target, Type type) {
  if (const auto* fence = std::get_if<Fence>(&action)) return std::string(nameOf(fence->kind));
  switch (target) {
    case Target::X86: return nameAccess<X86Names>(action, type);
    case Target::Arm: return nameAccess<ArmNames>(action, type);
    case Target::RiscV: return nameAccess<RiscvNames>(action, type);
    case Target::Power: return nameAccess<PowerNames>(action, type);
    case Target::Java: break;
  }
  return "";
}

std::string_view nameOf(FenceKind kind) {
  static constexpr std::array<std::string_view, kFenceKinds> kNames{
      "fullFence",   "releaseFence", "acquireFence", "loadLoadFence", "storeStoreFence", "lock addl",
      "mfence",      "lfence",       "sfence",       "dmb sy",        "dmb ld",          "dmb st",
      "dmb ish",     "dmb ishld",    "dmb ishst",    "dmb osh",       "dmb oshld",       "dmb oshst",
      "dsb sy",      "dsb ld",       "dsb st",       "dsb ish",       "dsb ishld",       "dsb ishst",
      "dsb osh",     "dsb oshld",    "dsb oshst",    "isb",           "fence r,r",       "fence r,w",
      "fence r,rw",  "fence w,r",    "fence w,w",    "fence w,rw",    "fence rw,r",      "fence rw,w",
      "fence rw,rw", "fence.tso",    "fence.i",      "sync",          "lwsync",          "eieio",
      "isync"};
  return kNames.at(index(kind));
}

std::optional<FenceKind> findFence(std::string_view name, FenceKind first, FenceKind last) {
  for (std::size_t kind = index(first); kind <= index(last); ++kind) {
    if (nameOf(static_cast<FenceKind>(kind)) == name) return static_cast<FenceKind>(kind);
  }
  return std::nullopt;
}

std::string_view nameOf(Mode mode) {
  static constexpr std::array<std::string_view, 6> kNames{"plain",   "opaque",   "acquire",
                                                          "release", "volatile", "acquire"};
  return kNames.at(index(mode));
}

}  // namespace jmm
