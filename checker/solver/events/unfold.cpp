#include <fmt/format.h>

#include <algorithm>

#include "checker/solver/events/unfolder.hpp"

namespace jmm::checker {
namespace {

/// The long and double cells that one thread may write while another reads them, one of the two plainly.
std::set<CellId> findTearingCells(const Program& program) {
  struct Use {
    std::set<const Thread*> threads;
    bool written = false;
    bool plain = false;
  };
  std::map<CellId, Use> uses;
  for (const Thread& thread : program.threads) {
    const auto record = [&](const Address& address, bool written, bool plain) {
      for (const CellId cell : address.candidates) {
        if (!isWide(program.cells[index(cell)].type) || program.cells[index(cell)].role != Cell::Role::Data)
          continue;
        Use& use = uses[cell];
        use.threads.insert(&thread);
        use.written |= written;
        use.plain |= plain;
      }
    };
    for (const Instruction& instruction : thread.code) {
      std::visit(
          Overloaded{[&](const Load& load) { record(load.address, false, load.mode == Mode::Plain); },
                     [&](const Store& store) { record(store.address, true, store.mode == Mode::Plain); },
                     [&](const Update& update) { record(update.address, true, false); }, [](const auto&) {}},
          instruction.action);
    }
  }
  std::set<CellId> cells;
  for (const auto& [cell, use] : uses) {
    if (use.threads.size() > 1 && use.written && use.plain) cells.insert(cell);
  }
  return cells;
}

void addInitialWrites(Unfolding& shared) {
  EventGraph& graph = shared.graph;
  std::set<CellId> touched;
  for (const Event& event : graph.events) touched.insert(event.cells.begin(), event.cells.end());
  for (const CellId cell : touched) {
    auto& writes = graph.writesOf[cell];
    if (index(cell) >= shared.program.cells.size()) continue;
    if (graph.size() >= kMaxEvents)
      throw LimitReached(fmt::format("the test passes the limit of {} events", kMaxEvents));
    writes.insert(writes.begin(), graph.size());
    graph.events.push_back({.tags = tag::kWrite | tag::kInitial,
                            .site = {{static_cast<ThreadId>(shared.program.threads.size()), 0}},
                            .address = graph.terms.constant(static_cast<Value>(cell)),
                            .cells = {cell},
                            .value = graph.terms.constant(shared.program.cells[index(cell)].initial)});
    shared.before.emplace_back();
    shared.certain.emplace_back().add(index(kTrue));
  }
}

void linkFreezes(Unfolding& shared) {
  EventGraph& graph = shared.graph;
  for (const auto& [freeze, frozen] : shared.freezes) {
    for (EventId id = 0; id < graph.size(); ++id) {
      const Event& event = graph.events[id];
      if (event.is(tag::kRead) && std::ranges::find_first_of(event.cells, frozen) != event.cells.end()) {
        graph.links[index(Base::Freezes)].push_back({freeze, id, shared.isOneOf(event.address, frozen)});
      }
    }
  }
}

/// Rounds nest, so a pair of events may be in several.
void linkSpins(EventGraph& graph) {
  std::map<std::pair<EventId, EventId>, TermId> pairs;
  for (const Spin& spin : graph.spins) {
    for (const auto& first : spin.events) {
      for (const auto& second : spin.events) {
        TermId& condition = pairs.try_emplace({first.first, second.first}, kFalse).first->second;
        condition = graph.terms.either(condition, spin.stuck);
      }
    }
  }
  for (const auto& [pair, condition] : pairs)
    graph.links[index(Base::Again)].push_back({pair.first, pair.second, condition});
}

void linkFlow(EventGraph& graph) {
  const std::vector<BitSet> readsIn = graph.terms.readsInEach();
  for (EventId id = 0; id < graph.size(); ++id) {
    const Event& event = graph.events[id];
    BitSet reads = readsIn[index(event.address)];
    if (event.is(tag::kWrite)) reads |= readsIn[index(event.value)];
    forEachBit(reads.words(), [&](EventId read) { graph.links[index(Base::Flow)].push_back({read, id}); });
  }
}

void relateEvents(Unfolding& shared) {
  EventGraph& graph = shared.graph;
  Matrix earlier(graph.size());
  graph.implies = graph.compatible = Matrix(graph.size());
  for (EventId a = 0; a < graph.size(); ++a) earlier.addToRow(a, shared.before[a].words());
  graph.po = earlier.inverse();
  graph.compatible = graph.po | earlier | Matrix::identity(graph.size());
  for (EventId a = 0; a < graph.size(); ++a) {
    const Event& first = graph.events[a];
    for (EventId b = 0; b < graph.size(); ++b) {
      const Event& second = graph.events[b];
      if (shared.certain[a].has(index(second.guard))) graph.implies.add(a, b);
      if (first.thread() != second.thread() || first.site == second.site) graph.compatible.add(a, b);
    }
  }
}

}  // namespace

CellId Unfolding::signalOf(ThreadId thread, Tags which) const {
  return static_cast<CellId>(program.cells.size() + 2 * index(thread) + (which == tag::kStart ? 0 : 1));
}

Cell::Role Unfolding::roleOf(const Event& event) const {
  const bool isCell = !event.cells.empty() && index(event.cells.front()) < program.cells.size();
  return isCell ? program.cells[index(event.cells.front())].role : Cell::Role::Internal;
}

TermId Unfolding::isOneOf(TermId address, const std::vector<CellId>& cells) {
  TermId any = kFalse;
  for (const CellId cell : cells) {
    any = graph.terms.either(any, graph.terms.equal(address, graph.terms.constant(static_cast<Value>(cell))));
  }
  return any;
}

TermId Unfolding::finalValue(TermId address, const std::vector<CellId>& cells) {
  TermId value = kFalse;
  for (const CellId cell : cells) {
    const TermId own = graph.terms.leaf(Term::Kind::Final, static_cast<Value>(cell));
    value = cell == cells.front() ? own : graph.terms.select(isOneOf(address, {cell}), own, value);
  }
  return value;
}

void Unfolding::run(ThreadId thread, TermId guard, const BitSet& known) {
  ensure(!threads.at(index(thread)), "a thread is started twice");
  threads[index(thread)] = std::make_unique<ThreadUnfolder>(*this, thread, guard, known);
  threads[index(thread)]->run();
}

ThreadUnfolder::ThreadUnfolder(Unfolding& shared, ThreadId thread, TermId guard, const BitSet& known)
    : shared_(shared),
      program_(shared.program),
      graph_(shared.graph),
      terms_(shared.graph.terms),
      thread_(thread),
      code_(isEpilogue() ? program_.epilogue : program_.threads[index(thread)].code),
      paths_(terms_, guard, known, [this](Variable variable) { return initialValue(variable); }) {}

BindingPtr ThreadUnfolder::initialValue(Variable variable) {
  static const auto kZero = std::make_shared<const Binding>();
  if (!isEpilogue() || variable == controlVariable() || variable == reservationVariable()) return kZero;
  if (variable < controlVariable()) {
    ThreadUnfolder* owner = shared_.owners[variable];
    if (owner == nullptr || owner == this) return kZero;
    return std::make_shared<const Binding>(Binding{owner->lastValue(static_cast<Register>(variable), true)});
  }
  const auto cell = static_cast<CellId>(variable - cellVariable(CellId{0}));
  const auto number = static_cast<Value>(cell);
  TermId value = graph_.writesOf.contains(cell) ? terms_.leaf(Term::Kind::Final, number)
                                                : terms_.constant(program_.cells[index(cell)].initial);
  if (graph_.writesOf.contains(cell) && shared_.tearing.contains(cell)) {
    const TermId upper = terms_.leaf(Term::Kind::FinalHalf, number);
    value = terms_.operation(
        Op::Or, Type::Long, terms_.operation(Op::And, Type::Long, value, terms_.constant(0xFFFFFFFF)),
        terms_.operation(Op::And, Type::Long, upper, terms_.constant(~Value{0xFFFFFFFF})));
  }
  return std::make_shared<const Binding>(Binding{value});
}

BindingPtr ThreadUnfolder::read(const Operand& operand) {
  if (const auto* source = std::get_if<Register>(&operand)) return paths_.read(index(*source));
  return std::make_shared<const Binding>(Binding{terms_.constant(std::get<Value>(operand))});
}

void ThreadUnfolder::assign(Register target, Binding binding) {
  if (!isEpilogue() || shared_.owners.at(index(target)) == nullptr) shared_.owners.at(index(target)) = this;
  paths_.assign(index(target), std::make_shared<const Binding>(std::move(binding)));
}

TermId ThreadUnfolder::lastValue(Register source, bool endedNormally) {
  graph_.visibleRegisters.insert(source);
  const bool mayBeStuck = !isEpilogue() && program_.threads[index(thread_)].daemon;
  const BlockId end = endedNormally && normalEnd_ && !mayBeStuck ? *normalEnd_ : anyEnd_.value();
  return terms_.select(paths_[0].guard, paths_.read(index(source), end)->value, kFalse);
}

void ThreadUnfolder::run() {
  if (!isEpilogue() && !program_.threads[index(thread_)].runsFromStart)
    addSignal(thread_, tag::kRead | tag::kStart);
  runRange(0, static_cast<std::uint32_t>(code_.size()));
  ensure(jumps_.empty(), "a jump has no label after it");
  if (paths_.live()) normalEnd_ = paths_.currentId();

  paths_.merge(std::move(failed_));
  if (!isEpilogue()) graph_.finished[index(thread_)] = paths_.live() ? paths_.current().guard : kFalse;
  if (paths_.live()) {
    recordStandstill(paths_.currentId(), {});
    at_ = code_.empty() ? 0 : static_cast<std::uint32_t>(code_.size() - 1);
    if (shared_.joined.contains(thread_)) addSignal(thread_, tag::kWrite | tag::kJoin);
    certainAtEnd_ = paths_.current().certain;
  }
  paths_.merge(std::move(stopped_));
  anyEnd_ = paths_.currentId();
}

void ThreadUnfolder::runRange(std::uint32_t begin, std::uint32_t end) {
  for (std::uint32_t next = begin; next < end; ++next) {
    if (next % kWordBits == 0) shared_.deadline.check();
    at_ = next;
    const Action& action = code_[next].action;
    if (paths_.live() || std::holds_alternative<Label>(action))
      std::visit([&](const auto& one) { execute(one); }, action);
  }
}

void ThreadUnfolder::recordStandstill(BlockId block, std::vector<CellId> awaited) {
  Standstill standstill{{}, std::move(awaited)};
  for (const EventId lock : paths_[block].held) {
    const auto& cells = graph_.events[lock].cells;
    standstill.held.insert(standstill.held.end(), cells.begin(), cells.end());
  }
  if (!standstill.held.empty()) graph_.standstills.push_back(std::move(standstill));
}

void ThreadUnfolder::halt(TermId condition, std::vector<CellId> awaited) {
  if (const auto edge = paths_.leave(condition)) {
    graph_.halts.push_back({site().stop, edge->guard, graph_.size()});
    recordStandstill(edge->from, std::move(awaited));
    stopped_.push_back(*edge);
  }
}

void ThreadUnfolder::execute(const Compute& compute) {
  if (const auto marks = graph_.assertions.find(compute.result); marks != graph_.assertions.end())
    marks->second.push_back({site().stop, paths_.current().guard});
  Binding result = *read(compute.left);
  if (compute.op != Op::Copy) {
    const BindingPtr right = read(isUnary(compute.op) ? Operand(Value{0}) : compute.right);
    result.value = terms_.operation(compute.op, compute.type, result.value, right->value);
    addDependencies(terms_, result.data, right->data);
    addDependencies(terms_, result.pick, right->pick);
    result.origin.clear();
  }
  assign(compute.result, std::move(result));
}

void ThreadUnfolder::execute(const Select& select) {
  const BindingPtr condition = read(select.condition);
  const TermId isTrue = terms_.nonZero(condition->value);
  const BindingPtr ifTrue = read(select.ifTrue);
  const BindingPtr ifFalse = read(select.ifFalse);
  Binding result{terms_.select(isTrue, ifTrue->value, ifFalse->value)};
  for (const auto& [operand, chosen] :
       {std::pair(ifTrue, isTrue), std::pair(ifFalse, terms_.negation(isTrue))}) {
    addDependencies(terms_, result.data, operand->data, select.pick ? chosen : kTrue);
    addDependencies(terms_, result.pick, operand->pick, select.pick ? chosen : kTrue);
    addDependencies(terms_, result.origin, operand->origin, chosen);
  }
  addDependencies(terms_, select.pick ? result.pick : result.data, condition->data);
  addDependencies(terms_, result.pick, condition->pick);
  assign(select.result, std::move(result));
}

void ThreadUnfolder::execute(const Choose& choose) {
  const TermId choice = choose.spurious && isEpilogue() ? kFalse : terms_.choice();
  if (choose.spurious) spuriousChoices_.push_back(terms_.both(paths_.current().guard, choice));
  assign(choose.result, {choice});
}

void ThreadUnfolder::execute(const Start& start) {
  addSignal(start.thread, tag::kWrite | tag::kStart);
  changes_.push_back({paths_.current().guard});
  shared_.run(start.thread, paths_.current().guard, paths_.current().certain);
}

void ThreadUnfolder::execute(const Join& join) {
  const auto& other = shared_.threads.at(index(join.thread));
  if (!other && program_.threads[index(join.thread)].runsFromStart) shared_.run(join.thread, kTrue, {});
  const bool known = other && other->anyEnd_;
  const TermId finished = known ? graph_.finished[index(join.thread)]
                                : terms_.leaf(Term::Kind::Finished, static_cast<Value>(join.thread));
  // A thread's own starter knows that it was started.
  if (!paths_.current().certain.has(index(finished))) halt(terms_.negation(finished));
  if (!paths_.live()) return;
  if (known) paths_.current().certain |= other->certainAtEnd_;
  addSignal(join.thread, tag::kRead | tag::kJoin);
}

void ThreadUnfolder::execute(const Label& label) {
  if (auto waiting = jumps_.extract(label.id)) paths_.merge(std::move(waiting.mapped()));
}

void ThreadUnfolder::dependOn(const Binding& tested) {
  if (tested.data.empty() && tested.pick.empty()) return;
  Binding control = *paths_.read(controlVariable());
  addDependencies(terms_, control.data, tested.data);
  addDependencies(terms_, control.pick, tested.pick);
  paths_.assign(controlVariable(), std::make_shared<const Binding>(std::move(control)));
}

void ThreadUnfolder::execute(const Jump& jump) {
  const BindingPtr tested = read(jump.condition);
  dependOn(*tested);
  TermId taken = jump.ifZero ? terms_.equal(tested->value, kFalse) : terms_.nonZero(tested->value);
  if (const auto hint = shared_.hints.branches.find(site()); hint != shared_.hints.branches.end()) {
    taken = hint->second ? kTrue : kFalse;
  }
  if (!terms_.constantOf(taken))
    graph_.branches.push_back({site(), paths_.current().guard, taken, graph_.size()});
  if (const auto edge = paths_.leave(taken)) jumps_[jump.target].push_back(*edge);
}

void ThreadUnfolder::execute(const Fail& /*fail*/) {
  const Edge edge = paths_.leave(kTrue).value();
  graph_.halts.push_back({site().stop, edge.guard, graph_.size()});
  failed_.push_back(edge);
}

void ThreadUnfolder::execute(const Cut& /*cut*/) { halt(kTrue); }

EventGraph unfold(const Program& program, const UnfoldOptions& options, const Hints& hints,
                  const Deadline& deadline) {
  if (program.threads.size() > kMaxThreads)
    throw LimitReached(fmt::format("the test passes the limit of {} threads", kMaxThreads));
  Unfolding shared{program, options, hints, deadline};
  shared.threads.resize(program.threads.size() + 1);
  shared.owners.resize(program.registerCount);
  shared.graph.finished.resize(program.threads.size(), kFalse);
  for (const Assertion& assertion : program.assertions) {
    for (const Register mark : assertion.reached) shared.graph.assertions.try_emplace(mark);
  }
  if (options.tearing) shared.tearing = findTearingCells(program);
  for (const Thread& thread : program.threads) {
    for (const Instruction& instruction : thread.code) {
      if (const auto* join = std::get_if<Join>(&instruction.action)) shared.joined.insert(join->thread);
    }
  }

  for (std::size_t i = 0; i <= program.threads.size(); ++i) {
    const bool runs = i == program.threads.size() || program.threads[i].runsFromStart;
    if (runs && !shared.threads[i]) shared.run(static_cast<ThreadId>(i), kTrue, {});
  }
  const OutcomeReader reader(program);
  for (const Register source : reader.registers()) {
    ThreadUnfolder* owner = shared.owners[index(source)];
    const bool printed = shared.graph.observed.size() < reader.printedCount();
    shared.graph.observed.push_back(owner != nullptr ? owner->lastValue(source, !printed) : kFalse);
  }

  addInitialWrites(shared);
  linkFreezes(shared);
  linkSpins(shared.graph);
  if (options.flow) linkFlow(shared.graph);
  relateEvents(shared);
  return std::move(shared.graph);
}

}  // namespace jmm::checker
