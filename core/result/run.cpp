#include "core/result/run.hpp"

#include <algorithm>

namespace jmm {

bool Run::refutesItsModel() const {
  return std::ranges::any_of(histogram,
                             [](const Count& count) { return count.standing == Standing::Forbidden; });
}

}  // namespace jmm
