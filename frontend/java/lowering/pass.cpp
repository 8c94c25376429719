#include "frontend/java/lowering/pass.hpp"

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {
namespace {

constexpr int kMaxPasses = 300;

/// The first error of the pass. It counts only if the pass turns out to be the last, since an
/// optimistic guess can lead where the program never goes.
std::exception_ptr run(Pass& pass) {
  std::exception_ptr failure;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const Abandoned&) {
      pass.heap.invalidate();
    } catch (const InputError&) {
      if (!failure) failure = std::current_exception();
    } catch (const LimitReached&) {
      pass.bounds.deadline.check();
      if (!failure) failure = std::current_exception();
    }
  };
  pass.threads.push_back({.name = "main", .span = pass.script.span, .runsFromStart = true});
  // Lowering a thread may add more.
  for (std::size_t next = 0; next < pass.threads.size(); ++next) {
    attempt([&] { Evaluator(pass, &pass.threads[next]).runThread(); });
  }
  if (!failure) attempt([&] { Evaluator(pass, nullptr).runEpilogue(); });
  return failure;
}

}  // namespace

Program lower(World& world, const Script& script, const Bounds& bounds) {
  Heap heap;
  bool shrinks = false;
  for (int count = 0; count < kMaxPasses; ++count) {
    heap.beginPass();
    Pass pass{world, script, bounds, heap, shrinks};
    const std::exception_ptr failure = run(pass);
    const bool stale = heap.endPass();
    if (heap.wantsFreshStart()) {
      heap = heap.fresh();
    } else if (pass.sawLongLoop && (!stale || (failure && heap.pass() > 3))) {
      shrinks = true;
      heap = heap.fresh();
    } else if (!stale) {
      if (failure) std::rethrow_exception(failure);
      return assemble(pass);
    }
  }
  throw LimitReached("the objects that the program's references can name did not settle; lower --unroll");
}

}  // namespace jmm::frontend
