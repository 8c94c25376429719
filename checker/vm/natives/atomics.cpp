#include "checker/vm/natives/atomics.hpp"

#include <array>
#include <tuple>

namespace jmm::vm {
namespace {

using Kind = Atomic::Kind;

template <class Value, std::size_t kCount>
std::optional<Value> takePrefix(std::string_view& text,
                                const std::array<std::pair<std::string_view, Value>, kCount>& table) {
  for (const auto& [prefix, value] : table) {
    if (!text.starts_with(prefix)) continue;
    text.remove_prefix(prefix.size());
    return value;
  }
  return std::nullopt;
}

bool isWhole(const Place& place) {
  return isReference(place.type) || (bytesIn(place.type) == bytesIn(place.access.type) && place.skip == 0);
}

Slot ordered(const Place& place, Slot value) {
  if (!place.isBigEndian) return narrow(place.type, value);
  const std::uint64_t reversed = __builtin_bswap64(static_cast<std::uint64_t>(value));
  return narrow(place.type, static_cast<Slot>(reversed >> (64 - 8 * bytesIn(place.type))));
}

/// Calls `each` with the cell and the shift of each byte, the least significant first.
template <class Each>
void forEachByte(const Place& place, Each each) {
  const std::size_t width = bytesIn(place.access.type);
  for (std::size_t byte = 0; byte < bytesIn(place.type); ++byte) {
    Access part = place.access;
    part.cell += static_cast<Cell>((place.skip + byte) / width);
    if (place.isAligned) std::tie(part.piece, part.pieces) = std::pair(byte, bytesIn(place.type));
    each(part, 8 * ((place.skip + byte) % width), 8 * byte);
  }
}

Slot read(Runtime& vm, const Place& place) {
  if (isWhole(place)) return ordered(place, vm.memory.read(place.access));
  std::uint64_t bits = 0;
  forEachByte(place, [&](const Access& part, std::size_t from, std::size_t to) {
    bits |= static_cast<std::uint64_t>(vm.memory.read(part) >> from & 0xFF) << to;
  });
  return ordered(place, static_cast<Slot>(bits));
}

void write(Runtime& vm, const Place& place, Slot value) {
  value = ordered(place, value);
  if (isWhole(place)) return vm.memory.write(place.access, narrow(place.access.type, value));
  forEachByte(place, [&](const Access& part, std::size_t to, std::size_t from) {
    const std::uint64_t kept = static_cast<std::uint64_t>(vm.heap[part.cell]) & ~(std::uint64_t{0xFF} << to);
    vm.memory.write(
        part,
        narrow(part.type, static_cast<Slot>(kept | static_cast<std::uint64_t>(value >> from & 0xFF) << to)));
  });
}

Slot combined(Kind kind, char type, Slot old, Slot operand) {
  switch (kind) {
    case Kind::Or: return old | operand;
    case Kind::And: return old & operand;
    case Kind::Xor: return old ^ operand;
    case Kind::Add:
      if (type == 'F') return bitsOf(asFloat(old) + asFloat(operand));
      if (type == 'D') return bitsOf(asDouble(old) + asDouble(operand));
      return static_cast<Slot>(static_cast<std::uint64_t>(old) + static_cast<std::uint64_t>(operand));
    default: return operand;
  }
}

/// The JDK's own loops come through a spurious failure unchanged.
bool mayFailSpuriously(const Call& call) {
  const auto& frames = call.thread.frames;
  const auto asks = std::find_if(frames.rbegin(), frames.rend(), [](const Frame& frame) {
    return frame.method->holder->origin != Origin::Jdk ||
           !frame.method->name.starts_with("weakCompareAndSet");
  });
  return asks != frames.rend() && asks->method->holder->origin != Origin::Jdk;
}

}  // namespace

std::optional<Atomic> Atomic::parse(std::string_view name) {
  using std::pair;
  using Text = std::string_view;
  static constexpr std::array kKinds{pair<Text, Kind>{"getAndAdd", Kind::Add},
                                     pair<Text, Kind>{"getAndSet", Kind::Swap},
                                     pair<Text, Kind>{"getAndBitwiseOr", Kind::Or},
                                     pair<Text, Kind>{"getAndBitwiseAnd", Kind::And},
                                     pair<Text, Kind>{"getAndBitwiseXor", Kind::Xor},
                                     pair<Text, Kind>{"compareAndSet", Kind::Cas},
                                     pair<Text, Kind>{"weakCompareAndSet", Kind::WeakCas},
                                     pair<Text, Kind>{"compareAndExchange", Kind::Exchange},
                                     pair<Text, Kind>{"get", Kind::Get},
                                     pair<Text, Kind>{"put", Kind::Set},
                                     pair<Text, Kind>{"set", Kind::Set}};
  static constexpr std::array kTypes{
      pair<Text, char>{"Boolean", 'Z'}, pair<Text, char>{"Byte", 'B'},   pair<Text, char>{"Short", 'S'},
      pair<Text, char>{"Char", 'C'},    pair<Text, char>{"Int", 'I'},    pair<Text, char>{"Long", 'J'},
      pair<Text, char>{"Float", 'F'},   pair<Text, char>{"Double", 'D'}, pair<Text, char>{"Reference", 'L'}};
  static constexpr std::array kModes{
      pair<Text, Mode>{"Plain", Mode::Plain}, pair<Text, Mode>{"Opaque", Mode::Opaque},
      pair<Text, Mode>{"Acquire", Mode::Acquire}, pair<Text, Mode>{"Release", Mode::Release},
      pair<Text, Mode>{"Volatile", Mode::Volatile}};
  const auto which = takePrefix(name, kKinds);
  const char letter = takePrefix(name, kTypes).value_or('\0');
  const auto how = takePrefix(name, kModes);
  if (!which || !name.empty()) return std::nullopt;
  return Atomic{*which, how.value_or(*which <= Kind::Set ? Mode::Plain : Mode::Volatile), letter};
}

std::size_t bytesIn(char type) {
  return type == 'Z' || type == 'B' ? 1 : type == 'C' || type == 'S' ? 2 : isWide(type) ? 8 : 4;
}

bool fitsInArray(const Heap& heap, Ref array, Slot offset, char type) {
  const auto width = static_cast<Slot>(bytesIn(heap.classOf(array).elementType));
  return offset >= 0 && offset <= heap.lengthOf(array) * width - static_cast<Slot>(bytesIn(type));
}

Place placeInArray(const Heap& heap, Ref array, Slot offset, char type) {
  const char element = heap.classOf(array).elementType;
  const auto width = static_cast<Slot>(bytesIn(element));
  if (!fitsInArray(heap, array, offset, type)) throw JavaError{"java/lang/IndexOutOfBoundsException", ""};
  if (isReference(type) != isReference(element) || (isReference(type) && offset % width != 0)) {
    throw Unsupported{"treating a reference as a number"};
  }
  return {{array, static_cast<Cell>(array + kHeaderCells + offset / width), heap.elementsOf(array), element},
          type,
          static_cast<std::size_t>(offset % width),
          offset % static_cast<Slot>(bytesIn(type)) == 0};
}

void perform(Call& call, Atomic atomic, Place place, Slot first, Slot second) {
  Runtime& vm = call.vm;
  place.access.mode = atomic.mode;
  place.access.isUpdate = atomic.kind >= Kind::Cas;
  vm.turn.expected = atomic.operands() == 2 ? std::optional(first) : std::nullopt;
  if (vm.memory.stopsBefore(place.access, atomic.kind == Kind::Set)) return call.stops();
  if (atomic.kind == Kind::Set) return write(vm, place, first);
  const bool mayMatch = vm.heap[place.access.cell] == first || vm.memory.hasHistory(place.access.variable);
  if (atomic.kind == Kind::WeakCas && mayMatch && mayFailSpuriously(call)) {
    const auto fails = vm.turn.choose(2, 1);
    if (!fails) return call.stops();
    if (*fails == 1) {
      place.access.isUpdate = false;
      if (atomic.mode == Mode::Plain || atomic.mode == Mode::Release) place.access.mode = Mode::Opaque;
      read(vm, place);
      return call.returns(false);
    }
  }
  const Slot old = read(vm, place);
  call.returns(old);
  if (atomic.kind == Kind::Get) return;
  if (atomic.operands() == 1) return write(vm, place, combined(atomic.kind, place.type, old, first));
  if (atomic.kind != Kind::Exchange) call.returns(old == first);
  if (old == first) write(vm, place, second);
}

}  // namespace jmm::vm
