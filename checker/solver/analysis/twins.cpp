#include "checker/solver/analysis/twins.hpp"

#include <algorithm>
#include <set>

#include "core/result/errors.hpp"

namespace jmm::checker {
namespace {

/// A thread's code as numbers, with its registers and labels numbered by first use.
class Fingerprint {
 public:
  explicit Fingerprint(const std::set<Register>& visible) : visible_(visible) {}

  /// Nothing if the thread can be told from one with the same code.
  std::optional<std::vector<Value>> of(const Code& code) {
    for (const Instruction& instruction : code) {
      add(instruction.action.index());
      std::visit(Overloaded{
                     [&](const Compute& a) {
                       add(a.result, a.op, a.type, a.left, isUnary(a.op) ? Operand() : a.right);
                     },
                     [&](const Select& a) { add(a.result, a.condition, a.ifTrue, a.ifFalse, a.pick); },
                     [&](const Choose& a) { add(a.result, a.spurious); },
                     [&](const Load& a) { add(a.result, a.address, a.mode, a.exclusive, a.tested); },
                     [&](const Store& a) { add(a.address, a.value, a.mode, a.exclusiveStatus); },
                     [&](const Update& a) {
                       add(a.old, a.address, a.op, a.type, a.value, a.expected, a.mode, a.exclusive);
                     },
                     [&](const Fence& a) { add(a.kind); },
                     [&](const Lock& a) { add(a.address, a.mode, a.exclusive); },
                     [&](const Unlock& a) { add(a.address, a.mode); },
                     [&](const Label& a) { add(a.id); },
                     [&](const Jump& a) { add(a.target, a.condition, a.ifZero); },
                     [&](const auto&) { anonymous_ = false; },
                 },
                 instruction.action);
      if (!anonymous_) return std::nullopt;
    }
    return std::move(numbers_);
  }

 private:
  template <class... Parts>
  void add(const Parts&... parts) {
    (addOne(parts), ...);
  }
  template <class Number>
  void addOne(const Number& number) {
    numbers_.push_back(static_cast<Value>(number));
  }
  template <class Part>
  void addOne(const std::optional<Part>& part) {
    addOne(part.has_value());
    if (part) addOne(*part);
  }
  void addOne(Register source) {
    anonymous_ &= !visible_.contains(source);
    addOne(registers_.try_emplace(source, registers_.size()).first->second);
  }
  void addOne(LabelId label) { addOne(labels_.try_emplace(label, labels_.size()).first->second); }
  void addOne(const Operand& operand) {
    addOne(operand.index());
    std::visit([&](auto part) { addOne(part); }, operand);
  }
  void addOne(const Address& address) { add(address.object, address.offset); }

  const std::set<Register>& visible_;
  std::vector<Value> numbers_;
  std::map<Register, std::size_t> registers_;
  std::map<LabelId, std::size_t> labels_;
  bool anonymous_ = true;
};

}  // namespace

Twins findTwins(const Program& program, const EventGraph& graph) {
  std::map<ThreadId, EventId> firstWrites;
  std::set<ThreadId> named;
  for (const Halt& halt : graph.halts) named.insert(halt.stop.thread);
  for (EventId id = 0; id < graph.size(); ++id) {
    const Event& event = graph.events[id];
    if (event.is(tag::kStart | tag::kJoin | tag::kInitial)) named.insert(event.thread());
    if (event.is(tag::kWrite) && event.guard == kTrue && event.cells.size() == 1)
      firstWrites.try_emplace(event.thread(), id);
  }

  std::map<std::vector<Value>, std::vector<Site>> families;
  for (const auto& [thread, write] : firstWrites) {
    if (named.contains(thread)) continue;
    if (auto numbers = Fingerprint(graph.visibleRegisters).of(program.threads[index(thread)].code)) {
      numbers->push_back(graph.events[write].site.stop.instruction);
      families[std::move(*numbers)].push_back(graph.events[write].site);
    }
  }

  Twins twins;
  for (auto& [numbers, sites] : families) {
    if (sites.size() > 1) twins.push_back(std::move(sites));
  }
  return twins;
}

std::vector<Link> orderTwins(const Twins& twins, const EventGraph& graph) {
  std::vector<Link> excluded;
  for (const std::vector<Site>& sites : twins) {
    std::vector<EventId> writes;
    for (const Site& site : sites) {
      const auto write = std::ranges::find_if(
          graph.events, [&](const Event& event) { return event.site == site && event.is(tag::kWrite); });
      ensure(write != graph.events.end(), "a write that always runs has gone");
      for (const EventId earlier : writes)
        excluded.push_back({static_cast<EventId>(write - graph.events.begin()), earlier});
      writes.push_back(static_cast<EventId>(write - graph.events.begin()));
    }
  }
  return excluded;
}

}  // namespace jmm::checker
