#include "checker/solver/encoding/execution_encoding.hpp"

#include <algorithm>
#include <utility>

namespace jmm::checker {

using Kind = Term::Kind;

ExecutionEncoding::ExecutionEncoding(Formula& formula, const Analysis& analysis, const Model& model,
                                     const Relations& relations, const TermValues& values, Reads reads)
    : formula_(formula),
      analysis_(analysis),
      graph_(analysis.graph()),
      model_(model),
      relations_(relations),
      sets_(values),
      sources_(relations[Base::Rf].may.inverse()),
      edges_(*this),
      values_(graph_.terms.size()),
      ahead_(graph_.size(), kNever),
      reads_(reads) {
  for (std::size_t base = 0; base < kListedBases; ++base) {
    for (const Link& link : graph_.links[base]) {
      if (link.condition != kTrue)
        conditions_.emplace(keyOf(static_cast<Base>(base), link.from, link.to), link.condition);
    }
  }
  chooseSources();

  relations_[Base::Co].may.forEach([&](EventId a, EventId b) {
    if (a > b || !relations_[Base::Co].may.has(b, a)) return;
    const Lit first = formula_.input();
    choices_[keyOf(Base::Co, a, b)] = first;
    choices_[keyOf(Base::Co, b, a)] = ~first;
  });
  constrainSources();
  separateUnorderedWrites();
  separateCriticalSections();
}

std::uint64_t ExecutionEncoding::keyOf(Base base, EventId a, EventId b) const {
  return (std::uint64_t{a} * graph_.size() + b) * kBases + index(base);
}

void ExecutionEncoding::chooseSources() {
  for (EventId read = 0; read < graph_.size(); ++read) {
    const Event& event = graph_.events[read];
    const std::uint32_t count = sources_.rowCount(read);
    if (reads_ == Reads::Ahead && count > 1 && !event.is(tag::kVolatile)) ahead_[read] = formula_.input();
    Lits options;
    const bool binary = count == 2 && ahead_[read] == kNever;
    forEachBit(sources_.row(read), [&](EventId write) {
      options.push_back(count == 1 ? kAlways : binary && !options.empty() ? ~options[0] : formula_.input());
      choices_[keyOf(Base::Rf, write, read)] = options.back();
    });
    if (count <= 1 || binary) continue;
    // One is chosen even where the read does not run, so that its value has exactly one case.
    if (ahead_[read] != kNever) options.push_back(ahead_[read]);
    formula_.require(options);
    formula_.requireAtMostOne(options);
  }
}

ExecutionEncoding::Sources ExecutionEncoding::sourcesOf(EventId read) {
  Sources sources;
  forEachBit(sources_.row(read), [&](EventId write) {
    sources.emplace_back(edge(Base::Rf, write, read), graph_.events[write].value);
  });
  return sources;
}

void ExecutionEncoding::constrainSources() {
  for (EventId read = 0; read < graph_.size(); ++read) {
    const Event& event = graph_.events[read];
    if (!event.is(tag::kRead)) continue;
    analysis_.options().deadline.check();
    if (sources_.rowCount(read) == 0) formula_.require({~runs(read)});
    forEachBit(sources_.row(read), [&](EventId write) {
      const Lit chosen = edge(Base::Rf, write, read);
      if (!graph_.implies.has(read, write)) formula_.require({~runs(read), ~chosen, runs(write)});
      formula_.require({~runs(read), ~chosen, edge(Base::Loc, write, read)});
    });
    if (event.mustRead) linkRead(read);
    if (event.lowerHalf && !event.is(tag::kPlain)) keepHalvesTogether(read);
  }
}

/// A read that is not plain gets the halves of a value from two writes only if one of those is plain.
void ExecutionEncoding::keepHalvesTogether(EventId upper) {
  const EventId lower = *graph_.events[upper].lowerHalf;
  forEachBit(sources_.row(lower), [&](EventId first) {
    forEachBit(sources_.row(upper), [&](EventId second) {
      if (first == second || graph_.events[first].is(tag::kPlain) || graph_.events[second].is(tag::kPlain))
        return;
      formula_.require({~readsFrom(first, lower), ~readsFrom(second, upper)});
    });
  });
}

/// Two writes that can be in neither coherence order do not meet at one cell.
void ExecutionEncoding::separateUnorderedWrites() {
  const Matrix& co = relations_[Base::Co].may;
  relations_[Base::Loc].may.forEach([&](EventId a, EventId b) {
    if (a < b && graph_.events[a].is(tag::kWrite) && graph_.events[b].is(tag::kWrite) && !co.has(a, b) &&
        !co.has(b, a)) {
      formula_.require({~runs(a), ~runs(b), ~edge(Base::Loc, a, b)});
    }
  });
}

/// What a monitor means: nobody else touches it between a thread's lock and its next unlock. It follows
/// from coherence and atomicity, but only by an induction that the solver would repeat for each order.
void ExecutionEncoding::separateCriticalSections() {
  const Matrix& co = relations_[Base::Co].may;
  for (EventId lock = 0; lock < graph_.size(); ++lock) {
    const Event& event = graph_.events[lock];
    if (!event.is(tag::kMonitor) || !event.is(tag::kWrite) || event.value == kFalse) continue;
    Lit released = kNever;
    forEachBit(co.row(lock), [&](EventId unlock) {
      if (released == kAlways || !graph_.po.has(lock, unlock) || graph_.events[unlock].value != kFalse)
        return;
      forEachBit(co.row(lock), [&](EventId other) {
        if (graph_.events[other].thread() == event.thread()) return;
        formula_.require({released, ~runs(lock), ~runs(unlock), ~runs(other), ~edge(Base::Co, lock, other),
                          ~edge(Base::Co, other, unlock)});
      });
      const Lit releases = formula_.both(graph_.implies.has(lock, unlock) ? kAlways : runs(unlock),
                                         edge(Base::Loc, lock, unlock));
      released = formula_.either(released, releases);
    });
  }
}

Lits ExecutionEncoding::presence() {
  Lits lits;
  lits.reserve(graph_.size());
  for (EventId id = 0; id < graph_.size(); ++id) lits.push_back(runs(id));
  return lits;
}

Lit ExecutionEncoding::isAt(EventId event, CellId cell) {
  const Event& access = graph_.events[event];
  if (!std::ranges::binary_search(access.cells, cell)) return kNever;
  const auto is = [&](CellId one) { return value(access.address).is(formula_, static_cast<Value>(one)); };
  if (cell != access.cells.front()) return is(cell);
  Lits others;
  std::transform(access.cells.begin() + 1, access.cells.end(), std::back_inserter(others), is);
  return ~formula_.any(std::move(others));
}

Lit ExecutionEncoding::sameCell(EventId event, ExecutionEncoding& other, EventId otherEvent) {
  Lits ways;
  for (const CellId cell : graph_.events[event].cells) {
    if (const Lit there = other.isAt(otherEvent, cell); there != kNever)
      ways.push_back(formula_.both(isAt(event, cell), there));
  }
  return formula_.any(std::move(ways));
}

Lit ExecutionEncoding::edge(Base base, EventId a, EventId b) {
  if (!relations_[base].may.has(a, b)) return kNever;
  if (relations_[base].must.has(a, b)) return kAlways;
  if (base == Base::Loc) return sameCell(std::min(a, b), *this, std::max(a, b));
  if (base == Base::Rf) return choices_.at(keyOf(base, a, b));
  if (base != Base::Co) return holds(conditions_.at(keyOf(base, a, b)));
  const auto order = choices_.find(keyOf(base, a, b));
  return formula_.both(edge(Base::Loc, a, b), order == choices_.end() ? kAlways : order->second);
}

/// The value of the one chosen source, if all are constants: it then needs no variable of its own.
std::optional<EncodedValue> ExecutionEncoding::ofConstants(const Sources& sources) {
  std::vector<EncodedValue::Case> cases;
  for (const auto& [chosen, source] : sources) {
    if (const auto constant = graph_.terms.constantOf(source)) cases.push_back({*constant, chosen});
  }
  if (cases.empty() || cases.size() < sources.size() || !analysis_.options().optimisations.oneHotValues)
    return std::nullopt;
  return EncodedValue::ofCases(formula_, std::move(cases));
}

EncodedValue ExecutionEncoding::declare(TermId term) {
  const ValueSet& values = sets_[index(term)];
  // A set whose members span most of a word, as floating-point values do, gains nothing from bits.
  constexpr Value kSparse = Value{1} << 24;
  const bool sparse = !values.empty() && (values.low() < -kSparse || values.high() > kSparse);
  const bool oneHot = analysis_.options().optimisations.oneHotValues;
  return EncodedValue::free(formula_, values, sparse ? ValueSet::kMostListed : oneHot ? kMostCases : 0);
}

void ExecutionEncoding::link(const EncodedValue& target, const Sources& sources) {
  for (const auto& [chosen, source] : sources) target.requireEqualIf(formula_, chosen, value(source));
}

void ExecutionEncoding::linkRead(EventId read) {
  if (reads_ == Reads::Unconstrained) return;
  forEachBit(sources_.row(read), [&](EventId write) {
    link(value(graph_.events[read].value), {{readsFrom(write, read), graph_.events[write].value}});
  });
}

const EncodedValue& ExecutionEncoding::value(TermId term) {
  if (values_[index(term)]) return *values_[index(term)];
  // Reads, silent writes and joins may depend on each other in circles, so each gets its variables at once
  // and is defined only when no other term is half encoded.
  const bool outermost = !std::exchange(encoding_, true);
  values_[index(term)] = encode(term);
  while (outermost && !undefined_.empty()) {
    const TermId id = undefined_.back();
    undefined_.pop_back();
    const auto number = static_cast<std::uint32_t>(graph_.terms[id].number);
    if (graph_.terms[id].kind == Kind::Read) {
      linkRead(number);
    } else if (graph_.terms[id].kind == Kind::Silent) {
      value(id).requireEqualIf(formula_, kAlways, EncodedValue::ofCondition(formula_, isSilent(number)));
    } else {
      link(value(id), {{kAlways, graph_.finished[number]}});
    }
  }
  encoding_ = !outermost;
  return *values_[index(term)];
}

EncodedValue ExecutionEncoding::encode(TermId id) {
  const Term& term = graph_.terms[id];
  if (index(id) % kWordBits == 0) analysis_.options().deadline.check();
  switch (term.kind) {
    case Kind::Constant: return EncodedValue::ofCases(formula_, {{term.number, kAlways}});
    case Kind::Select: return EncodedValue::select(formula_, holds(term.a), value(term.b), value(term.c));
    case Kind::Choice: return EncodedValue::ofCondition(formula_, formula_.input());
    case Kind::Silent:
    case Kind::Finished:
      undefined_.push_back(id);
      return EncodedValue::ofCondition(formula_, formula_.input());
    case Kind::Read: {
      if (const auto only = sets_[index(id)].only(); only && analysis_.interleavings())
        return EncodedValue::ofCases(formula_, {{*only, kAlways}});
      const auto read = static_cast<EventId>(term.number);
      const Sources sources =
          reads_ != Reads::Unconstrained && ahead_[read] == kNever ? sourcesOf(read) : Sources();
      if (const auto known = ofConstants(sources)) return *known;
      undefined_.push_back(id);
      return declare(id);
    }

    case Kind::Operation: {
      const EncodedValue& a = value(term.a);
      return EncodedValue::compute(formula_, term.op, term.type, a, value(term.b));
    }
    default: break;
  }
  const Sources sources = finalSources(term);
  if (const auto known = ofConstants(sources)) return *known;
  EncodedValue result = declare(id);
  link(result, sources);
  return result;
}

Lit ExecutionEncoding::isLast(EventId write, CellId cell) {
  Lits conditions{runs(write), isAt(write, cell)};
  forEachBit(relations_[Base::Co].may.row(write), [&](EventId later) {
    conditions.push_back(~formula_.both(graph_.implies.has(write, later) ? kAlways : runs(later),
                                        edge(Base::Co, write, later)));
  });
  return formula_.all(std::move(conditions));
}

ExecutionEncoding::Sources ExecutionEncoding::finalSources(const Term& term) {
  const auto cell = static_cast<CellId>(term.number);
  const std::vector<EventId>& writes = graph_.writesOf.at(cell);
  Sources sources;
  Lit plainIsLast = kNever;
  for (const EventId write : writes) {
    sources.emplace_back(isLast(write, cell), graph_.events[write].value);
    if (graph_.events[write].is(tag::kPlain))
      plainIsLast = formula_.either(plainIsLast, sources.back().first);
  }
  Lits options;
  for (std::size_t i = 0; term.kind == Kind::FinalHalf && i < writes.size(); ++i) {
    Lits unhidden{runs(writes[i]), isAt(writes[i], cell),
                  graph_.events[writes[i]].is(tag::kPlain) ? kAlways : plainIsLast};
    for (const EventId other : writes) {
      unhidden.push_back(~formula_.all(
          {runs(other), isAt(other, cell), edges_.edge(*model_.causalOrder, writes[i], other)}));
    }
    const Lit chosen = formula_.input();
    formula_.require({~chosen, sources[i].first, formula_.all(std::move(unhidden))});
    sources[i].first = chosen;
  }
  for (const auto& source : sources) options.push_back(source.first);
  formula_.require(options);
  if (term.kind == Kind::FinalHalf) formula_.requireAtMostOne(options);
  return sources;
}

/// A write is silent if its thread wrote that value before, or it is the initial one, and every write
/// since has it too. Equality with the write just before it is not enough: the thread may read its own
/// write early, which it could not do with another thread's. Where a write may reach one thread before
/// another, a third thread can tell whose it reads, so all those writes must be the thread's own.
Lit ExecutionEncoding::isSilent(EventId write) {
  const Matrix earlier = relations_[Base::Co].may.inverse();
  const auto precedes = [&](EventId other) {
    return formula_.both(runs(other), edge(Base::Co, other, write));
  };
  const Target target = analysis_.program().target;
  const bool onlyOwn = target != Target::Java && !factsOf(target).multiCopyAtomic;
  const auto agrees = [&](EventId other) {
    if (onlyOwn && !graph_.po.has(other, write) && !graph_.events[other].is(tag::kInitial)) return kNever;
    return value(graph_.events[other].value).equals(formula_, value(graph_.events[write].value));
  };
  Lits ways;
  forEachBit(earlier.row(write), [&](EventId own) {
    if (!graph_.po.has(own, write) && !graph_.events[own].is(tag::kInitial)) return;
    Lits conditions{precedes(own), agrees(own)};
    forEachBit(earlier.row(write), [&](EventId other) {
      const Lit after = edge(Base::Co, own, other);
      if (after != kNever) conditions.push_back(~formula_.all({after, precedes(other), ~agrees(other)}));
    });
    ways.push_back(formula_.all(std::move(conditions)));
  });
  return formula_.any(std::move(ways));
}

void ExecutionEncoding::requireProgress(const Spin& spin, const Lits& spinning) {
  const Program& program = analysis_.program();
  for (const auto& entry : spin.events) {
    const EventId id = entry.first;
    const Event& event = graph_.events[id];
    if (!event.is(tag::kMemory) || event.is(tag::kStart | tag::kJoin)) continue;
    const bool internal = program.cells[index(event.cells.front())].role == Cell::Role::Internal;
    const bool isRead = event.is(tag::kRead);
    if (!isRead && (internal || event.is(tag::kMonitor))) continue;
    Lit exempt =
        isRead && !internal && model_.mayStayStale ? edges_.edge(*model_.mayStayStale, id, id) : kNever;
    // Bookkeeping that the round itself rewrites, such as a wait set, decides nothing about it.
    for (const auto& other : spin.events) {
      const Event& write = graph_.events[other.first];
      if (internal && !spin.blocks && write.is(tag::kWrite) && write.address == event.address)
        exempt = formula_.either(exempt, runs(other.first));
    }
    const Lit bound = formula_.all({holds(spin.stuck), runs(id), holds(entry.second), ~exempt});
    forEachBit((isRead ? relations_[model_.fr] : relations_[Base::Co]).may.row(id), [&](EventId later) {
      // The writes of endless rounds change nothing, except in the library's bookkeeping.
      formula_.require({~bound, ~runs(later),
                        ~(isRead ? edges_.edge(model_.fr, id, later) : edge(Base::Co, id, later)),
                        internal && spin.blocks ? kNever : spinning[later]});
    });
  }
}

void ExecutionEncoding::requireStandstill() {
  for (const TermId condition : graph_.fairness) formula_.require({holds(condition)});
  Lits spinning(graph_.size(), kNever);
  for (const Spin& spin : graph_.spins) {
    for (const auto& entry : spin.events)
      spinning[entry.first] = formula_.either(spinning[entry.first], holds(spin.stuck));
  }
  for (const Spin& spin : graph_.spins) requireProgress(spin, spinning);
}

}  // namespace jmm::checker
