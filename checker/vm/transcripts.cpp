#include "checker/vm/transcripts.hpp"

#include <algorithm>

#include "core/result/errors.hpp"

namespace jmm::vm {

Transcripts::Id Transcripts::append(Id before, Entry entry) {
  const auto [place, isNew] = ids_.try_emplace({before, std::move(entry)}, static_cast<Id>(links_.size()));
  if (!isNew) return place->second;
  links_.push_back(&place->first);
  failures_.push_back(failures_[before] || place->first.second.kind == Entry::Kind::Failed);
  bytes_ += place->first.second.text.size() + sizeof(Entry) / 4;
  if (bytes_ > kMaxPrintedBytes) throw LimitReached("the program prints more than the limit of 64 MiB");
  return place->second;
}

std::vector<const Entry*> Transcripts::entriesOf(Id id) const {
  std::vector<const Entry*> entries;
  for (; id != kEmpty; id = links_[id]->first) entries.push_back(&links_[id]->second);
  std::ranges::reverse(entries);
  return entries;
}

Transcripts::Id Transcripts::fold(Id before, Id after) {
  if (before == after) return before;
  hasFolded_ = true;
  const std::vector<const Entry*> old = entriesOf(before);
  const std::vector<const Entry*> all = entriesOf(after);
  const auto repeated = [](Entry entry) {
    if (entry.kind == Entry::Kind::Printed) entry.kind = Entry::Kind::Repeated;
    return entry;
  };
  std::vector<Entry> round;
  for (auto at = std::ranges::mismatch(old, all).in2; at != all.end(); ++at) {
    if (std::ranges::count(round, repeated(**at)) == 0) round.push_back(repeated(**at));
  }
  // Earlier rounds may have gone by before the loop was seen to be one.
  const auto isOfRound = [&](const Entry& entry) { return std::ranges::count(round, repeated(entry)) > 0; };
  while (before != kEmpty && links_[before]->second.kind == Entry::Kind::Printed &&
         isOfRound(links_[before]->second)) {
    before = links_[before]->first;
  }
  const std::vector<const Entry*> kept = entriesOf(before);
  for (Entry& entry : round) {
    if (std::ranges::none_of(kept, [&](const Entry* one) { return *one == entry; }))
      before = append(before, std::move(entry));
  }
  return before;
}

}  // namespace jmm::vm
