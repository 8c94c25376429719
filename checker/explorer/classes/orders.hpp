#pragma once

// The one-at-a-time orders that explain the results so far. All that matters of them is where they leave the
// reference, so a set of those ends stands for any history, and has a number that a state can hold.

#include <map>
#include <span>

#include "checker/explorer/classes/reference.hpp"

namespace jmm::explorer::classes {

/// Its methods throw Reference::Forgot; call `forget` then.
class Orders {
 public:
  using Id = std::uint32_t;
  static constexpr Id kNone = 0;

  explicit Orders(Reference& reference) : reference_(reference) { forget(); }
  void forget();

  /// Before any call.
  Id first();
  /// After a call that no other overlaps.
  Id after(Id before, const Made& made);
  /// After those of the calls that have ended, in any order that keeps each behind all that it follows.
  Id afterAny(Id before, std::span<const Made> concurrent);
  /// Whether, after one of the orders, each of the calls that have not ended would block.
  bool explainBlocked(Id orders, std::span<const Made> calls);
  /// The ways in which the call can go next.
  Reference::Effect effectOf(Id orders, const Made& made);

 private:
  struct Tip {
    Reference::StateId state;
    /// Pairs of Made::sameAs and Reference::Return::object that are one object. Sorted.
    std::vector<std::pair<std::size_t, std::size_t>> objects;

    auto operator<=>(const Tip&) const = default;
  };
  using Tips = std::vector<Tip>;

  Id idOf(Tips tips);
  Tips follow(const Tips& tips, const Made& made);
  void followAll(const Tips& tips, std::span<const Made> calls, std::array<std::uint8_t, kActors> done,
                 Tips& ends);

  Reference& reference_;
  std::map<Tips, Id> ids_;
  std::vector<const Tips*> sets_;
};

}  // namespace jmm::explorer::classes
