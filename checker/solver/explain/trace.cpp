#include "checker/solver/explain/trace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checker/solver/explain/steps.hpp"

namespace jmm::checker {
namespace {

/// A partial order that grows by those edges that leave it one. An atomic instruction is one node.
class Precedence {
 public:
  explicit Precedence(const Execution& execution) : before_(execution.events.size()) {
    for (EventId id = 0; id < before_.size(); ++id) nodes_.push_back(id);
    execution[Base::OneStep].forEach([&](EventId read, EventId write) { nodes_[write] = read; });
  }

  void prefer(const Matrix& edges) {
    edges.forEach([&](EventId from, EventId to) {
      const EventId a = nodes_[from];
      const EventId b = nodes_[to];
      if (a == b || before_.has(a, b) || before_.has(b, a)) return;
      for (EventId earlier = 0; earlier < before_.size(); ++earlier) {
        if (earlier != a && !before_.has(earlier, a)) continue;
        before_.addToRow(earlier, before_.row(b));
        before_.add(earlier, b);
      }
    });
  }

  /// Stays with one thread for as long as it can, which keeps a trace easy to follow.
  [[nodiscard]] std::vector<EventId> linearise(const EventGraph& graph, const Execution& execution) const {
    const Matrix after = before_.inverse();
    std::vector<std::uint32_t> waiting(after.size());
    std::vector<EventId> left;
    for (EventId id = 0; id < after.size(); ++id) {
      waiting[id] = after.rowCount(id);
      if (execution.runs(id) && nodes_[id] == id) left.push_back(id);
    }
    std::vector<EventId> order;
    while (!left.empty()) {
      const auto next = std::ranges::min_element(left, {}, [&](EventId id) {
        const Event& event = graph.events[id];
        return std::tuple(waiting[id] > 0, !event.is(tag::kInitial),
                          order.empty() || event.thread() != graph.events[order.back()].thread());
      });
      const EventId id = order.emplace_back(*next);
      left.erase(next);
      forEachBit(before_.row(id), [&](EventId later) { --waiting[later]; });
      forEachBit(execution[Base::OneStep].row(id), [&](EventId write) { order.push_back(write); });
    }
    return order;
  }

 private:
  Matrix before_;
  std::vector<EventId> nodes_;
};

class Tracer {
 public:
  Tracer(const Program& program, const Model& model, const EventGraph& graph, const Execution& execution)
      : program_(program),
        model_(model),
        graph_(graph),
        execution_(execution),
        evaluation_(model, graph, execution),
        narrator_(program, graph, execution),
        sources_(execution[Base::Rf].inverse()) {}

  Witness run() {
    findOrder();
    listSteps();
    remarkOnStaleReads();
    remarkOnReorderings();
    for (const Stop stop : execution_.stops) remarkOnStop(stop);
    return std::move(witness_);
  }

 private:
  void findOrder() {
    Precedence precedence(execution_);
    // A model's last acyclic axiom is its global order; the earlier ones speak of single locations.
    for (auto axiom = model_.axioms.rbegin(); axiom != model_.axioms.rend(); ++axiom) {
      if (axiom->kind == Axiom::Kind::Acyclic) precedence.prefer(evaluation_[axiom->relation]);
    }
    const Matrix& sameThread = execution_[Base::SameThread];
    for (const Matrix& edges :
         {execution_[Base::Rf] - sameThread, execution_[Base::Co], evaluation_[model_.fr]})
      precedence.prefer(edges);
    // Let writes linger, as a store buffer does, before anything else gives way.
    Matrix writes(graph_.size());
    for (EventId id = 0; id < graph_.size(); ++id) {
      if (graph_.events[id].is(tag::kWrite)) writes.add(id, id);
    }
    const Matrix& po = execution_[Base::Po];
    precedence.prefer(po - writes.then(po));
    precedence.prefer(po);
    order_ = precedence.linearise(graph_, execution_);
    places_.resize(graph_.size());
    for (std::size_t place = 0; place < order_.size(); ++place) places_[order_[place]] = place;
  }

  /// The write of a lock is part of the Lock step, and the second half of a torn read has a step of its own.
  [[nodiscard]] bool isListed(EventId id) const {
    const Event& event = graph_.events[id];
    return !event.is(tag::kMonitor) || !event.is(tag::kWrite) || event.value == kFalse;
  }

  void listSteps() {
    witness_.target = program_.target;
    witness_.sources = program_.sources;
    witness_.threads = narrator_.threadNames();
    std::vector<std::size_t> steps(graph_.size());
    for (const EventId id : order_) {
      if (isListed(id)) witness_.steps.push_back(narrator_.stepOf(id));
      steps[id] = witness_.steps.size() - 1;
    }
    execution_[Base::Rf].forEach(
        [&](EventId write, EventId read) { witness_.steps[steps[read]].readsFrom = steps[write]; });
    const Matrix& co = execution_[Base::Co];
    (co - co.then(co)).forEach([&](EventId earlier, EventId later) {
      if (isListed(later)) witness_.steps[steps[later]].overwrites = steps[earlier];
    });
  }

  void remark(std::string sentence) {
    if (std::ranges::find(witness_.remarks, sentence) == witness_.remarks.end())
      witness_.remarks.push_back(std::move(sentence));
  }

