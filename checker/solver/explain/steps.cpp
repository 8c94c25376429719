#include "checker/solver/explain/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/program/java_text.hpp"
#include "core/program/mnemonic.hpp"
#include "core/program/outcome_reader.hpp"

namespace jmm::checker {
namespace {

Step::Kind kindOf(const Event& event) {
  using Kind = Step::Kind;
  const bool writes = event.is(tag::kWrite);
  if (event.is(tag::kInitial)) return Kind::Initial;
  if (event.is(tag::kFence)) return event.is(tag::kFreeze) ? Kind::Freeze : Kind::Fence;
  if (event.is(tag::kStart)) return writes ? Kind::Start : Kind::Begin;
  if (event.is(tag::kJoin)) return writes ? Kind::Finish : Kind::Join;
  if (event.is(tag::kMonitor)) return writes && event.value == kFalse ? Kind::Unlock : Kind::Lock;
  return writes ? Kind::Write : Kind::Read;
}

}  // namespace

std::vector<std::string> Narrator::threadNames() const {
  std::vector<std::string> names;
  names.reserve(program_.threads.size());
  for (const Thread& thread : program_.threads) names.push_back(thread.name);
  return names;
}

std::string Narrator::lineOf(Stop stop) const {
  return describeLine(instructionAt(program_, stop).span,
                      program_.sources.empty() ? nullptr : program_.sources[0].get());
}

const std::string& Narrator::threadOf(EventId event) const {
  return program_.threads.at(index(graph_.events[event].thread())).name;
}

std::string Narrator::printed(Type type, Value value) const {
  if (type != Type::Reference) return printValue(type, value);
  const Object* object = objectAt(program_, value);
  if (object == nullptr) return value == 0 ? "null" : printValue(Type::Long, value);
  if (!object->text ||
      std::ranges::any_of(*object->text, [](const Piece& piece) { return piece.source.has_value(); })) {
    return fmt::format("{}@{:x}", object->className, value);
  }
  std::string text;
  for (const Piece& piece : *object->text) text += piece.literal;
  return object->className.ends_with("String") ? '"' + text + '"' : text;
}

std::string Narrator::howOf(EventId id) const {
  const Event& event = graph_.events[id];
  if (event.is(tag::kInitial | tag::kStart | tag::kJoin | tag::kFreeze)) return "";
  for (std::size_t kind = 0; event.is(tag::kFence) && kind < kFenceKinds; ++kind) {
    if (event.is(tag::of(static_cast<FenceKind>(kind))))
      return std::string(nameOf(static_cast<FenceKind>(kind)));
  }
  if (program_.target != Target::Java) {
    return mnemonic(instructionAt(program_, event.site.stop).action, program_.target,
                    program_.cells[index(execution_.cells[id])].type);
  }
  if (event.is(tag::kMonitor)) return "";
  const Mode weaker = event.is(tag::kAcquire)   ? Mode::Acquire
                      : event.is(tag::kRelease) ? Mode::Release
                                                : Mode::Opaque;
  return std::string(nameOf(event.is(tag::kVolatile) ? Mode::Volatile
                            : event.is(tag::kPlain)  ? Mode::Plain
                                                     : weaker));
}

Step Narrator::stepOf(EventId id) const {
  const Event& event = graph_.events[id];
  Step step{kindOf(event)};
  step.how = howOf(id);
  if (event.is(tag::kStart | tag::kJoin)) {
    step.variable = program_.threads[(index(execution_.cells[id]) - program_.cells.size()) / 2].name;
  } else if (event.is(tag::kMemory)) {
    const Cell& cell = program_.cells[index(execution_.cells[id])];
    step.variable = cell.name;
    step.span = cell.declaration;
    step.value = printed(cell.type, execution_.values[id]);
    step.internal = cell.role == Cell::Role::Internal ||
                    (cell.role == Cell::Role::Monitor && step.kind == Step::Kind::Initial);
  }
  step.cell = execution_.cells[id];
  step.bits = execution_.values[id];
  if (event.is(tag::kInitial)) return step;

  step.thread = index(event.thread());
  const Code& code = program_.threads[step.thread].code;
  step.span = code.empty() ? Span() : code[event.site.stop.instruction].span;
  step.repeats = execution_[Base::Again].has(id, id);
  for (EventId other = 0; other < graph_.size(); ++other) {
    step.position += execution_[Base::Po].has(other, id) ? 1 : 0;
    step.atomic |= !event.is(tag::kMonitor) &&
                   (execution_[Base::OneStep].has(other, id) || execution_[Base::OneStep].has(id, other));
  }
  return step;
}

std::string Narrator::nounOf(EventId event) const {
  const Step step = stepOf(event);
  switch (step.kind) {
    case Step::Kind::Read: return fmt::format("the read of {} at {}", step.variable, lineOf(event));
    case Step::Kind::Write: return fmt::format("the write of {} at {}", step.variable, lineOf(event));
    case Step::Kind::Lock: return fmt::format("the lock of {} at {}", step.variable, lineOf(event));
    case Step::Kind::Unlock: return fmt::format("the unlock of {} at {}", step.variable, lineOf(event));
    case Step::Kind::Start: return fmt::format("the start of {} at {}", step.variable, lineOf(event));
    case Step::Kind::Join: return fmt::format("the join of {} at {}", step.variable, lineOf(event));
    default: return "the step at " + lineOf(event);
  }
}

}  // namespace jmm::checker
