#include "frontend/java/lowering/parts/loops.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/semantics/liveness.hpp"
#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {
namespace {

constexpr int kLongLoop = 16;
constexpr int kMaxRounds = 5'000'000;

}  // namespace

void Loops::unroll(const Node& node) {
  if (localsAt(node, *stack_.method()).onlyDelays) return;
  Junction exit = flow_.junction();
  const Activity before = rounds_.activity();
  const std::uint64_t signature = flow_.signature();
  const Restore context(context_);
  const std::uint64_t outer = mix(context_, &node);
  std::uint64_t lastTest = 0;
  std::uint64_t lastWhole = 0;
  int uncounted = 0;
  bool alwaysMoved = true;  // Something was counted in every round, if not by the condition.
  for (int round = 0; flow_.live(); ++round) {
    context_ = mix(outer, static_cast<std::uint64_t>(round));
    const std::size_t position = flow_.position();
    const std::uint64_t prints = rounds_.activity().prints;
    flow_.setSignature(0);
    rounds_.open(node);
    bool counted = false;
    const auto steer = [&] {
      const std::uint64_t start = flow_.signature();
      interpreter_.test(node[0], false, exit);
      const std::uint64_t now = flow_.signature() - start;
      counted = now != std::exchange(lastTest, now) && round > 0;
      if (counted && flow_.live() && cutsShort(node.testsLast ? round + 1 : round, before)) flow_.jump(exit);
    };
    if (!node.testsLast) steer();
    interpreter_.evaluate(node[1]);
    interpreter_.evaluate(node[2]);
    if (node.testsLast) steer();
    const std::uint64_t whole = flow_.signature();
    const bool moved = whole != std::exchange(lastWhole, whole);
    const bool isSilent = flow_.position() == position && rounds_.activity().prints == prints;
    // Waiting does not count towards --unroll. After a round that works, one wait is kept because it ends a
    // critical section, and another if it takes a notification from other threads.
    const Value roundsEach = !rounds_.mayOnlyWait() ? 1 : heap_.uses(Use::SingleNotify) ? 3 : 2;
    bool mayBeEndless = false;
    if (!rounds_.close(node, mayBeEndless)) break;

    alwaysMoved = alwaysMoved && moved && !mayBeEndless;
    if (round >= kMaxRounds) {
      exits_.cut(
          fmt::format("the loop at {} runs more than the limit of {} rounds", here(flow_.span), kMaxRounds),
          false);
    } else if (!mayBeEndless && (counted || (isSilent && (setUp_.isOn() || (moved && heap_.pass() > 1))))) {
      continue;
    } else if (++uncounted >= roundsEach * (pass_.bounds.unroll + Value{1}) && (round > 0 || lastTest == 0)) {
      // `while (true) { ...; if (++i == 10) break; }` gets a chance to end by itself.
      if (isSilent && moved && !mayBeEndless) heap_.invalidate();
      if (!alwaysMoved || heap_.uncountedLoops.contains(&node)) {
        exits_.cut("loop", true);
      } else if (uncounted > kLongLoop || pass_.threads.size() > kMaxThreads / 2 ||
                 pass_.events > kMaxEvents / 2) {
        heap_.uncountedLoops.insert(&node);
        throw Abandoned{};
      }
    }
  }
  flow_.setSignature(signature);
  flow_.bind(exit);
  if (rounds_.empty()) flow_.state.attempts.clear();
}

bool Loops::cutsShort(int completed, const Activity& before) {
  if (setUp_.isOn() || thread_ == nullptr) return false;
  const bool isHeavy = rounds_.activity().starts != before.starts ||
                       rounds_.activity().sharedAccesses != before.sharedAccesses;
  const int shrink = stack_.inLibrary() ? 0 : pass_.bounds.shrink;
  if (pass_.shrinks && shrink > 0 && completed >= shrink &&
      (isHeavy || rounds_.activity().joins != before.joins)) {
    const std::string sentence = fmt::format("the loop at {} was cut to {} round{}", here(flow_.span),
                                             completed, completed == 1 ? "" : "s");
    if (std::find(pass_.shrunk.begin(), pass_.shrunk.end(), sentence) == pass_.shrunk.end())
      pass_.shrunk.push_back(sentence);
    return true;
  }
  if (completed < kLongLoop) return false;
  if (!pass_.shrinks && shrink > 0 && isHeavy) return pass_.sawLongLoop = true;
  // The first pass does not know yet what is shared, and would run a long loop for nothing.
  if (heap_.pass() > 1) return false;
  heap_.invalidate();
  return true;
}

}  // namespace jmm::frontend
