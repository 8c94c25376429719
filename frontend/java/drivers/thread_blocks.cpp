// A file of `thread` blocks, with its `observe`, `exists` and `assert`.

#include <fmt/format.h>

#include <algorithm>

#include "frontend/java/drivers/drivers.hpp"

namespace jmm::frontend {
namespace {

class ThreadBlocks {
 public:
  ThreadBlocks(World& world, const subject::ThreadBlocks& described)
      : world_(world), described_(described), unit_(world.home().syntax), top_(world.home().top) {
    world.complete(top_);
    typeBlocks();
    listLocals();
    columns_ = described.columns([&](const subject::ThreadLocal& local) {
      const JavaType& type = localOf(local).type;
      return type.isPrimitive() || type.declared == world_.string() ||
             (type.declared != nullptr && type.declared->boxes);
    });
    for (const ast::Expression& expression : unit_.observed) wrap(expression, std::nullopt);
    for (const auto* conditions : {&unit_.questions, &unit_.requirements}) {
      for (const ast::Expression& expression : *conditions) wrap(expression, Type::Boolean);
    }
    if (described.question != nullptr) wrap(*described.question, Type::Boolean);
    for (const auto& column : columns_) {
      if (const auto* local = std::get_if<std::size_t>(&column.second))
        markObserved(described.locals[*local]);
    }
  }

  [[nodiscard]] Program lower(const Bounds& bounds) const {
    std::vector<Evaluator::Terms> finals(blocks_.size());
    Script script{Test::Kind::Threads, unit_.threads[0].span};
    script.main = [&](Evaluator& evaluator) {
      for (std::size_t i = 0; i < blocks_.size(); ++i)
        finals[i].assign(blocks_[i]->outermost.size(), Term::constant(0));
      evaluator.initialise(top_);
    };
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
      script.roots.push_back({blocks_[i]->name, blocks_[i]->span, [&, i](Evaluator& evaluator) {
                                if (evaluator.flow().live()) finals[i] = evaluator.runBlock(blocks_[i]);
                              }});
    }
    script.epilogue = [&](Evaluator& evaluator) { observe(evaluator, finals); };
    return frontend::lower(world_, script, bounds);
  }

 private:
  void typeBlocks() {
    if (unit_.threads.size() > kMaxThreads)
      throw LimitReached(fmt::format("the program has more than the limit of {} threads", kMaxThreads));
    for (const ast::ThreadBlock& block : unit_.threads) {
      Method* method =
          world_.addMethod(top_, described_.names[blocks_.size()], Method::Role::Thread, block.span);
      method->isStatic = true;
      method->block = &block.body;
      blocks_.push_back(method);
    }
    world_.bodyOf(top_->staticInitialiser);
    for (Method* method : blocks_) world_.bodyOf(method);
  }

  void listLocals() {
    for (const subject::ThreadLocal& local : described_.locals) {
      for (const std::string& name : std::set{local.qualified, local.name}) {
        parameters_.emplace_back(name, localOf(local).type);
        arguments_.push_back(&local);
      }
    }
  }

  /// In Method::outermost.
  [[nodiscard]] std::size_t placeOf(const subject::ThreadLocal& local) const {
    const std::vector<Local*>& all = blocks_[local.thread]->outermost;
    return std::ranges::find(all, local.declarator->name.text, &Local::name) - all.begin();
  }

  [[nodiscard]] const Local& localOf(const subject::ThreadLocal& local) const {
    return *blocks_[local.thread]->outermost.at(placeOf(local));
  }

  void markObserved(const subject::ThreadLocal& local) {
    blocks_[local.thread]->observedSlots.push_back(localOf(local).slot);
  }

  void wrap(const ast::Expression& expression, std::optional<Type> required) {
    if (methods_.contains(&expression)) return;
    Method* method = methods_[&expression] = world_.wrap(expression, top_, true, parameters_, required);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      if (method->outermost[i]->used) markObserved(*arguments_[i]);
    }
  }

  void observe(Evaluator& evaluator, const std::vector<Evaluator::Terms>& finals) const {
    const auto valueOf = [&](const subject::ThreadLocal& local) {
      const Term value = finals[local.thread][placeOf(local)];
      return value.isDefined() ? value : Term::constant(0);
    };
    Evaluator::Terms arguments;
    for (const subject::ThreadLocal* local : arguments_) arguments.push_back(valueOf(*local));
    // A requirement that is also a column is evaluated once.
    std::map<const ast::Expression*, Term> values;
    const auto evaluate = [&](const ast::Expression& expression) {
      if (!values.contains(&expression))
        values[&expression] = evaluator.invoke(methods_.at(&expression), arguments);
      return values[&expression];
    };
    for (const auto& [name, shown] : columns_) {
      if (const auto* place = std::get_if<std::size_t>(&shown)) {
        const subject::ThreadLocal& local = described_.locals[*place];
        evaluator.addColumn(name, valueOf(local), localOf(local).type.representation);
      } else if (const auto* expression = std::get_if<const ast::Expression*>(&shown)) {
        evaluator.addColumn(name, evaluate(**expression), methods_.at(*expression)->result.representation);
      } else {
        Field* field = world_.findField(top_, name);
        evaluator.addColumn(name, evaluator.readField(field, {}), field->representation);
      }
    }
    if (const ast::Expression* question = described_.question)
      evaluator.addCondition(evaluate(*question), question->span, true);
    for (const ast::Expression& requirement : unit_.requirements)
      evaluator.addCondition(evaluate(requirement), requirement.span, false);
  }

  World& world_;
  const subject::ThreadBlocks& described_;
  const ast::Unit& unit_;
  Class* top_;
  std::vector<Method*> blocks_;
  /// Each expression is a method that takes every local under each of its names.
  std::map<const ast::Expression*, Method*> methods_;
  std::vector<std::pair<std::string, JavaType>> parameters_;
  std::vector<const subject::ThreadLocal*> arguments_;
  std::vector<std::pair<std::string, subject::ThreadBlocks::Shown>> columns_;
};

}  // namespace

Lowering threadBlocks(const FilePtr& file) {
  const auto typed = std::make_shared<std::optional<ThreadBlocks>>();
  return lowering(file, [typed, &described = file->blocks](World& world, const Bounds& bounds) {
    return (*typed ? **typed : typed->emplace(world, described)).lower(bounds);
  });
}

}  // namespace jmm::frontend
