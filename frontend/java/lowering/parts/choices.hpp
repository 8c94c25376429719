#pragma once

// Values that an execution picks as it likes.

#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Choices : ThreadPart {
 public:
  Choices(const ThreadPart& common, SetUp& setUp) : ThreadPart(common), setUp_(setUp) {}

  /// 0 or 1. If `spurious`, progress never relies on a 1.
  Term choose(bool spurious);
  /// Any int from 0 up to the bound. Throws NotSupported unless the bound is a small constant.
  Term randomBelow(Term bound);
  /// Any one of the bits of a wait set that is not empty.
  Term pickWaiter(Term waiting);

 private:
  SetUp& setUp_;
};

}  // namespace jmm::frontend
