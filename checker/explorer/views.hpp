#pragma once

// Vector clocks. A view says, for each thread, how far along the path its accesses are known. Views never
// change, and lie one after the other in a pool that is cut back when steps are undone.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace jmm::explorer {

/// An access's place on the path, from 1.
using Time = std::uint32_t;

class Views {
 public:
  using Id = std::uint32_t;
  static constexpr Id kEmpty = 0;

  [[nodiscard]] Time timeOf(Id view, std::size_t thread) const {
    return thread < pool_[view] ? pool_[view + 1 + thread] : 0;
  }

  /// All that `a` and `b` know, and the accesses of `thread` up to `time`.
  Id join(Id a, Id b, std::size_t thread = 0, Time time = 0) {
    bool adds = timeOf(a, thread) < time;
    for (std::size_t i = 0; !adds && i < pool_[b]; ++i) adds = timeOf(a, i) < pool_[b + 1 + i];
    if (!adds) return a;
    const auto made = static_cast<Id>(pool_.size());
    const std::size_t size = std::max<std::size_t>({pool_[a], pool_[b], thread + 1});
    pool_.resize(made + 1 + size);
    pool_[made] = static_cast<Time>(size);
    for (std::size_t i = 0; i < size; ++i)
      pool_[made + 1 + i] = std::max({timeOf(a, i), timeOf(b, i), i == thread ? time : 0});
    return made;
  }

  [[nodiscard]] std::size_t size() const { return pool_.size(); }
  void cutTo(std::size_t size) { pool_.resize(size); }

 private:
  std::vector<Time> pool_{0};  ///< For each view its length, then its times.
};

}  // namespace jmm::explorer
