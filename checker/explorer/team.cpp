#include "checker/explorer/team.hpp"

namespace jmm::explorer {

Team::Team(std::size_t size, std::size_t memoryBytes) {
  const std::size_t share = std::min(memoryBytes / size / 8, std::size_t{1} << 34);
  for (std::size_t i = 0; i < size; ++i)
    members_.push_back(
        {SharedList<Finished>(share / sizeof(Finished)), SharedList<Footprint>(share / sizeof(Footprint))});
}

void Team::fill(const std::function<void()>& help) {
  for (std::size_t place = 1; place < members_.size(); ++place) {
    std::unique_ptr<Clone>& helper = members_[place].helper;
    if (helper && !helper->hasEnded()) continue;
    ++started_;
    helper = std::make_unique<Clone>([&] {
      place_ = place;
      announced_.clear();
      for (Member& member : members_) member.collected = 0;
      help();
    });
  }
}

void Team::dismiss() {
  for (Member& member : members_) member.helper.reset();
}

void Team::announce(Hash state, Stubborn::FutureId id, Future future) {
  Member& own = members_[place_];
  if (announced_.size() <= id) announced_.resize(id + 1);
  std::optional<Range>& range = announced_[id];
  if (!range) {
    const auto first = static_cast<std::uint32_t>(own.futures.items().size());
    if (!own.futures.append(future)) return;
    range = {first, static_cast<std::uint32_t>(future.size())};
  }
  const Finished finished{state, *range};
  if (own.states.append({&finished, 1})) ++own.collected;
}

}  // namespace jmm::explorer
