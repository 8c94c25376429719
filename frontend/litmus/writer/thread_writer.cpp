#include "frontend/litmus/writer/thread_writer.hpp"

#include <algorithm>

#include "frontend/litmus/syntax.hpp"

namespace jmm::litmus {
namespace {

constexpr std::size_t kLargestTable = 64;

}  // namespace

bool isIntegerComparison(const Compute& compute) {
  return isComparison(compute.op) && compute.op != Op::LtUnsigned && !isFloating(compute.type);
}

void ThreadWriter::refuse(std::string_view what) const {
  unsupported(span_, fmt::format("writing {} as a litmus test", what));
}

std::size_t ThreadWriter::extra(const std::string& key) {
  auto found = std::find(extras_.begin(), extras_.end(), key);
  if (found == extras_.end()) found = extras_.insert(found, key);
  const std::size_t number = allocation_.count + (found - extras_.begin());
  if (number >= registerCount()) refuse("a thread that needs more registers than the machine has");
  return number;
}

std::vector<std::string> ThreadWriter::initials() const {
  std::vector<std::string> items;
  for (std::size_t i = 0; i < extras_.size(); ++i) {
    if (extras_[i][0] == '?') continue;
    const bool isNumber = extras_[i][0] <= '9';
    items.push_back(fmt::format("{}{}:{}={}", isNumber && layout_.wide ? "int64_t " : "", thread_,
                                nameOf(allocation_.count + i), extras_[i]));
  }
  return items;
}

std::string ThreadWriter::placeOf(Register which) const {
  return fmt::format("{}:{}", thread_, nameOf(numberOf(which)));
}

std::string ThreadWriter::labelOf(LabelId id) {
  std::string& label = labels_[id];
  if (label.empty()) label = freshLabel();
  return label;
}

void ThreadWriter::tabulate(const Compute& compute) {
  const auto left = layout_.values.of(compute.left);
  const auto right = layout_.values.of(compute.right);
  if (!left.listed() || !right.listed() || left.values().size() * right.values().size() > kLargestTable)
    refuse("this operation on so many values");
  const std::string done = freshLabel();
  for (const Value a : left.values()) {
    for (const Value b : right.values()) {
      const std::string next = freshLabel();
      if (left.values().size() > 1) branch(Op::Eq, compute.left, a, false, next);
      if (right.values().size() > 1) branch(Op::Eq, compute.right, b, false, next);
      move(compute.result, evaluate(compute.op, compute.type, a, b));
      jump(done);
      line("{}:", next);
    }
  }
  line("{}:", done);
}

void ThreadWriter::refuseOverflow(const Update& update, CellId cell) const {
  if (layout_.wide && update.op == Op::Add &&
      !ProgramValues::neverWraps(update.op, update.type, layout_.values.of(cell),
                                 layout_.values.of(update.value)))
    refuse("an atomic addition that may overflow, beside 64-bit values,");
}

/// The branches among several candidates order nothing that the address dependency does not.
void ThreadWriter::dispatch(const Action& action, const Address& address) {
  if (address.candidates.empty()) return;
  if (address.candidates.size() == 1) return access(action, address, address.candidates[0]);
  const std::string done = freshLabel();
  for (std::size_t i = 0; i + 1 < address.candidates.size(); ++i) {
    const std::string next = freshLabel();
    branchUnlessAt(address, address.candidates[i], next);
    access(action, address, address.candidates[i]);
    jump(done);
    line("{}:", next);
  }
  access(action, address, address.candidates.back());
  line("{}:", done);
}

void ThreadWriter::write() {
  const Code& code = allocation_.code;
  if (!code.empty()) span_ = code[0].span;
  if (allocation_.count > registerCount()) refuse("a thread that needs more registers than the machine has");
  for (std::size_t i = 0; i < code.size(); ++i) {
    span_ = code[i].span;
    const Action& action = code[i].action;
    if (allocation_.branchConditions.contains(i) && isIntegerComparison(std::get<Compute>(action))) {
      const auto& comparison = std::get<Compute>(action);
      const auto& next = std::get<Jump>(code[++i].action);
      branch(comparison.op, comparison.left, comparison.right, !next.ifZero, labelOf(next.target));
      continue;
    }
    std::visit(Overloaded{
                   [&](const Compute& it) {
                     const bool keepsValue =
                         it.op == Op::Copy || (it.op == Op::ToLong && !isFloating(it.type));
                     keepsValue ? move(it.result, it.left) : compute(it);
                   },
                   [&](const Select& it) { select(it); },
                   [&](const Load& it) { dispatch(action, it.address); },
                   [&](const Store& it) { dispatch(action, it.address); },
                   [&](const Update& it) { dispatch(action, it.address); },
                   [&](const Fence& it) { fence(it.kind); },
                   [&](const Label& it) { line("{}:", labelOf(it.id)); },
                   [&](const Jump& it) {
                     if (std::holds_alternative<Value>(it.condition)) return jump(labelOf(it.target));
                     branch(Op::Eq, it.condition, Value{0}, it.ifZero, labelOf(it.target));
                   },
                   [](const auto&) { throw InternalError("the code is flattened"); },
               },
               action);
  }
}

}  // namespace jmm::litmus
