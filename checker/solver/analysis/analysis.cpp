#include "checker/solver/analysis/analysis.hpp"

#include <algorithm>
#include <set>

#include "checker/solver/analysis/twins.hpp"
#include "checker/solver/events/unfold.hpp"

namespace jmm::checker {

Analysis::Analysis(const Program& program, const Model& model, const AnalysisOptions& options)
    : program_(program), model_(model), options_(options) {
  constexpr int kMostPasses = 6;
  const Optimisations& optimisations = options.optimisations;
  Hints hints;
  Twins twins;
  const bool explore = optimisations.exploreStates && model.onlyInterleaves() && !options.unfold.tearing &&
                       options.derivations == Derivations::Acyclic;
  for (int pass = 1;; ++pass) {
    relations_.reset();
    graph_ = unfold(program, options.unfold, hints, options.deadline);
    if (optimisations.provenLocks && learnMonitors(hints))
      graph_ = unfold(program, options.unfold, hints, options.deadline);
    // The hints assume this order, so later passes keep it.
    if (pass == 1 && optimisations.orderTwins) twins = findTwins(program, graph_);
    const auto excludedCo = orderTwins(twins, graph_);
    if (pass == 1 ? explore : interleavings_.has_value())
      interleavings_ = exploreInterleavings(program, graph_, options.deadline);
    relations_ = std::make_unique<Relations>(model, graph_, excludedCo, interleavings_,
                                             optimisations.pruneRelations, options.deadline);
    values_ =
        analyseValues(program, graph_, *relations_, interleavings_, options.derivations, options.deadline);
    if (pass == kMostPasses || !optimisations.pruneRelations || !learnValues(hints)) break;
  }
}

/// A monitor can be held for ever only by a thread that stands still, and a thread stands still at a
/// lock only if that monitor can. The greatest such set keeps the monitors of a deadlock in.
bool Analysis::learnMonitors(Hints& hints) const {
  std::set<CellId> locked;
  for (const Event& event : graph_.events) {
    if (event.mustRead) locked.insert(event.cells.begin(), event.cells.end());
  }
  if (hints.stuckMonitors)
    std::erase_if(locked,
                  [&](CellId cell) { return !std::ranges::binary_search(*hints.stuckMonitors, cell); });

  std::set<CellId> stuck = locked;
  for (std::size_t before = stuck.size() + 1; stuck.size() < before;) {
    before = stuck.size();
    std::set<CellId> held;
    for (const Standstill& standstill : graph_.standstills) {
      if (standstill.awaited.empty() ||
          std::ranges::any_of(standstill.awaited, [&](CellId cell) { return stuck.contains(cell); })) {
        held.insert(standstill.held.begin(), standstill.held.end());
      }
    }
    std::erase_if(stuck, [&](CellId cell) { return !held.contains(cell); });
  }
  hints.stuckMonitors.emplace(stuck.begin(), stuck.end());
  return stuck != locked;
}

bool Analysis::learnValues(Hints& hints) const {
  bool shrinks = false;
  for (std::uint32_t i = 0; i < graph_.branches.size(); ++i) {
    const Branch& branch = graph_.branches[i];
    const bool explored = interleavings_ && index(branch.site.stop.thread) < program_.threads.size();
    const auto goes = [&](bool taken) {
      return values_[index(branch.taken)].has(taken ? 1 : 0) && (!explored || interleavings_->goes(i, taken));
    };
    if (goes(false) && goes(true)) continue;
    hints.branches[branch.site] = goes(true);
    shrinks = true;
  }
  for (EventId id = 0; id < graph_.size(); ++id) {
    const Event& event = graph_.events[id];
    // The read that begins a thread shares its site with the thread's first instruction.
    const bool isLoad = event.is(tag::kRead) && !event.is(tag::kStart);
    const bool torn = event.lowerHalf || (id + 1 < graph_.size() && graph_.events[id + 1].lowerHalf);
    if (const auto only = values_[index(event.value)].only(); only && isLoad && !torn) {
      hints.values[event.site] = *only;
    }
    if (const ValueSet& values = values_[index(event.value)];
        event.lowerHalf && !values.empty() && values.low() >> 32 == values.high() >> 32) {
      hints.whole.insert(event.site);
      shrinks = true;
    }
    std::vector<CellId> cells = event.cells;
    const auto impossible = [&](CellId cell) {
      return !values_[index(event.address)].has(static_cast<Value>(cell));
    };
    if (cells.size() > 1 && std::erase_if(cells, impossible) > 0) {
      hints.cells[event.site] = std::move(cells);
      shrinks = true;
    }
  }
  return shrinks;
}

}  // namespace jmm::checker
