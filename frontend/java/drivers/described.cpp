// Carries out the Subject of a jcstress test or of a main program.

#include <algorithm>

#include "frontend/java/drivers/drivers.hpp"
#include "frontend/java/drivers/source_outlines.hpp"
#include "frontend/subject/jcstress.hpp"

namespace jmm::frontend {
namespace {

using subject::Kind;

class Described {
 public:
  Described(World& world, const subject::Found& found, const ast::Expression* why)
      : world_(world), outlines_(world, SourceOutlines::Depth::Members) {
    outlines_.homeClasses();
    subject_ = found.describe(outlines_);
    if (why == nullptr) return;
    if (subject_.kind == Kind::Termination)
      throw InputError(why->span, "a Termination test has no result to ask about");
    const auto result = subject_.kind == Kind::Jcstress ? subject::resultOf(subject_) : std::nullopt;
    if (result) asked_ = result->first;
    question_ = world.wrap(*why, outlines_.classOf(result ? result->second : subject_.owner), !result, {},
                           Type::Boolean);
  }

  Program lower(const Bounds& bounds) {
    const bool isMain = subject_.kind == Kind::Main;
    Script script{
        isMain ? Test::Kind::Main : Test::Kind::Jcstress, subject_.span, {outlines_.classOf(subject_.owner)}};
    for (const subject::Call& call : subject_.main) {
      if (call.constructs()) script.homeClasses.push_back(outlines_.classOf(call.method.owner));
    }
    script.main = [&](Evaluator& evaluator) { runMain(evaluator); };
    for (std::size_t i = 0; i < subject_.threads.size(); ++i) {
      script.roots.push_back({subject_.threads[i].name, subject_.threads[i].body.span,
                              [this, i](Evaluator& evaluator) { runActor(evaluator, i); }});
    }
    for (const subject::Call& call : subject_.after) {
      script.roots.push_back(
          {call.method.name, call.span, [&](Evaluator& evaluator) { make(evaluator, call); }, true});
    }
    script.epilogue = [&](Evaluator& evaluator) { observe(evaluator); };
    Program program = frontend::lower(world_, script, bounds);
    if (isMain) return program;
    program.spelling = subject_.kind == Kind::Termination ? Spelling::Termination : Spelling::Jcstress;
    program.grades = subject_.grades;
    program.prints.clear();
    return program;
  }

 private:
  void runMain(Evaluator& evaluator) {
    objects_.clear();
    threw_.assign(subject_.threads.size(), Term::constant(0));
    // The call of a static method initialises its own class.
    if (subject_.kind == Kind::Main) evaluator.initialise(world_.home().top);
    for (const subject::Call& call : subject_.main) {
      const Term result = make(evaluator, call);
      if (call.constructs()) objects_.push_back(result);
    }
  }

  Term make(Evaluator& evaluator, const subject::Call& call) {
    Method* method = outlines_.methodOf(call.method);
    if (call.constructs()) return evaluator.construct(method->owner, method);
    Evaluator::Terms arguments;
    if (call.receiver) arguments.push_back(objects_.at(index(*call.receiver)));
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      if (const auto* object = std::get_if<subject::ObjectId>(&call.arguments[i])) {
        arguments.push_back(objects_.at(index(*object)));
      } else if (const auto* actor = std::get_if<subject::ActorId>(&call.arguments[i])) {
        arguments.push_back(evaluator.callLibrary("jmmcheck.Checker", "threadBlock",
                                                  {Term::constant(static_cast<Value>(*actor))}));
      } else {
        arguments.push_back(evaluator.newArray(world_.classOf(method->parameters[i]), Term::constant(0)));
      }
    }
    return evaluator.invoke(method, arguments);
  }

  void runActor(Evaluator& evaluator, std::size_t actor) {
    const auto body = [&] {
      make(evaluator, subject_.threads[actor].body);
      return Term::constant(0);
    };
    if (subject_.kind != Kind::Termination) {
      body();
      return;
    }
    const auto classOf = [&](ObjectId id) { return evaluator.heap().object(id).type; };
    const Term threw = evaluator.catching(body, [&](Term thrown) {
      return evaluator.split(thrown, classOf, [&](const ObjectSet& group) {
        if (!world_.isSubclass(classOf(group[0]), world_.library("java.lang.Exception")))
          evaluator.raise(thrown);
        return Term::constant(1);
      });
    });
    if (evaluator.flow().live()) threw_[actor] = threw;
  }

  void observe(Evaluator& evaluator) {
    if (subject_.kind == Kind::Termination) {
      Term any = Term::constant(0);
      for (const Term threw : threw_) any = evaluator.flow().compute(Op::Or, Type::Boolean, any, threw);
      return evaluator.addColumn("threw", any, Type::Boolean);
    }
    if (subject_.kind == Kind::Main) evaluator.assumeInitialised(outlines_.classOf(subject_.owner));
    for (const subject::Column& column : subject_.columns) {
      if (const auto* call = std::get_if<subject::Call>(&column.value)) {
        evaluator.addColumn(column.name, make(evaluator, *call), Type::Reference);
        continue;
      }
      const auto& read = std::get<subject::FieldRead>(column.value);
      Field* field = world_.findField(outlines_.classOf(read.field.owner), read.field.name);
      evaluator.addColumn(column.name,
                          evaluator.readField(field, read.object ? objects_.at(index(*read.object)) : Term{}),
                          field->representation);
    }
    if (question_ == nullptr) return;
    const Evaluator::Terms receiver =
        asked_ ? Evaluator::Terms{objects_.at(index(*asked_))} : Evaluator::Terms{};
    evaluator.addCondition(evaluator.invoke(question_, receiver), question_->span, true);
  }

  World& world_;
  SourceOutlines outlines_;
  subject::Subject subject_;
  Method* question_ = nullptr;
  std::optional<subject::ObjectId> asked_;
  Evaluator::Terms objects_;
  Evaluator::Terms threw_;  ///< For each actor of a Termination test.
};

}  // namespace

Lowering described(const FilePtr& file, const subject::Found& found) {
  const ast::Expression* why = file->question ? &file->question->expression : nullptr;
  return lowering(file, [found, why](World& world, const Bounds& bounds) {
    return Described(world, found, why).lower(bounds);
  });
}

}  // namespace jmm::frontend
