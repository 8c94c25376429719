// Random draws of the user's, from a generator without a seed. A small one takes every value. A wide one
// takes a few, and is tainted: if it steers the program, the search proves nothing. All other draws run the
// JDK's code.

#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::vm {
namespace {

constexpr Slot kSmallDraw = 16;

bool isByUser(const Call& call) { return call.thread.top().method->holder->origin == Origin::User; }

void seedFromClock(Call& call) {
  if (isByUser(call)) call.vm.heap.raise(call.object(0), Heap::kTainted);
  call.declines();
}

// For a draw that the JDK makes on the user's behalf, as when it shuffles.
void nextSeed(Call& call) {
  const bool mayHaveSeed = call.method.holder->name != "java/util/concurrent/ThreadLocalRandom";
  if (mayHaveSeed && !call.vm.heap.has(call.object(0), Heap::kTainted)) return call.declines();
  const Frame* frame = call.caller([](const Class& one) {
    return one.origin == Origin::Jdk && (!one.name.starts_with("java/util/concurrent/") ||
                                         one.name.starts_with("java/util/concurrent/ThreadLocalRandom"));
  });
  call.isTainted = frame != nullptr && frame->method->holder->origin == Origin::User;
  if (call.isTainted) call.vm.relyOn(Reliance::Draws);
  call.declines();
}

/// Some number that this thread has not drawn before.
Slot fresh(Call& call) {
  const Cell counter = call.thread.control + kAllocations;
  call.vm.heap.setUnhashed(counter, call.vm.heap[counter] + 1);
  return static_cast<Slot>(scramble(scramble(Slot{call.thread.index} << 32 | call.vm.heap[counter])));
}

/// One of `count`. No run of draws goes on for ever.
std::optional<std::uint32_t> pick(Call& call, Slot count) {
  const auto chosen = call.vm.turn.choose(static_cast<std::uint32_t>(count), 0);
  if (!chosen) call.stops();
  call.vm.turn.isFair = false;
  return chosen;
}

/// The top, the bottom and the middle of a wide range. The first is enough for a sleep.
std::uint32_t pickWide(Call& call) {
  call.vm.relyOn(Reliance::Draws);
  call.isTainted = true;
  return pick(call, call.vm.habits.has(Habit::IsSteered) ? 3 : 1).value_or(0);
}

void drawReal(Call& call) {
  const double value = std::array{0.9999, 0.0, 0.5}.at(pickWide(call));
  call.returns(call.method.result == 'F' ? bitsOf(static_cast<float>(value)) : bitsOf(value));
}

void draw(Call& call) {
  const Heap& heap = call.vm.heap;
  const char type = call.method.result;
  const std::size_t bounds = classfile::parametersOf(call.method.descriptor).size();
  const Class& generator = heap.classOf(call.object(0));
  const bool hasNoSeed = generator.name == "java/util/concurrent/ThreadLocalRandom" ||
                         (generator.origin == Origin::Jdk && heap.has(call.ref(0), Heap::kTainted));
  if (!isByUser(call) || !hasNoSeed) return call.declines();
  if (type == 'Z') return call.returns(pick(call, 2).value_or(0));
  if (type == 'F' || type == 'D') return bounds == 0 ? drawReal(call) : call.declines();
  if (bounds == 0) {
    const std::uint32_t which = pickWide(call);
    return call.returns(narrow(type, which == 2 ? 0 : which == 1 ? ~fresh(call) : fresh(call)));
  }
  const Slot least = bounds == 2 ? call[1] : 0;
  const Slot bound = call[bounds == 2 ? 1 + slotsOf(type) : 1];
  if (least >= bound) return call.declines();
  const std::uint64_t count = static_cast<std::uint64_t>(bound) - static_cast<std::uint64_t>(least);
  if (count <= kSmallDraw) return call.returns(least + pick(call, static_cast<Slot>(count)).value_or(0));
  call.returns(std::array{bound - 1, least, least + static_cast<Slot>(count / 2)}.at(pickWide(call)));
}

// The host's entropy is out of reach, so a plain SecureRandom is given no provider.
void makeSecure(Call& call) { call.vm.heap.raise(call.object(0), Heap::kTainted); }

void useSecure(Call& call) {
  if (call.vm.objects.getRef(call.ref(0), "secureRandomSpi") != 0) return call.declines();
  if (call.method.name == "setSeed") return;
  if (call.method.name != "nextBytes") throw Unsupported{call.method.describe()};
  call.continuesIn(call.vm.classes.method("jmmcheck/vm/Wiring", "fillAtRandom"), {call[1]});
}

void taintGenerator(Call& call) {
  call.vm.relyOn(Reliance::Draws);
  call.isTainted = true;
  call.declines();
}

void mathRandom(Call& call) { isByUser(call) ? drawReal(call) : call.declines(); }

}  // namespace

Bindings randomNatives() {
  return {
      {"java/lang/Math.random", mathRandom},
      {"java/lang/StrictMath.random", mathRandom},
      {"java/util/Random.<init>()", seedFromClock},
      {"java/util/SplittableRandom.<init>()", seedFromClock},
      {"java/util/SplittableRandom.nextInt", draw},
      {"java/util/SplittableRandom.nextLong", draw},
      {"java/util/SplittableRandom.nextSeed", nextSeed},
      {"java/util/random/RandomGeneratorFactory.create()", taintGenerator},
      {"java/util/random/RandomGenerator.of", taintGenerator},
      {"java/util/random/RandomGenerator.nextBoolean", draw},
      {"java/security/SecureRandom.<init>()", makeSecure},
      {"java/security/SecureRandom.setSeed", useSecure},
      {"java/security/SecureRandom.nextBytes", useSecure},
      {"java/security/SecureRandom.generateSeed", useSecure},
      {"java/security/SecureRandom.reseed", useSecure},
      {"java/security/SecureRandom.getAlgorithm", useSecure},
      {"java/security/SecureRandom.getProvider", useSecure},
      {"java/security/SecureRandom.getParameters", useSecure},
      {"java/security/SecureRandom.toString", useSecure},
      {"java/util/Random.next", nextSeed},
      {"java/util/Random.nextInt", draw},
      {"java/util/Random.nextLong", draw},
      {"java/util/Random.nextBoolean", draw},
      {"java/util/Random.nextFloat", draw},
      {"java/util/Random.nextDouble", draw},
      {"java/util/random/RandomGenerator.nextInt", draw},
      {"java/util/random/RandomGenerator.nextLong", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextInt", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextLong", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextBoolean", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextFloat", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextDouble", draw},
      {"java/util/concurrent/ThreadLocalRandom.nextSeed", nextSeed},
      {"jmmcheck/vm/Wiring.randomBits",
       [](Call& call) {
         call.vm.relyOn(Reliance::Draws);
         call.isTainted = true;
         call.returns(fresh(call));
       }},
  };
}

}  // namespace jmm::vm
