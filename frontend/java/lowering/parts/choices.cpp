#include "frontend/java/lowering/parts/choices.hpp"

#include <bit>

namespace jmm::frontend {

Term Choices::choose(bool spurious) {
  if (!flow_.live()) return {};
  setUp_.end();
  const Term result = flow_.newRegister();
  flow_.emit(Choose{result.asRegister(), spurious});
  return result;
}

Term Choices::randomBelow(Term bound) {
  constexpr Value kWidest = 1024;
  if (!bound.isFixed() || bound.value <= 0 || bound.value > kWidest)
    throw NotSupported(flow_.span, "a random number from a range that is wide or depends on the execution");
  Term sum = Term::constant(0);
  for (Value bit = 1; bit < bound.value; bit *= 2) {
    sum = flow_.compute(Op::Or, Type::Int, sum,
                        flow_.select(choose(false), Term::constant(bit), Term::constant(0)));
  }
  return std::has_single_bit(static_cast<std::uint64_t>(bound.value))
             ? sum
             : flow_.compute(Op::Rem, Type::Int, sum, bound);
}

Term Choices::pickWaiter(Term waiting) {
  Term picked = Term::constant(0);
  const std::size_t count = heap_.waiters().size();
  for (std::size_t place = 0; place < count; ++place) {
    const Term bit = flow_.compute(Op::And, Type::Long, waiting,
                                   Term::constant(static_cast<Value>(std::uint64_t{1} << place)));
    if (place == 0) {
      picked = bit;
      continue;
    }
    const Term isFirst = flow_.compute(Op::Eq, Type::Long, picked, Term::constant(0));
    const Term waits = flow_.compute(Op::Ne, Type::Long, bit, Term::constant(0));
    picked = flow_.select(flow_.both(waits, flow_.either(isFirst, choose(false))), bit, picked);
  }
  return picked;
}

}  // namespace jmm::frontend
