// The native methods of the library. Their declarations, most of them in jmmcheck.Checker, say what each
// is for.

#include <fmt/format.h>

#include <bit>

#include "frontend/java/lowering/evaluator.hpp"
#include "frontend/java/syntax/literals.hpp"

namespace jmm::frontend {
namespace {

Term truth(bool holds) { return Term::constant(holds ? 1 : 0); }

}  // namespace

Term Evaluator::randomBelow(Term bound) {
  constexpr Value kWidest = 1024;
  if (!bound.isFixed() || bound.value <= 0 || bound.value > kWidest) return Term::unknown(true);
  Term sum = Term::constant(0);
  for (Value bit = 1; bit < bound.value; bit *= 2) {
    sum = flow_.compute(Op::Or, Type::Int, sum,
                        flow_.select(choose(false), Term::constant(bit), Term::constant(0)));
  }
  return std::has_single_bit(static_cast<std::uint64_t>(bound.value))
             ? sum
             : flow_.compute(Op::Rem, Type::Int, sum, bound);
}

Term Evaluator::intrinsic(Method* method, const Terms& arguments) {
  using Self = Evaluator&;
  using Given = const Terms&;
  static constexpr auto kFence = [](Self self, FenceKind kind) {
    if (!self.inSetUp_) self.flow_.emit(Fence{kind});
    return Term{};
  };
  static constexpr auto kEach = [](Self self, Term reference, const std::function<Term(ObjectId)>& body) {
    return self.split(
        self.checkReceiver(reference, self.world_.object()),
        [&](ObjectId id) { return &self.heap_.object(id); },
        [&](const ObjectSet& one) { return body(one[0]); });
  };
  static constexpr auto kMirrored = [](Self self, ObjectId id) { return self.heap_.object(id).mirrored; };
  static const std::map<std::string, Term (*)(Self, Given), std::less<>> kIntrinsics{
      {"VarHandle.fullFence", [](Self s, Given) { return kFence(s, FenceKind::Full); }},
      {"VarHandle.acquireFence", [](Self s, Given) { return kFence(s, FenceKind::Acquire); }},
      {"VarHandle.releaseFence", [](Self s, Given) { return kFence(s, FenceKind::Release); }},
      {"VarHandle.loadLoadFence", [](Self s, Given) { return kFence(s, FenceKind::LoadLoad); }},
      {"VarHandle.storeStoreFence", [](Self s, Given) { return kFence(s, FenceKind::StoreStore); }},

      {"Object.getClass",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) { return s.classObject(s.heap_.object(id).type); });
       }},
      {"Object.toString",
       [](Self s, Given a) {
         return s.newString({{"", a[0], Type::Reference}});
       }},
      {"Object.clone",
       [](Self s, Given a) { return kEach(s, a[0], [&](ObjectId) { return s.cloneOf(a[0]); }); }},
      {"Checker.identityHash",
       [](Self s, Given a) {
         return s.lookUp(a[0], [](ObjectId id) {
           return Term::constant(id == 0 ? 0 : static_cast<Value>(mix(id, std::uint64_t{0}) >> 33));
         });
       }},
      {"Class.getName",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) { return s.intern(kMirrored(s, id)->binaryName); });
       }},
      {"Class.getSimpleName",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) { return s.intern(kMirrored(s, id)->name); });
       }},
      {"Class.isInstance",
       [](Self s, Given a) {
         return kEach(s, a[0], [&](ObjectId id) { return s.instanceOf(a[1], kMirrored(s, id)); });
       }},
      {"Checker.newArrayLike",
       [](Self s, Given a) {
         return kEach(s, a[0], [&](ObjectId id) { return s.newArray(s.heap_.object(id).type, a[1]); });
       }},
      {"Checker.sameBits", [](Self s, Given a) { return a[0].isRegister() ? s.flow_.copy(a[0]) : a[0]; }},
      {"Checker.squareRoot",
       [](Self s, Given a) {
         if (a[0].isRegister())
           throw NotSupported(s.flow_.span, "Math.sqrt of a value that depends on the execution");
         return a[0].isFixed() ? Term::constant(arithmetic::bitsOf(std::sqrt(asDouble(a[0].value)))) : a[0];
       }},

      {"String.length", [](Self s, Given a) { return s.stringLength(a[0]); }},
      {"String.equals", [](Self s, Given a) { return s.stringEquals(a[0], a[1]); }},
      {"String.unit", [](Self s, Given a) { return s.charAt(a[0], a[1]); }},
      {"String.intern",
       [](Self s, Given a) { return s.lookUp(a[0], [&](ObjectId id) { return s.intern(s.textOf(id)); }); }},
      {"String.hashCode",
       [](Self s, Given a) {
         return s.lookUp(a[0], [&](ObjectId id) {
           std::uint64_t hash = 0;
           for (const char16_t unit : toUtf16(s.textOf(id))) hash = 31 * hash + unit;
           return Term::constant(wrap(Type::Int, hash));
         });
       }},
      {"String.slice",
       [](Self s, Given a) {
         if (!a[1].isFixed() || !a[2].isFixed())
           throw NotSupported(s.flow_.span, "a substring whose bounds depend on the execution");
         return s.newString(
             {{toUtf8(toUtf16(s.textOf(a[0].id())).substr(a[1].id(), a[2].id() - a[1].id()))}});
       }},
      {"Checker.format",
       [](Self s, Given a) {
         s.checkReceiver(a[1], s.world_.object());
         return kEach(s, a[0], [&](ObjectId id) { return s.format(Term::object(id), a[1]); });
       }},
      {"Checker.print",
       [](Self s, Given a) {
         s.print(a[0]);
         return Term{};
       }},

      {"Checker.fieldHandle", [](Self s, Given a) { return s.findHandle(a[0], a[1], a[2], a[3].is(1)); }},
      {"Checker.arrayHandle",
       [](Self s, Given a) {
         return s.lookUp(s.checkReceiver(a[0], s.world_.object()), [&](ObjectId id) {
           if (!kMirrored(s, id)->element) return Term::constant(0);
           bool isNew = false;
           const ObjectId handle = s.shared(s.world_.library("java.lang.invoke.VarHandle"), id, {}, isNew);
           s.heap_.object(handle).mirrored = kMirrored(s, id);
           return Term::object(handle);
         });
       }},

      {"Checker.start",
       [](Self s, Given a) {
         s.startThread(a);
         return Term{};
       }},
      {"Checker.join",
       [](Self s, Given a) {
         if (contains(s.flow_.candidates(a[0]), s.pass_.threads[0].key)) s.heap_.need("joins main");
         s.join(a[0]);
         return Term{};
       }},
      {"Checker.currentThread", [](Self s, Given) { return s.currentThread(); }},
      {"Checker.threadBlock",
       [](Self s, Given a) {
         if (!s.pass_.rootObjects.empty()) return s.pass_.rootObjects.at(a[0].id());
         s.heap_.need("threads");
         throw Abandoned{};
       }},
      {"Checker.isDaemon", [](Self s, Given) { return truth(s.thread_ != nullptr && s.thread_->daemon); }},
      {"Checker.runAs",
       [](Self s, Given a) {
         s.isPooled_ = true;
         s.current_ = s.checkReceiver(a[0], s.world_.object());
         return Term{};
       }},
      {"Checker.isPooled", [](Self s, Given) { return truth(s.isPooled_); }},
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
         if (s.early_) s.endSetUp();
         if (s.isConcurrent() || s.heap_.isNeeded("threads that start threads"))
           throw NotSupported(s.flow_.span, "System.exit while another thread may run");
         s.exit(a[0]);
         return Term{};
       }},

      {"Checker.lock", [](Self s, Given a) { return s.takeLock(a[0], false); }},
      {"Checker.tryLock", [](Self s, Given a) { return s.takeLock(a[0], true); }},
      {"Checker.unlock",
       [](Self s, Given a) {
         s.unlock(s.checkReceiver(a[0], s.world_.object()), a[1].is(1));
         return Term{};
       }},
      {"Checker.letGo",
       [](Self s, Given a) {
         s.letGo(s.checkReceiver(a[0], s.world_.object()));
         return Term{};
       }},
      {"Checker.tookAgain",
       [](Self s, Given a) {
         s.flow_.state.justLocked = a[0];
         return Term{};
       }},
      {"Checker.holdsLock",
       [](Self s, Given a) {
         if (!s.filter(s.checkReceiver(a[0], s.world_.object()), [&](ObjectId id) {
                 return s.isComputedBox(id);
               }).empty()) {
           throw NotSupported(s.flow_.span,
                              "waiting or notifying on a boxed number that depends on the execution");
         }
         return s.holds(a[0]);
       }},
      {"Checker.waiterBit",
       [](Self s, Given) {
         return Term::constant(static_cast<Value>(std::uint64_t{1} << s.heap_.noteWaiter(s.threadKey())));
       }},
      {"Checker.waiters",
       [](Self s, Given a) {
         return s.load(s.placeAt(s.checkReceiver(a[0], s.world_.object()), kStateOffset), Mode::Opaque);
       }},
      {"Checker.setWaiters",
       [](Self s, Given a) {
         s.store(s.placeAt(s.checkReceiver(a[0], s.world_.object()), kStateOffset), a[1], Mode::Opaque);
         return Term{};
       }},
      {"Checker.pickWaiter", [](Self s, Given a) { return s.pickWaiter(a[0]); }},

      {"Checker.block",
       [](Self s, Given) {
         s.rounds_.back().blocks = true;
         return Term{};
       }},
      {"Checker.waited",
       [](Self s, Given) {
         ++s.activity_.joins;
         s.flow_.state.slept = {};
         return Term{};
       }},
      {"Checker.markRound",
       [](Self s, Given a) {
         s.markRounds(a[0], a[1]);
         return Term{};
       }},
      {"Checker.choose", [](Self s, Given) { return s.choose(false); }},
      {"Checker.spuriously", [](Self s, Given) { return s.choose(true); }},
      {"Checker.randomBelow", [](Self s, Given a) { return s.randomBelow(a[0]); }},
      {"Checker.unknown", [](Self, Given) { return Term::unknown(true); }},
      {"Checker.isNatural", [](Self s, Given a) { return truth(s.flow_.isNatural(a[0], Type::Long)); }},
      {"Checker.notNull", [](Self s, Given a) { return s.checkReceiver(a[0], s.world_.object()); }},
      {"Checker.isLocked", [](Self s, Given a) { return truth(s.heap_.isLocked(a[0].id())); }},
      {"Checker.fieldTraits", [](Self s, Given a) { return s.fieldTraits(a[0], a[1]); }},
      {"Checker.isUnknown", [](Self, Given a) { return truth(a[0].isUnknown()); }},
      {"Checker.isConstant", [](Self, Given a) { return truth(a[0].isFixed()); }},
      {"Checker.need",
       [](Self s, Given a) {
         s.heap_.need(s.textOf(a[0].id()));
         return Term{};
       }},
      {"Checker.isNeeded", [](Self s, Given a) { return truth(s.heap_.isNeeded(s.textOf(a[0].id()))); }},
      {"Checker.note",
       [](Self s, Given a) {
         s.addNote(s.textOf(a[0].id()) + " at " + s.here(s.flow_.span) + " " + s.textOf(a[1].id()));
         return Term{};
       }},
      {"Checker.limit",
       [](Self s, Given a) {
         s.cut(s.textOf(a[0].id()) + " at " + s.here(s.flow_.span), false);
         return Term{};
       }},
      {"Checker.unsupported",
       [](Self s, Given a) -> Term { throw NotSupported(s.flow_.span, s.textOf(a[0].id())); }},
  };
  const auto found = kIntrinsics.find(method->owner->name + "." + method->name);
  if (!method->owner->isLibrary || found == kIntrinsics.end())
    throw NotSupported(flow_.span, "a native method");
  return found->second(*this, arguments);
}

}  // namespace jmm::frontend
