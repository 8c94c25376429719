#include "checker/explorer/classes/history.hpp"

#include <algorithm>

namespace jmm::explorer::classes {

std::vector<std::vector<Made>> History::sequences() const {
  std::vector<std::size_t> turns;
  for (const Made& made : concurrent) {
    if (made.answer) turns.push_back(made.actor);
  }
  std::vector<std::vector<Made>> found;
  do {
    std::vector<Made>& sequence = found.emplace_back(before);
    std::vector<Made> rest = concurrent;
    for (const std::size_t actor : turns) {
      const auto made = std::ranges::find(rest, actor, &Made::actor);
      sequence.push_back(*made);
      rest.erase(made);
    }
    sequence.insert(sequence.end(), rest.begin(), rest.end());
    sequence.insert(sequence.end(), after.begin(), after.end());
  } while (std::ranges::next_permutation(turns).found);
  return found;
}

}  // namespace jmm::explorer::classes
