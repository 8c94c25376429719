#include "frontend/java/lowering/parts/thread_part.hpp"

#include <algorithm>

#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {

ObjectSet ThreadPart::filter(Term reference, const std::function<bool(ObjectId)>& keep) {
  ObjectSet objects = flow_.live() ? flow_.candidates(reference) : ObjectSet{};
  std::erase_if(objects, [&](ObjectId id) { return !keep(id); });
  return objects;
}

Term ThreadPart::lookUp(Term reference, const std::function<Term(ObjectId)>& valueOf) {
  std::vector<std::pair<Term, ObjectSet>> groups;
  for (const ObjectId id : flow_.live() ? flow_.candidates(reference) : ObjectSet{}) {
    const Term value = valueOf(id);
    auto group =
        std::find_if(groups.begin(), groups.end(), [&](const auto& entry) { return entry.first == value; });
    if (group == groups.end()) group = groups.emplace(group, value, ObjectSet{});
    group->second.push_back(id);
  }
  Term result;
  for (const auto& [value, objects] : groups) {
    result = result.isDefined() ? flow_.select(flow_.memberOf(reference, objects), value, result) : value;
  }
  return result;
}

Term ThreadPart::split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
                       const std::function<Term(const ObjectSet&)>& body) {
  if (!flow_.live()) return {};
  if (reference.isFixed()) return body({reference.id()});
  std::vector<const void*> keys;
  std::vector<ObjectSet> groups;
  for (const ObjectId id : flow_.candidates(reference)) {
    const void* key = groupOf(id);
    const auto place = static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
    if (place == keys.size()) {
      keys.push_back(key);
      groups.emplace_back();
    }
    groups[place].push_back(id);
  }
  Junction done = flow_.junction();
  for (const ObjectSet& group : groups) {
    Junction other = flow_.junction();
    flow_.jumpIf(flow_.memberOf(reference, group), false, other);
    const Restore context(context_, mix(context_, groupOf(group[0])));
    if (flow_.live()) flow_.jump(done, body(group));
    flow_.bind(other);
  }
  flow_.stop();
  return flow_.bind(done);
}

Term ThreadPart::splitEach(Term reference, const std::function<Term(ObjectId)>& body) {
  return split(
      reference, [&](ObjectId id) { return &heap_.object(id); },
      [&](const ObjectSet& one) { return body(one[0]); });
}

Term ThreadPart::instanceOf(Term reference, Class* declared) {
  return flow_.memberOf(reference, filter(reference, [&](ObjectId id) {
                          return id != 0 && world_.isSubclass(heap_.object(id).type, declared);
                        }));
}

std::string ThreadPart::here(const Span& span) const {
  return describeLine(span, world_.sources().front().get());
}

void ThreadPart::addNote(std::string sentence) {
  if (std::find(pass_.notes.begin(), pass_.notes.end(), sentence) == pass_.notes.end())
    pass_.notes.push_back(std::move(sentence));
}

bool ThreadPart::isConcurrent() const {
  if (thread_ == nullptr) return false;
  const bool outlivesOthers =
      thread_->parent == nullptr || (thread_->root != nullptr && thread_->root->joinsEarlierRoots);
  return !outlivesOthers || !flow_.state.running.empty();
}

}  // namespace jmm::frontend
