#include "frontend/java/semantics/tree.hpp"

#include <algorithm>
#include <array>

namespace jmm::frontend {
namespace {

bool isWrittenAlike(const Node& a, const Node& b) {
  const auto parts = [](const Node& n) {
    return std::tie(n.kind, n.value, n.slot, n.op, n.swapsOperands, n.text, n.field, n.method, n.declared);
  };
  return parts(a) == parts(b) && std::ranges::equal(a.children, b.children, [](const Node* x, const Node* y) {
           return isWrittenAlike(*x, *y);
         });
}

}  // namespace

const Node* findRead(const Node& value, const Node& variable) {
  if (isWrittenAlike(value, variable)) return &value;
  for (const Node* child : value.children) {
    if (const Node* found = findRead(*child, variable)) return found;
  }
  return nullptr;
}

std::optional<AccessMode> accessModeNamed(std::string_view name, bool atomicClass) {
  using Kind = AccessMode::Kind;
  if (atomicClass && name == "lazySet") return AccessMode{Kind::Set, Mode::Release};
  static constexpr std::array<std::pair<std::string_view, Mode>, 5> kSuffixes{{{"Plain", Mode::Plain},
                                                                               {"Opaque", Mode::Opaque},
                                                                               {"Acquire", Mode::Acquire},
                                                                               {"Release", Mode::Release},
                                                                               {"Volatile", Mode::Volatile}}};
  std::optional<Mode> given;
  for (const auto& [suffix, mode] : kSuffixes) {
    if (given || !name.ends_with(suffix)) continue;
    given = mode;
    name.remove_suffix(suffix.size());
  }
  const Mode simple = given.value_or(atomicClass ? Mode::Volatile : Mode::Plain);
  if (name == "get" && simple != Mode::Release) return AccessMode{Kind::Get, simple};
  if (name == "set" && simple != Mode::Acquire) return AccessMode{Kind::Set, simple};
  if (name == "weakCompareAndSet" && given != Mode::Opaque) {
    return AccessMode{Kind::WeakCompareAndSet, given.value_or(atomicClass ? Mode::Plain : Mode::Volatile)};
  }
  const Mode mode = given.value_or(Mode::Volatile);
  if (mode == Mode::Opaque) return std::nullopt;
  if (name == "compareAndSet") return AccessMode{Kind::CompareAndSet, mode};
  if (name == "compareAndExchange") return AccessMode{Kind::CompareAndExchange, mode};
  if (name == "getAndSet") return AccessMode{Kind::GetAndUpdate, mode, Op::Copy};
  if (name == "getAndAdd") return AccessMode{Kind::GetAndUpdate, mode, Op::Add};
  if (name == "getAndBitwiseOr") return AccessMode{Kind::GetAndUpdate, mode, Op::Or};
  if (name == "getAndBitwiseAnd") return AccessMode{Kind::GetAndUpdate, mode, Op::And};
  if (name == "getAndBitwiseXor") return AccessMode{Kind::GetAndUpdate, mode, Op::Xor};
  return std::nullopt;
}

std::optional<Op> conversionOp(Type from, Type to) {
  const bool keepsBits =
      (to == Type::Int || to == Type::Long) ? from < to : from == Type::Byte && to == Type::Short;
  if (from == to || keepsBits) return std::nullopt;
  switch (to) {
    case Type::Byte: return Op::ToByte;
    case Type::Short: return Op::ToShort;
    case Type::Char: return Op::ToChar;
    case Type::Int: return Op::ToInt;
    case Type::Long: return Op::ToLong;
    case Type::Float: return Op::ToFloat;
    default: return Op::ToDouble;
  }
}

}  // namespace jmm::frontend
