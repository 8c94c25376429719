#include "checker/solver/search/races.hpp"

#include <algorithm>
#include <map>

#include "checker/solver/analysis/locksets.hpp"
#include "checker/solver/search/goals.hpp"

namespace jmm::checker {
namespace {

/// The program with its bookkeeping's opaque loads and stores made plain, so that the search shows whether
/// they race. If none does, their mode makes no difference.
Program withPlainBookkeeping(Program program) {
  const auto relax = [&](auto& access) {
    const auto isInternal = [&](CellId cell) {
      return program.cells[index(cell)].role == Cell::Role::Internal;
    };
    if (access.mode == Mode::Opaque && std::ranges::all_of(access.address.candidates, isInternal))
      access.mode = Mode::Plain;
  };
  for (Thread& thread : program.threads) {
    for (Instruction& instruction : thread.code) {
      if (auto* load = std::get_if<Load>(&instruction.action)) relax(*load);
      if (auto* store = std::get_if<Store>(&instruction.action)) relax(*store);
    }
  }
  return program;
}

/// The reads with which a blocked thread watches its wait set. They race by design, but decide only when
/// it wakes, which may happen at any time anyway.
BitSet findWakeUps(const Program& program, const EventGraph& graph) {
  BitSet reads;
  for (const Spin& spin : graph.spins) {
    for (const auto& entry : spin.events) {
      const Event& event = graph.events[entry.first];
      if (spin.blocks && event.is(tag::kRead) && event.is(tag::kPlain) &&
          program.cells[index(event.cells.front())].role == Cell::Role::Internal)
        reads.add(entry.first);
    }
  }
  return reads;
}

/// The pairs that may race, each once.
Matrix findCandidates(const Analysis& analysis) {
  const Program& program = analysis.program();
  const EventGraph& graph = analysis.graph();
  const BitSet wakeUps = findWakeUps(program, graph);
  // Under the JLS, two critical sections of one monitor are ordered.
  const bool trustMonitors = analysis.model().builtIn && analysis.options().optimisations.provenLocks;
  const Locksets locksets(program);

  Matrix candidates(graph.size());
  analysis.relations()[*analysis.model().race].may.forEach([&](EventId a, EventId b) {
    if (a > b || graph.events[b].is(tag::kInitial) || wakeUps.has(a) || wakeUps.has(b)) return;
    if (!trustMonitors || !locksets.shareMonitor(graph.events[a].site.stop, graph.events[b].site.stop))
      candidates.add(a, b);
  });
  return candidates;
}

}  // namespace

Model raceModel(const Model& java) {
  using Kind = RelationNode::Kind;
  Model model = java;
  model.axioms.clear();
  model.flags.clear();
  const NodeId co = model.add(Base::Co);
  model.require(
      {Axiom::Kind::Empty,
       model.add(Kind::Intersection, {model.add(Base::Rmw), model.add(Kind::Sequence, {model.fr, co})})});
  model.require({Axiom::Kind::Acyclic,
                 model.add(Kind::Union, {model.add(Base::Po), model.add(Base::Rf), co, model.fr})});
  return model;
}

void findRaces(const Job& job, const Model& model, RaceFindings& findings) {
  const Program program = withPlainBookkeeping(job.program);
  std::optional<Analysis> analysis(std::in_place, program, model, job.exactOptions());
  Matrix candidates = findCandidates(*analysis);
  if (!candidates.empty() && !analysis->graph().spins.empty()) {
    analysis.emplace(program, model, job.exactOptions({.repeatIdleRounds = true}));
    candidates = findCandidates(*analysis);
  }
  const EventGraph& graph = analysis->graph();
  const auto cutAt = [&](const Halt& halt) {
    return std::get_if<Cut>(&instructionAt(program, halt.stop).action);
  };
  if (candidates.empty() && std::ranges::none_of(graph.halts, cutAt)) return;

  Formula formula;
  ExecutionEncoding execution(formula, *analysis);
  execution.edges().requireModel();

  using Place = std::pair<std::string_view, int>;
  std::map<std::tuple<int, std::string, Place, Place>, Goal> goals;
  candidates.forEach([&](EventId a, EventId b) {
    Span first = instructionAt(program, graph.events[a].site.stop).span;
    Span second = instructionAt(program, graph.events[b].site.stop).span;
    const auto placeOf = [](const Span& span) {
      return Place(span.file != nullptr ? std::string_view(span.file->path) : "", span.line);
    };
    if (second.line < first.line) std::swap(first, second);
    for (const CellId id : graph.events[a].cells) {
      const Cell& cell = program.cells[index(id)];
      Goal& goal = cell.role == Cell::Role::Data ? goals[{0, cell.name, placeOf(first), placeOf(second)}]
                                                 : goals[{1, "", {}, {}}];
      goal.ways.push_back(
          formula.both(execution.isAt(a, id), execution.edges().presentEdge(*model.race, a, b)));
      goal.record = [&findings, &cell, first, second] {
        if (cell.role == Cell::Role::Data) findings.races.push_back({cell.name, first, second});
        findings.internal |= cell.role != Cell::Role::Data;
      };
    }
  });
  for (const Halt& halt : graph.halts) {
    const Cut* cut = cutAt(halt);
    if (cut == nullptr || index(halt.stop.thread) == program.threads.size()) continue;
    Goal& goal = goals[{cut->deepens ? 2 : 3, "", {}, {}}];
    goal.ways.push_back(execution.holds(halt.reached));
    goal.record = [&findings, cut] {
      findings.cut = true;
      findings.deepens |= cut->deepens;
    };
  }

  std::vector<Goal> all;
  all.reserve(goals.size());
  for (auto& entry : goals) all.push_back(std::move(entry.second));
  reachGoals(formula, all, job.deadline);
}

bool usesOnlyJlsModes(const Program& program) {
  const auto isJls = [](const Instruction& instruction) {
    return std::visit(Overloaded{[](const Update& update) { return update.mode == Mode::Volatile; },
                                 [](const auto& action) {
                                   if constexpr (requires { action.mode; }) {
                                     return action.mode == Mode::Plain || action.mode == Mode::Volatile;
                                   }
                                   return true;
                                 }},
                      instruction.action);
  };
  return std::ranges::all_of(withPlainBookkeeping(program).threads,
                             [&](const Thread& thread) { return std::ranges::all_of(thread.code, isJls); });
}

}  // namespace jmm::checker
