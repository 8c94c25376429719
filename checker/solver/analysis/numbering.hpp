#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace jmm::checker {

/// Numbers things from 0, in the order in which they first come.
template <class Thing>
class Numbering {
 public:
  std::uint32_t numberOf(const Thing& thing) {
    const auto [entry, isNew] = numbers_.try_emplace(thing, static_cast<std::uint32_t>(things_.size()));
    if (isNew) things_.push_back(thing);
    return entry->second;
  }
  const Thing& operator[](std::uint32_t number) const { return things_[number]; }

 private:
  std::map<Thing, std::uint32_t> numbers_;
  std::vector<Thing> things_;
};

}  // namespace jmm::checker
