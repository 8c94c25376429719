#include "checker/explorer/classes/orders.hpp"

#include <algorithm>

namespace jmm::explorer::classes {

void Orders::forget() {
  ids_.clear();
  sets_.clear();
  idOf({});
}

Orders::Id Orders::idOf(Tips tips) {
  std::ranges::sort(tips);
  tips.erase(std::unique(tips.begin(), tips.end()), tips.end());
  const auto [place, isNew] = ids_.try_emplace(std::move(tips), static_cast<Id>(sets_.size()));
  if (isNew) sets_.push_back(&place->first);
  return place->second;
}

Orders::Id Orders::first() {
  Tips tips;
  for (const Reference::Return& start : reference_.starts().returns) tips.push_back({start.to});
  return idOf(std::move(tips));
}

Orders::Tips Orders::follow(const Tips& tips, const Made& made) {
  Tips next;
  for (const Tip& tip : tips) {
    for (const Reference::Return& way : reference_.effectOf(tip.state, made.actor, made.call).returns) {
      if (way.answer != made.answer) continue;
      Tip moved{way.to, tip.objects};
      if (way.answer.kind == Answer::Kind::Object) {
        const std::pair pair(made.sameAs, way.object);
        const auto known = std::ranges::find_if(tip.objects, [&](const auto& one) {
          return one.first == pair.first || one.second == pair.second;
        });
        if (known != tip.objects.end() && *known != pair) continue;
        if (known == tip.objects.end())
          moved.objects.insert(std::ranges::lower_bound(moved.objects, pair), pair);
      }
      next.push_back(std::move(moved));
    }
  }
  return next;
}

Orders::Id Orders::after(Id before, const Made& made) { return idOf(follow(*sets_[before], made)); }

void Orders::followAll(const Tips& tips, std::span<const Made> calls, std::array<std::uint8_t, kActors> done,
                       Tips& ends) {
  bool isOver = true;
  std::array<std::uint8_t, kActors> passed{};
  for (const Made& made : calls) {
    if (passed[made.actor]++ != done[made.actor] || !made.answer) continue;
    isOver = false;
    if (!std::ranges::equal(made.ended, done, std::less_equal())) continue;
    const Tips next = follow(tips, made);
    ++done[made.actor];
    if (!next.empty()) followAll(next, calls, done, ends);
    --done[made.actor];
  }
  if (isOver) ends.insert(ends.end(), tips.begin(), tips.end());
}

Orders::Id Orders::afterAny(Id before, std::span<const Made> concurrent) {
  Tips ends;
  followAll(*sets_[before], concurrent, {}, ends);
  return idOf(std::move(ends));
}

bool Orders::explainBlocked(Id orders, std::span<const Made> calls) {
  return std::ranges::any_of(*sets_[orders], [&](const Tip& tip) {
    return std::ranges::all_of(calls, [&](const Made& made) {
      return made.answer || reference_.effectOf(tip.state, made.actor, made.call).mayBlock;
    });
  });
}

Reference::Effect Orders::effectOf(Id orders, const Made& made) {
  Reference::Effect all;
  for (const Tip& tip : *sets_[orders]) {
    const Reference::Effect& one = reference_.effectOf(tip.state, made.actor, made.call);
    all.returns.insert(all.returns.end(), one.returns.begin(), one.returns.end());
    all.mayBlock |= one.mayBlock;
  }
  return all;
}

}  // namespace jmm::explorer::classes
