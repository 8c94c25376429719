#include "frontend/java/lowering/parts/output.hpp"

#include <fmt/format.h>

#include "frontend/java/syntax/parser.hpp"

namespace jmm::frontend {
namespace {

constexpr std::size_t kMaxPrints = 100'000;

}  // namespace

void Output::print(Term text) {
  setUp_.refuseEarly();
  if (pass_.prints.size() >= kMaxPrints)
    throw LimitReached(fmt::format("the program prints at more than the limit of {} places", kMaxPrints));
  Parts parts;
  formatter_.show(parts, text, Type::Reference);
  if (thread_ == nullptr || !flow_.live()) return;
  rounds_.mark(Term::constant(1), Term::constant(0));
  ++rounds_.activity().prints;
  if (lastPrint_ == flow_.position()) {
    for (Part& part : parts) strings_.append(pass_.prints.back().text, std::move(part));
  } else {
    pass_.prints.push_back({thread_->name, flow_.copy(Term::constant(1)), std::move(parts)});
    lastPrint_ = flow_.position();
  }
}

void Output::addColumn(std::string name, Term value, Type type) {
  Parts parts;
  if (flow_.live()) formatter_.show(parts, value, type);
  pass_.columns.emplace_back(std::move(name), std::move(parts));
}

void Output::addCondition(Term holds, const Span& span, bool isQuestion) {
  Condition condition{flow_.copy(holds).asRegister(), frontend::textOf(span), span};
  if (isQuestion) {
    pass_.question = std::move(condition);
  } else {
    pass_.requirements.push_back(std::move(condition));
  }
}

}  // namespace jmm::frontend
