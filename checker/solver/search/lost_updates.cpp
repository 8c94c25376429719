#include "checker/solver/search/lost_updates.hpp"

#include <algorithm>

#include "checker/solver/analysis/locksets.hpp"
#include "checker/solver/search/causality.hpp"
#include "checker/solver/search/goals.hpp"

namespace jmm::checker {
namespace {

/// The load and the store of one copy of a statement.
struct Modification {
  Stop load;
  Stop store;
  bool keepsMonitors;  ///< It lets go of none in between.
};

const Address* writtenBy(const Action& action) {
  if (const auto* store = std::get_if<Store>(&action)) return &store->address;
  const auto* update = std::get_if<Update>(&action);
  return update != nullptr ? &update->address : nullptr;
}

bool mayOrderOthers(const Instruction& instruction) {
  return std::visit(Overloaded{[](const Start&) { return true; }, [](const Join&) { return true; },
                               [](const Fence&) { return true; },
                               [](const auto& other) {
                                 if constexpr (requires { other.mode; }) return other.mode != Mode::Plain;
                                 return false;
                               }},
                    instruction.action);
}

/// Without a race, a write can come between two plain accesses only if something between them orders it.
std::vector<Modification> listModifications(const Program& program, bool raceFree) {
  std::vector<Modification> all;
  for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
    const Code& code = program.threads[thread].code;
    std::map<std::uint32_t, std::uint32_t> loads;
    for (std::uint32_t at = 0; at < code.size(); ++at) {
      if (code[at].modification == 0) continue;
      const std::uint32_t load = loads.try_emplace(code[at].modification, at).first->second;
      if (load == at) continue;
      const std::span between(code.begin() + load, code.begin() + at + 1);
      if (raceFree && std::ranges::none_of(between, mayOrderOthers)) continue;
      const bool unlocks = std::ranges::any_of(
          between, [](const Instruction& one) { return std::holds_alternative<Unlock>(one.action); });
      all.push_back({{static_cast<ThreadId>(thread), load}, {static_cast<ThreadId>(thread), at}, !unlocks});
    }
  }
  return all;
}

/// What the code alone says about who can come between.
class Intruders {
 public:
  explicit Intruders(const Program& program) : program_(program), locksets_(program) {
    for (std::size_t thread = 0; thread < program.threads.size(); ++thread) {
      const Code& code = program.threads[thread].code;
      for (std::uint32_t at = 0; at < code.size(); ++at) {
        const Address* address = writtenBy(code[at].action);
        if (address == nullptr) continue;
        for (const CellId cell : address->candidates)
          writes_[cell].push_back({static_cast<ThreadId>(thread), at});
      }
    }
  }

  [[nodiscard]] bool mayIntrude(Stop write, const Modification& modification) const {
    return write.thread != modification.load.thread &&
           !(modification.keepsMonitors && locksets_.shareMonitor(modification.load, write));
  }

  [[nodiscard]] bool threaten(const Modification& modification) const {
    const Address* address = writtenBy(instructionAt(program_, modification.store).action);
    return address != nullptr && std::ranges::any_of(address->candidates, [&](CellId cell) {
             return std::ranges::any_of(writes_.at(cell),
                                        [&](Stop write) { return mayIntrude(write, modification); });
           });
  }

 private:
  const Program& program_;
  Locksets locksets_;
  std::map<CellId, std::vector<Stop>> writes_;
};

std::pair<std::string, int> lineOf(const Span& span) {
  return {span.file != nullptr ? span.file->path : "", span.line};
}

}  // namespace

void LostUpdates::search(const Job& job, const Model& model, bool raceFree) {
  const Program& program = job.program;
  std::vector<Modification> modifications = listModifications(program, raceFree);
  if (modifications.empty()) return;
  const Intruders intruders(program);
  std::erase_if(modifications, [&](const Modification& one) { return !intruders.threaten(one); });
  if (modifications.empty()) return;

  const Model acyclic = model.causalOrder ? withoutCausalCycles(model) : model;
  const Analysis analysis(program, acyclic, job.exactOptions());
  const EventGraph& graph = analysis.graph();
  Formula formula;
  ExecutionEncoding execution(formula, analysis);
  std::map<Stop, EventId> accesses;
  for (EventId id = 0; id < graph.size(); ++id) {
    const Event& event = graph.events[id];
    if (event.is(tag::kMemory) && !event.is(tag::kInitial | tag::kStart | tag::kJoin))
      accesses.emplace(event.site.stop, id);
  }

  std::map<Key, std::size_t> places;
  std::vector<Goal> goals;
  for (const Modification& modification : modifications) {
    job.deadline.check();
    if (!accesses.contains(modification.load) || !accesses.contains(modification.store)) continue;
    const EventId read = accesses[modification.load];
    const EventId write = accesses[modification.store];
    forEachBit(analysis.relations()[acyclic.fr].may.row(read), [&](EventId other) {
      if (!analysis.relations()[Base::Co].may.has(other, write)) return;
      const Stop intruder = graph.events[other].site.stop;
      if (graph.events[other].is(tag::kInitial) || !intruders.mayIntrude(intruder, modification)) return;
      for (const CellId cell : graph.events[write].cells) {
        const Race loss{program.cells[index(cell)].name, instructionAt(program, modification.store).span,
                        instructionAt(program, intruder).span};
        const Key key{lineOf(loss.first), lineOf(loss.second), loss.variable};
        if (program.cells[index(cell)].role != Cell::Role::Data || found_.contains(key)) continue;
        const auto [place, isNew] = places.try_emplace(key, goals.size());
        if (isNew) goals.push_back({{}, [this, key, loss] { found_.emplace(key, loss); }});
        goals[place->second].ways.push_back(
            formula.all({execution.edges().presentEdge(acyclic.fr, read, other), execution.runs(write),
                         execution.isAt(write, cell), execution.edge(Base::Co, other, write)}));
      }
    });
  }
  if (goals.empty()) return;
  execution.edges().requireModel();
  reachGoals(formula, goals, job.deadline);
}

std::vector<Race> LostUpdates::found() const {
  std::vector<Race> all;
  all.reserve(found_.size());
  for (const auto& entry : found_) all.push_back(entry.second);
  return all;
}

}  // namespace jmm::checker
