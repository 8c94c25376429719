// A file of `thread` blocks, with its `observe`, `exists` and `assert`.

#include <fmt/format.h>

#include "frontend/java/drivers/drivers.hpp"
#include "frontend/java/syntax/parser.hpp"

namespace jmm::frontend {
namespace {

/// An outermost local of a thread.
struct Observable {
  std::size_t thread;
  std::size_t place;  ///< In Method::outermost.
  std::string name;   ///< The shortest that is not ambiguous.
};

class ThreadBlocks {
 public:
  ThreadBlocks(World& world, const ast::Expression* why)
      : world_(world), unit_(world.home().syntax), top_(world.home().top) {
    world.complete(top_);
    typeBlocks();
    listLocals();
    for (const ast::Expression& expression : unit_.observed)
      columns_.emplace_back(textOf(expression.span), wrap(expression, std::nullopt));
    if (!unit_.questions.empty()) question_ = wrap(unit_.questions[0], Type::Boolean);
    for (const ast::Expression& expression : unit_.requirements)
      requirements_.push_back(wrap(expression, Type::Boolean));
    if (why != nullptr) question_ = wrap(*why, Type::Boolean);
    if (unit_.observed.empty()) chooseColumns();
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
    std::set<std::string> names;
    for (const ast::ThreadBlock& block : unit_.threads) {
      const std::string name =
          block.name.text.empty() ? fmt::format("Thread-{}", blocks_.size()) : block.name.text;
      if (!names.insert(name).second)
        throw InputError(block.name.span, fmt::format("the thread '{}' is declared twice", name));
      if (blocks_.size() == kMaxThreads)
        throw LimitReached(fmt::format("the program has more than the limit of {} threads", kMaxThreads));
      Method* method = blocks_.emplace_back(world_.addMethod(top_, name, Method::Role::Thread, block.span));
      method->isStatic = true;
      method->block = &block.body;
    }
    world_.bodyOf(top_->staticInitialiser);
    for (Method* method : blocks_) world_.bodyOf(method);
  }

  void listLocals() {
    std::map<std::string, int> uses;
    for (const Method* block : blocks_) {
      for (const Local* local : block->outermost) ++uses[local->name];
    }
    for (std::size_t thread = 0; thread < blocks_.size(); ++thread) {
      for (std::size_t place = 0; place < blocks_[thread]->outermost.size(); ++place) {
        const Local& local = *blocks_[thread]->outermost[place];
        const std::string qualified = blocks_[thread]->name + "." + local.name;
        const bool isUnique = uses[local.name] == 1 && world_.findField(top_, local.name) == nullptr;
        locals_.push_back({thread, place, isUnique ? local.name : qualified});
        for (const std::string& name : std::set{qualified, locals_.back().name}) {
          parameters_.emplace_back(name, local.type);
          arguments_.push_back(locals_.back());
        }
      }
    }
  }

  [[nodiscard]] const Local& localOf(const Observable& observable) const {
    return *blocks_[observable.thread]->outermost[observable.place];
  }

  void markObserved(const Observable& observable) {
    blocks_[observable.thread]->observedSlots.push_back(localOf(observable).slot);
  }

  Method* wrap(const ast::Expression& expression, std::optional<Type> required) {
    Method* method = world_.wrap(expression, top_, true, parameters_, required);
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      if (method->outermost[i]->used) markObserved(arguments_[i]);
    }
    if (required) named_.insert(method->namedFields.begin(), method->namedFields.end());
    return method;
  }

  void chooseColumns() {
    for (const Observable& observable : locals_) {
      const JavaType& type = localOf(observable).type;
      if (!type.isPrimitive() && type.declared != world_.string()) continue;
      shownLocals_.push_back(observable);
      markObserved(observable);
    }
    const bool showsAll = shownLocals_.empty() && named_.empty();
    for (Field* field : top_->fields) {
      if (showsAll ? field->representation != Type::Reference : named_.contains(field))
        shownFields_.push_back(field);
    }
  }

  void observe(Evaluator& evaluator, const std::vector<Evaluator::Terms>& finals) const {
    const auto valueOf = [&](const Observable& observable) {
      const Term value = finals[observable.thread][observable.place];
      return value.isDefined() ? value : Term::constant(0);
    };
    Evaluator::Terms arguments;
    for (const Observable& observable : arguments_) arguments.push_back(valueOf(observable));
    for (const Observable& observable : shownLocals_) {
      evaluator.addColumn(observable.name, valueOf(observable), localOf(observable).type.representation);
    }
    for (Field* field : shownFields_)
      evaluator.addColumn(field->name, evaluator.readField(field, {}), field->representation);
    for (const auto& [name, method] : columns_)
      evaluator.addColumn(name, evaluator.invoke(method, arguments), method->result.representation);
    if (question_ != nullptr)
      evaluator.addCondition(evaluator.invoke(question_, arguments), question_->span, true);
    for (Method* method : requirements_)
      evaluator.addCondition(evaluator.invoke(method, arguments), method->span, false);
  }

  World& world_;
  const ast::Unit& unit_;
  Class* top_;
  std::vector<Method*> blocks_;
  std::vector<Observable> locals_;
  /// Each expression is a method that takes every local under each of its names.
  std::vector<std::pair<std::string, JavaType>> parameters_;
  std::vector<Observable> arguments_;
  std::set<const Field*> named_;
  std::vector<Observable> shownLocals_;
  std::vector<Field*> shownFields_;
  std::vector<std::pair<std::string, Method*>> columns_;
  Method* question_ = nullptr;
  std::vector<Method*> requirements_;
};

}  // namespace

Scenario threadBlocks(const FilePtr& file) {
  const auto typed = std::make_shared<std::optional<ThreadBlocks>>();
  const ast::Expression* why = file->question ? &*file->question : nullptr;
  return {"", lowering(file, [typed, why](World& world, const Bounds& bounds) {
            return (*typed ? **typed : typed->emplace(world, why)).lower(bounds);
          })};
}

}  // namespace jmm::frontend
