#include "frontend/java/lowering/parts/thread_natives.hpp"

#include <map>

namespace jmm::frontend {

std::optional<Term> ThreadNatives::run(const std::string& name, const Terms& arguments) {
  using Self = ThreadNatives&;
  using Given = const Terms&;
  static const std::map<std::string, Term (*)(Self, Given), std::less<>> kMethods{
      {"VarHandle.fullFence",
       [](Self s, Given) {
         s.memory_.fence(FenceKind::Full);
         return Term{};
       }},
      {"VarHandle.acquireFence",
       [](Self s, Given) {
         s.memory_.fence(FenceKind::Acquire);
         return Term{};
       }},
      {"VarHandle.releaseFence",
       [](Self s, Given) {
         s.memory_.fence(FenceKind::Release);
         return Term{};
       }},
      {"VarHandle.loadLoadFence",
       [](Self s, Given) {
         s.memory_.fence(FenceKind::LoadLoad);
         return Term{};
       }},
      {"VarHandle.storeStoreFence",
       [](Self s, Given) {
         s.memory_.fence(FenceKind::StoreStore);
         return Term{};
       }},
      {"Checker.start",
       [](Self s, Given a) {
         s.threads_.startThread(a[0].id(), a[1].id(), a[2], a[3]);
         return Term{};
       }},
      {"Checker.join",
       [](Self s, Given a) {
         if (contains(s.flow_.candidates(a[0]), s.pass_.threads[0].key)) s.heap_.noteUse(Use::JoinOfMain);
         s.threads_.join(a[0]);
         return Term{};
       }},
      {"Checker.currentThread", [](Self s, Given) { return s.threads_.current(); }},
      {"Checker.threadBlock",
       [](Self s, Given a) {
         if (!s.pass_.rootObjects.empty()) return s.pass_.rootObjects.at(a[0].id());
         s.heap_.noteUse(Use::ThreadObjects);
         throw Abandoned{};
       }},
      {"Checker.isDaemon",
       [](Self s, Given) { return Term::boolean(s.thread_ != nullptr && s.thread_->daemon); }},
      {"Checker.sleep",
       [](Self s, Given) {
         if (s.thread_ != nullptr && (s.thread_->parent == nullptr || s.thread_->root != nullptr) &&
             s.isConcurrent()) {
           s.flow_.state.slept = s.flow_.span;
         }
         return Term{};
       }},
      {"Checker.exit",
       [](Self s, Given a) {
         s.threads_.exit(a[0]);
         return Term{};
       }},
      {"Checker.print",
       [](Self s, Given a) {
         s.output_.print(a[0]);
         return Term{};
       }},
      {"Checker.lock",
       [](Self s, Given a) {
         s.monitors_.takeLock(s.exits_.checkNotNull(a[0]));
         return Term{};
       }},
      {"Checker.unlock",
       [](Self s, Given a) {
         s.monitors_.unlock(s.exits_.checkNotNull(a[0]), a[1].is(1));
         return Term{};
       }},
      {"Checker.letGo",
       [](Self s, Given a) {
         s.monitors_.letGo(s.exits_.checkNotNull(a[0]));
         return Term{};
       }},
      {"Checker.tookAgain",
       [](Self s, Given a) {
         s.flow_.state.justLocked = a[0];
         return Term{};
       }},
      {"Checker.holdsLock",
       [](Self s, Given a) {
         if (!s.filter(s.exits_.checkNotNull(a[0]), [&](ObjectId id) {
                 return s.boxes_.isComputed(id);
               }).empty()) {
           throw NotSupported(s.flow_.span,
                              "waiting or notifying on a boxed number that depends on the execution");
         }
         return s.monitors_.holds(a[0]);
       }},
      {"Checker.isLocked", [](Self s, Given a) { return Term::boolean(s.heap_.isLocked(a[0].id())); }},
      {"Checker.waiterBit",
       [](Self s, Given) {
         return Term::constant(static_cast<Value>(std::uint64_t{1} << s.heap_.noteWaiter(s.threadKey())));
       }},
      {"Checker.waiters",
       [](Self s, Given a) {
         return s.memory_.load(s.memory_.placeAt(s.exits_.checkNotNull(a[0]), kStateOffset), Mode::Opaque);
       }},
      {"Checker.setWaiters",
       [](Self s, Given a) {
         s.memory_.store(s.memory_.placeAt(s.exits_.checkNotNull(a[0]), kStateOffset), a[1], Mode::Opaque);
         return Term{};
       }},
  };
  const auto found = kMethods.find(name);
  return found != kMethods.end() ? std::optional(found->second(*this, arguments)) : std::nullopt;
}

}  // namespace jmm::frontend