  [[nodiscard]] bool isShown(EventId id) const {
    return graph_.events[id].is(tag::kMemory) && !narrator_.stepOf(id).internal;
  }

  /// A read is stale if no interleaving could have put it before a write that it missed.
  void remarkOnStaleReads() {
    const Matrix& fr = evaluation_[model_.fr];
    const Matrix leadsTo =
        (execution_[Base::Po] | execution_[Base::Rf] | execution_[Base::Co] | fr).closure();
    for (const EventId read : order_) {
      const Event& event = graph_.events[read];
      if (event.lowerHalf && !std::ranges::equal(sources_.row(read), sources_.row(*event.lowerHalf))) {
        remark(
            fmt::format("thread {} read the two halves of {} at {} from different writes, as a plain long or "
                        "double may be",
                        narrator_.threadOf(read), narrator_.stepOf(read).variable, narrator_.lineOf(read)));
      }
      const auto missed = std::ranges::find_if(
          order_, [&](EventId write) { return fr.has(read, write) && leadsTo.has(write, read); });
      if (missed == order_.end() || !isShown(read)) continue;
      const Step step = narrator_.stepOf(read);
      remark(fmt::format(
          "thread {} read {} = {} at {} although thread {} wrote {} at {}, because nothing orders the two",
          narrator_.threadOf(read), step.variable, step.value, narrator_.lineOf(read),
          narrator_.threadOf(*missed), narrator_.stepOf(*missed).value, narrator_.lineOf(*missed)));
    }
  }

  void remarkOnReorderings() {
    for (const EventId late : order_) {
      const auto first = std::ranges::find_if(order_, [&](EventId early) {
        return execution_[Base::Po].has(late, early) && places_[early] < places_[late] && isShown(early);
      });
      if (first == order_.end() || !isShown(late)) continue;
      remark(fmt::format("in thread {}, {} took effect after {}", narrator_.threadOf(late),
                         narrator_.nounOf(late), narrator_.nounOf(*first)));
    }
  }

  void remarkOnStop(Stop stop) {
    if (index(stop.thread) == program_.threads.size()) return;
    const Action& action = instructionAt(program_, stop).action;
    const std::string& who = program_.threads[index(stop.thread)].name;
    const std::string where = narrator_.lineOf(stop);
    if (const auto* lock = std::get_if<Lock>(&action)) {
      remark(fmt::format("thread {} waits at {} for {}", who, where,
                         describeHolders(lock->address.candidates, stop.thread)));
    } else if (const auto* join = std::get_if<Join>(&action)) {
      remark(fmt::format("thread {} waits at {} for thread {} to end", who, where,
                         program_.threads[index(join->thread)].name));
    } else if (const auto* round = std::get_if<RoundEnd>(&action)) {
      remark(
          round->stuck == End::Hang
              ? fmt::format("thread {} never leaves the loop at {}{}", who, where, describeSpin(stop.thread))
              : fmt::format("thread {} waits at {}, and no thread is left to wake it", who, where));
    }
  }

  [[nodiscard]] std::string describeHolders(const std::vector<CellId>& monitors, ThreadId waiter) const {
    std::string text;
    for (const EventId id : order_) {
      const bool awaited = std::ranges::find(monitors, execution_.cells[id]) != monitors.end();
      if (isListed(id) || !awaited || execution_[Base::Co].rowCount(id) > 0) continue;
      if (monitors.size() > 1 && graph_.events[id].thread() == waiter) continue;
      text += fmt::format("{}{}, which thread {} has held since {}", text.empty() ? "" : ", or ",
                          narrator_.stepOf(id).variable, narrator_.threadOf(id), narrator_.lineOf(id));
    }
    return text;
  }

  [[nodiscard]] std::string describeSpin(ThreadId thread) const {
    std::string text;
    for (const EventId id : order_) {
      const Event& event = graph_.events[id];
      if (event.thread() != thread || !execution_[Base::Again].has(id, id)) continue;
      const Step step = narrator_.stepOf(id);
      if (step.kind != Step::Kind::Read || step.internal || event.lowerHalf) continue;
      text +=
          fmt::format("{} {} = {}", text.empty() ? ": it keeps reading" : " and", step.variable, step.value);
      const auto missed = std::ranges::find_if(order_, [&](EventId write) {
        return evaluation_[model_.fr].has(id, write) && execution_.values[write] != execution_.values[id];
      });
      if (missed == order_.end()) continue;
      text += fmt::format(" (a plain read need never see that thread {} wrote {} at {})",
                          narrator_.threadOf(*missed), narrator_.stepOf(*missed).value,
                          narrator_.lineOf(*missed));
    }
    return text;
  }

  const Program& program_;
  const Model& model_;
  const EventGraph& graph_;
  const Execution& execution_;
  Evaluation evaluation_;
  Narrator narrator_;
  Matrix sources_;
  std::vector<EventId> order_;
  std::vector<std::size_t> places_;
  Witness witness_;
};

}  // namespace

Witness traceOf(const Program& program, const Model& model, const EventGraph& graph,
                const Execution& execution) {
  return Tracer(program, model, graph, execution).run();
}

}  // namespace jmm::checker
